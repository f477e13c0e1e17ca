#include <algorithm>
#include <nlohmann/json.hpp>

#include "judge/base/text/text.hpp"
#include "judge/web/api/api_objects.hpp"
#include "judge/web/api/api_reading.hpp"
#include "judge/web/http/replies.hpp"

namespace judge::web {
namespace {

// So that nobody holds the state for long.
constexpr std::size_t objects_at_once = 250;

Json objects_named(Services& services, const contest::Viewer& viewer, contest::Topic topic,
                   std::span<const std::string> ids) {
    if (topic == contest::Topic::awards) {
        return awards_json(services.board(viewer)->standings);
    }
    Json objects = Json::array();
    services.contest.read(viewer, [&](const contest::View& view) {
        for (const std::string& id : ids) {
            if (Json object = object_of(view, topic, id); !object.is_null()) {
                objects.push_back(std::move(object));
            }
        }
    });
    Json runs = Json::array();
    for (Json& object : objects) {
        if (topic == contest::Topic::problems) {
            add_problem_files(services, object);
        } else if (topic == contest::Topic::runs && viewer.is_jury()) {
            const Json more = runs_of(services, object);
            runs.insert(runs.end(), more.begin(), more.end());
        }
    }
    return topic == contest::Topic::runs ? std::move(runs) : std::move(objects);
}

class Listing {
public:
    Listing(const RequestContext& call, contest::Topic topic)
        : services_(call.services), viewer_(call.viewer), topic_(topic) {
        for (const std::string& name :
             split(std::ranges::find(endpoints(), topic, &Endpoint::topic)->properties, " ")) {
            if (name.ends_with("_id") && call.has(name)) {
                filters_[name] = call.text(name);
            }
        }
        ids_ = call.read([&](const contest::View& view) { return candidates(view); });
    }

    Chunk operator()() {
        const std::size_t count =
            std::min(topic_ == contest::Topic::runs ? 10 : objects_at_once, ids_.size() - done_);
        std::string text = done_ == 0 ? "[" : "";
        for (const Json& object :
             objects_named(services_, viewer_, topic_, std::span(ids_).subspan(done_, count))) {
            if (std::ranges::all_of(filters_, [&](const auto& filter) {
                    return object.at(filter.first) == (filter.second.empty() ? Json() : Json(filter.second));
                })) {
                text += (std::exchange(has_begun_, true) ? "," : "") + json_text(object);
            }
        }
        done_ += count;
        return done_ < ids_.size() ? Chunk{.data = text, .then = Chunk::Then::more}
                                   : Chunk{.data = text + "]\n"};
    }

private:
    // The filters that clients poll with have indices.
    std::vector<std::string> candidates(const contest::View& view) const {
        std::span<const contest::Number> numbers;
        if (topic_ == contest::Topic::judgements && filters_.contains("submission_id")) {
            numbers = view.state.judgements_of(contest::number_in(filters_.at("submission_id")));
        } else if (topic_ == contest::Topic::submissions && filters_.contains("team_id")) {
            numbers = view.state.submissions_of(filters_.at("team_id"));
        } else if (topic_ == contest::Topic::runs && filters_.contains("judgement_id")) {
            return {filters_.at("judgement_id")};
        } else if (topic_ != contest::Topic::awards) {
            return ids_of(view, topic_);
        }
        std::vector<std::string> ids;
        for (const contest::Number number : numbers) {
            ids.push_back(std::to_string(number));
        }
        return ids;
    }

    Services& services_;
    contest::Viewer viewer_;
    contest::Topic topic_;
    std::map<std::string, std::string> filters_;
    std::vector<std::string> ids_;
    std::size_t done_ = 0;
    bool has_begun_ = false;
};

}  // namespace

Response collection_reply(const RequestContext& call, contest::Topic topic) {
    const auto listing = std::make_shared<Listing>(call, topic);
    Chunk first = (*listing)();
    Response response = reply(std::move(first.data), json_type);
    if (first.then == Chunk::Then::more) {
        response.stream = Stream{.pull = [listing] { return (*listing)(); }};
    }
    return response;
}

Json single_object(const RequestContext& call, contest::Topic topic, const std::string& id) {
    const std::array ids{topic == contest::Topic::runs ? id.substr(0, id.find('-')) : id};
    for (const Json& object : objects_named(call.services, call.viewer, topic, ids)) {
        if (object.at("id") == id || topic == contest::Topic::contest) {
            return object;
        }
    }
    contest::refuse_missing(std::string("entry in ") + name_of(topic) + " with the id", id);
}

}  // namespace judge::web
