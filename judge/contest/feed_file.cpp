#include "judge/contest/feed_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "judge/base/json.hpp"
#include "judge/base/text.hpp"

namespace judge::contest {
namespace {

// Some older feeds have numbers for ids and for minutes.
std::string feed_text(const Json& object, const char* key) {
    const auto found = object.find(key);
    if (found == object.end() || found->is_null()) {
        return {};
    }
    return found->is_string() ? found->get<std::string>() : found->dump();
}

Millis feed_span(const Json& object, const char* key, Millis otherwise = {}) {
    const std::string text = feed_text(object, key);
    if (text.starts_with('-')) {
        return -parse_span(text.substr(1), key, true);
    }
    return text.empty() ? otherwise : parse_span(text, key, true);
}

std::optional<Time> feed_time(const Json& object, const char* key) {
    const std::string text = feed_text(object, key);
    return text.empty() ? std::nullopt : std::optional(parse_time(text, key));
}

std::optional<double> feed_number(const Json& object, const char* key) {
    return feed_text(object, key).empty() ? std::nullopt : std::optional(object.at(key).get<double>());
}

class FeedReader {
public:
    int line = 0;

    void add_event(const Json& event) {
        const std::string type = replace_all(event.at("type").get<std::string>(), "contests", "contest");
        const Json data = event.value("data", Json());
        std::map<std::string, Object>& objects = objects_[type];
        const bool is_single = type == "contest" || type == "state";
        if (data.is_array() || (data.is_null() && feed_text(event, "id").empty())) {
            objects.clear();
        } else if (data.is_null() || feed_text(event, "op") == "delete") {
            objects.erase(data.is_null() ? feed_text(event, "id") : feed_text(data, "id"));
            return;
        }
        if (type == "runs") {
            return;
        }
        for (const Json& object : data.is_object() ? Json::array({data}) : data) {
            const std::string id = is_single ? "" : feed_text(object, "id");
            Object& kept = objects.try_emplace(id, Object{.data = {}, .arrival = ++arrivals_}).first->second;
            kept.data = object;
            kept.line = line;
        }
    }

    RecordedContest finish() {
        if (objects_["contest"].empty()) {
            line = 0;
            throw InputError({.code = "broken-feed",
                              .message = "the feed has no contest",
                              .hint = "Save the whole of /api/contests/ID/event-feed, from its start."});
        }
        each("contest", &FeedReader::add_contest);
        each("state", &FeedReader::add_state);
        each("judgement-types", &FeedReader::add_type);
        each("organizations", &FeedReader::add_organization);
        each("groups", &FeedReader::add_group);
        each("problems", &FeedReader::add_problem);
        each("teams", &FeedReader::add_team);
        each("submissions", &FeedReader::add_submission);
        each("judgements", &FeedReader::add_judgement);
        return std::move(contest_);
    }

private:
    struct Object {
        Json data;
        std::size_t arrival = 0;
        int line = 0;
    };

    void each(const std::string& type, void (FeedReader::*add)(const Json&)) {
        std::vector<const Object*> ordered;
        for (const auto& [id, object] : objects_[type]) {
            ordered.push_back(&object);
        }
        std::ranges::sort(ordered, {}, &Object::arrival);
        for (const Object* object : ordered) {
            line = object->line;
            (this->*add)(object->data);
        }
    }

    void add_contest(const Json& it) {
        start_ = contest_.last_moment = feed_time(it, "start_time").value_or(Time());
        Settings& settings = contest_.ledger.settings;
        settings.id = feed_text(it, "id");
        settings.name = feed_text(it, "name");
        settings.schedule = {.start = start_,
                             .duration = parse_span(feed_text(it, "duration"), "duration", true),
                             .freeze = feed_span(it, "scoreboard_freeze_duration")};
        settings.penalty = feed_span(it, "penalty_time", settings.penalty);
        settings.scored = feed_text(it, "scoreboard_type") == "score";
    }

    void add_state(const Json& it) {
        contest_.ledger.settings.thaw = feed_time(it, "thawed");
        contest_.ledger.settings.finalized = feed_time(it, "finalized");
        for (const char* phase : {"frozen", "ended", "thawed", "finalized", "end_of_updates"}) {
            contest_.last_moment = std::max(contest_.last_moment, feed_time(it, phase).value_or(Time()));
        }
    }

