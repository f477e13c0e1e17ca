#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "judge/base/text/text.hpp"
#include "judge/web/api/api_objects.hpp"
#include "judge/web/api/api_reading.hpp"
#include "judge/web/http/replies.hpp"

namespace judge::web {
namespace {

using contest::Audience;
using contest::Number;
using contest::Topic;

// Follows the state's changes for one client.
//
// A token counts only the changes that were open to all, so that it tells nothing of the others. The jury's
// adds how many of those followed.
class Feed {
public:
    explicit Feed(const RequestContext& call)
        : services_(call.services),
          viewer_(call.viewer),
          site_(call.site),
          waits_(call.text("stream") != "false"),
          has_awards_(call.text("awards") != "false") {
        const std::string token = call.text("since_token");
        call.read([&](const contest::View& view) {
            password_hash_ = password_hash_in(view);
            position_ = call.has("since_token") ? position_of(view.state, token) : 0;
            sent_token_ = token_ = token_at(view.state);
            // The end of the feed is said again, since nothing else will be.
            position_ -= position_ > 0 && is_last(view.state.feed_events.at(position_)) ? 1 : 0;
        });
    }

    Chunk operator()() {
        if (site_ && !site_->is_viewer_unchanged()) {
            return {};
        }
        std::string text;
        EventBatch batch =
            services_.contest.read(viewer_, [&](const contest::View& view) { return advance(view); });
        for (Json& event : batch.events) {
            text += lines_for(event);
        }
        if (batch.then == Chunk::Then::more || batch.is_revoked) {
            return {.data = text, .then = batch.then};
        }
        text += has_awards_ ? changed_awards() : "";
        text += batch.last.is_null() ? "" : json_text(batch.last) + "\n";
        return {.data = text, .then = waits_ ? batch.then : Chunk::Then::end};
    }

private:
    struct EventBatch {
        std::vector<Json> events{};
        Json last{};  // the event that ends the feed, which the awards must precede
        Chunk::Then then = Chunk::Then::wait;
        bool is_revoked = false;
    };

    static Json event_of(const char* type, const Json& id, Json data, const std::string& token) {
        Json event{{"type", type}, {"id", id}, {"data", nullptr}, {"token", token}};
        event["data"] = std::move(data);
        return event;
    }

    std::string changed_awards() {
        std::string text;
        std::map<std::string, std::string> gone = std::exchange(awards_, {});
        for (const Json& award : awards_json(services_.board(viewer_, {}, Cache::Age::exact)->standings)) {
            const std::string id = award["id"];
            if (awards_[id] = json_text(award); awards_[id] != gone[id]) {
                text += json_text(event_of("awards", id, award, token_)) + "\n";
            }
            gone.erase(id);
        }
        for (const auto& [id, award] : gone) {
            text += json_text(event_of("awards", id, nullptr, token_)) + "\n";
        }
        return text;
    }

    std::string lines_for(Json& event) {
        std::vector<Json> events;
        if (event["type"] == "problems" && !event["data"].is_null()) {
            add_problem_files(services_, event["data"]);
        }
        events.push_back(event);
        if (event["type"] == "judgements" && viewer_.is_jury() && event["data"]["current"] == true) {
            for (const Json& run : runs_of(services_, event["data"])) {
                events.push_back(event_of("runs", run["id"], run, {}));
            }
        }
        // Only the last has the new token, so that a client which leaves in between misses nothing.
        std::string text;
        for (Json& line : events) {
            line["token"] = sent_token_ =
                &line == &events.back() ? event["token"].get<std::string>() : sent_token_;
            text += json_text(line) + "\n";
        }
        return text;
    }

    static bool is_last(const contest::FeedEvent& change) {
        return change.topic == Topic::state && contains(change.subject, "end_of_updates");
    }

    Number position_of(const contest::ContestState& state, const std::string& token) const {
        const std::size_t dot = std::min(token.find('.'), token.size());
        const auto open = static_cast<std::size_t>(contest::number_in(token.substr(0, dot)));
        const Number more = dot < token.size() ? contest::number_in(token.substr(dot + 1)) : 0;
        if (open == 0 || open > state.public_feed_events().size() ||
            (dot < token.size() && (more == 0 || !viewer_.is_jury())) ||
            more > state.feed_events.last() - state.public_feed_events()[open - 1]) {
            throw RequestError(ErrorKind::invalid, "since_token is not one of this feed's",
                               "Read the feed from its start.");
        }
        return state.public_feed_events()[open - 1] + more;
    }

    std::string token_at(const contest::ContestState& state) const {
        const std::vector<Number>& open = state.public_feed_events();
        const auto after = std::ranges::upper_bound(open, position_);
        const Number more = after == open.begin() ? 0 : position_ - *std::prev(after);
        return fmt::format("{}{}", after - open.begin(),
                           viewer_.is_jury() && more > 0 ? fmt::format(".{}", more) : "");
    }

    std::string password_hash_in(const contest::View& view) const {
        const contest::Account* account = view.state.accounts.find(viewer_.account_id);
        return account != nullptr ? account->password_hash : "";
    }

    static bool is_insider(const contest::View& view, const contest::FeedEvent& change) {
        if (change.topic == Topic::judgements) {
            const contest::Judgement& judgement =
                view.state.judgements.at(contest::number_in(change.subject));
            return view.is_insider(view.state.submissions.at(judgement.submission));
        }
        return change.topic != Topic::problems || view.viewer.is_jury();
    }

    // Tools rank teams by the jury's feed, so what counts for nothing goes only to the team that sent it.
    static bool is_unofficial(const contest::ContestState& state, const contest::FeedEvent& change) {
        const Number number = contest::number_in(change.subject);
        if (change.topic == Topic::judgements) {
            return !state.submissions.at(state.judgements.at(number).submission).is_official();
        }
        return change.topic == Topic::submissions && !state.submissions.at(number).is_official();
    }

    // A team that has not started its clock waits here, and so misses nothing once it has.
    static bool must_wait_at(const contest::View& view, const contest::FeedEvent& change) {
        return change.topic == Topic::problems && change.audience != Audience::insiders &&
               view.awaits_own_start();
    }

    // Null if the change is not for this viewer.
    Json event_for(const contest::View& view, const contest::FeedEvent& change) const {
        if (view.viewer.is_jury() && is_unofficial(view.state, change)) {
            return {};
        }
        if (change.audience != Audience::everyone &&
            (change.audience == Audience::insiders) != is_insider(view, change)) {
            return {};
        }
        if (change.topic == Topic::state || change.topic == Topic::contest) {
            return event_of(name_of(change.topic), nullptr,
                            change.topic == Topic::state ? state_json(view.phases, change.subject)
                                                         : object_of(view, change.topic, {}),
                            token_);
        }
        Json data = object_of(view, change.topic, change.subject);
        const bool is_removed = (change.topic == Topic::teams && view.sees_others()) ||
                                (change.topic == Topic::problems && view.sees_problems()) ||
                                (change.topic == Topic::accounts && viewer_.role == contest::Role::admin);
        return data.is_null() && !is_removed
                   ? Json()
                   : event_of(name_of(change.topic), change.subject, std::move(data), token_);
    }

    EventBatch advance(const contest::View& view) {
        if (password_hash_in(view) != password_hash_ || !view.sees_contest()) {
            return {.then = Chunk::Then::end, .is_revoked = true};
        }
        EventBatch batch;
        for (int count = 0; position_ < view.state.feed_events.last(); ++count) {
            if (count == 250) {
                batch.then = Chunk::Then::more;
                break;
            }
            const contest::FeedEvent& change = view.state.feed_events.at(position_ + 1);
            if (must_wait_at(view, change)) {
                break;
            }
            ++position_;
            token_ = token_at(view.state);
            if (is_last(change)) {
                batch.last = event_for(view, change);
                batch.then = Chunk::Then::end;
                break;
            }
            if (Json event = event_for(view, change); !event.is_null()) {
                batch.events.push_back(std::move(event));
            }
        }
        return batch;
    }

    Services& services_;
    contest::Viewer viewer_;
    std::optional<SiteConnection> site_;
    bool waits_;
    bool has_awards_;  // the ICPC resolver makes its own only if it gets none
    std::string password_hash_;
    Number position_ = 0;
    std::string token_;  // of `position_`
    std::string sent_token_;
    std::map<std::string, std::string> awards_;  // as last sent
};

}  // namespace

Response event_feed(const RequestContext& call) {
    // Each costs work at every change, so visitors have a share, and so have accounts outside the jury.
    constexpr long most_feeds = 200;
    static const std::array counters{std::make_shared<const char>(), std::make_shared<const char>()};
    const std::shared_ptr<const char>& open_feeds =
        counters.at(call.viewer.role == contest::Role::visitor ? 0 : 1);
    if (!call.viewer.is_jury() && open_feeds.use_count() > most_feeds) {
        throw RequestError(ErrorKind::busy, fmt::format("{} event feeds are open", most_feeds),
                           "Share one, or log in as the jury.");
    }
    const auto feed = std::make_shared<Feed>(call);
    return {.headers = {{"Content-Type", "application/x-ndjson"}},
            .stream = Stream{.pull = [feed, ticket = open_feeds] { return (*feed)(); },
                             .topics = {call.services.topic(feed_topic)},
                             .keep_alive = "\n"}};
}

}  // namespace judge::web