    // Only what it does to the standings matters.
    void add_type(const Json& it) {
        Verdict verdict =
            feed_text(it, "penalty") == "false" ? Verdict::compile_error : Verdict::wrong_answer;
        verdict = feed_text(it, "solved") == "true" ? Verdict::accepted : verdict;
        verdicts_[feed_text(it, "id")] = feed_text(it, "id") == "JE" ? Verdict::judge_error : verdict;
    }

    void add_organization(const Json& it) {
        contest_.ledger.put(Organization{.id = feed_text(it, "id"), .name = feed_text(it, "name")});
    }

    void add_group(const Json& it) {
        if (feed_text(it, "hidden") == "true") {
            hidden_groups_.push_back(feed_text(it, "id"));
        }
    }

    void add_problem(const Json& it) {
        contest_.ledger.put(ContestProblem{
            .id = feed_text(it, "id"),
            .label = feed_text(it, "label"),
            .ordinal = static_cast<Number>(std::clamp(feed_number(it, "ordinal").value_or(0), 0.0, 1e9)),
            .package = {.scoring = contest_.ledger.settings.scored,
                        .max_score = feed_number(it, "max_score")}});
    }

    void add_team(const Json& it) {
        Team team{.id = feed_text(it, "id"),
                  .name = feed_text(it, feed_text(it, "display_name").empty() ? "name" : "display_name"),
                  .organization_id = feed_text(it, "organization_id")};
        for (const Json& group : it.value("group_ids", Json())) {
            team.group_ids.push_back(group);
        }
        team.hidden = feed_text(it, "hidden") == "true" ||
                      std::ranges::find_first_of(team.group_ids, hidden_groups_) != team.group_ids.end();
        contest_.ledger.put(std::move(team));
    }

    void add_submission(const Json& it) {
        const Time time = it.contains("contest_time") ? start_ + feed_span(it, "contest_time")
                                                      : parse_time(feed_text(it, "time"), "time");
        contest_.last_moment = std::max(contest_.last_moment, time);
        contest_.ledger.put(
            Submission{.id = numbers_[feed_text(it, "id")] = contest_.ledger.submissions.last() + 1,
                       .team_id = feed_text(it, "team_id"),
                       .problem_id = feed_text(it, "problem_id"),
                       .time = time});
    }

    // In a feed that does not say which is current, the last counts.
    void add_judgement(const Json& it) {
        Ledger& ledger = contest_.ledger;
        const auto number = numbers_.find(feed_text(it, "submission_id"));
        if (number == numbers_.end() || feed_text(it, "current") == "false" ||
            feed_text(it, "valid") == "false") {
            return;
        }
        std::string type = feed_text(it, "judgement_type_id");
        type = type.empty() ? feed_text(it, "simplified_judgement_type_id") : type;
        const std::optional<Verdict> usual = type.empty() ? Verdict::judge_error : verdict_with_code(type);
        if (!verdicts_.contains(type) && !usual) {
            throw InputError(
                {.code = "broken-feed",
                 .message = fmt::format("the feed does not say what the verdict \"{}\" means", type),
                 .hint = "Save the whole feed, with its judgement-types."});
        }
        Submission submission = ledger.submissions.at(number->second);
        submission.ruling = ledger.rulings.last() + 1;
        ledger.put(Ruling{
            .id = submission.ruling,
            .submission = submission.id,
            .verdict = verdicts_.contains(type) ? verdicts_.at(type) : usual.value_or(Verdict::judge_error),
            .score = feed_number(it, "score"),
            .applied = true});
        ledger.put(std::move(submission));
    }

    std::map<std::string, std::map<std::string, Object>> objects_;
    std::size_t arrivals_ = 0;
    RecordedContest contest_;
    Time start_;
    std::map<std::string, Verdict> verdicts_;
    std::vector<std::string> hidden_groups_;
    std::unordered_map<std::string, Number> numbers_;
};

}  // namespace

RecordedContest read_feed(std::istream& lines, const fs::path& name) {
    FeedReader reader;
    Diagnostic fault{.code = "broken-feed", .message = {}, .hint = "A feed has one event a line, as JSON."};
    try {
        for (std::string line; std::getline(lines, line);) {
            if (++reader.line; !trimmed(line).empty()) {
                reader.add_event(parse_json(line));
            }
        }
        return reader.finish();
    } catch (const Json::exception& error) {
        fault.message = "this is not an event of the Contest API: " + printable_line(error.what());
    } catch (const InputError& error) {
        fault.message = error.diagnostic().message;
        fault.hint = error.diagnostic().code == "bad-json" ? fault.hint : error.diagnostic().hint;
    }
    fault.file = name;
    fault.line = reader.line;
    throw InputError(fault);
}

}  // namespace judge::contest
