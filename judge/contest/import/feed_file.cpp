#include "judge/contest/import/feed_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "judge/base/text/json.hpp"
#include "judge/base/text/text.hpp"
#include "judge/contest/time_parsing.hpp"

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

[[noreturn]] void refuse_feed(std::string message, std::string hint) {
    throw InputError({.code = "broken-feed", .message = std::move(message), .hint = std::move(hint)});
}

// What the Contest API's known judgement types do to the standings.
std::optional<Verdict> standard_verdict(const std::string& type) {
    static const std::map<Verdict, std::vector<std::string>> types{
        {Verdict::accepted, {"AC", "APE"}},
        {Verdict::compile_error, {"CE", "CTL"}},
        {Verdict::judge_error, {"", "JE", "SE", "CS"}},
        {Verdict::wrong_answer, split("RE WA TLE RTE OLE PE EO IO NO WTL ILE TCO TWA TPE TEO TIO TNO MLE SV "
                                      "IF RCO RWA RPE REO RIO RNO",
                                      " ")}};
    for (const auto& [verdict, codes] : types) {
        if (std::ranges::count(codes, type) > 0) {
            return verdict;
        }
    }
    return std::nullopt;
}

class FeedReader {
public:
    int line = 0;

    void warn(std::string warning) { contest_.warnings.push_back(std::move(warning)); }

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
            refuse_feed("the feed has no contest",
                        "Save the whole of /api/contests/ID/event-feed, from its start.");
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
        Settings& settings = contest_.state.settings;
        settings.id = feed_text(it, "id");
        settings.name = feed_text(it, "name");
        settings.schedule = {.start = start_,
                             .duration = parse_span(feed_text(it, "duration"), "duration", true),
                             .freeze = feed_span(it, "scoreboard_freeze_duration")};
        settings.penalty = feed_span(it, "penalty_time", settings.penalty);
        settings.scored = feed_text(it, "scoreboard_type") == "score";
        settings.main_group_id = feed_text(it, "main_scoreboard_group_id");
    }

    void add_state(const Json& it) {
        contest_.state.settings.thaw = feed_time(it, "thawed");
        contest_.state.settings.finalized = feed_time(it, "finalized");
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
        contest_.state.put(Organization{.id = feed_text(it, "id"), .name = feed_text(it, "name")});
    }

    void add_group(const Json& it) {
        contest_.state.put(Group{.id = feed_text(it, "id"), .name = feed_text(it, "name")});
        if (feed_text(it, "hidden") == "true") {
            hidden_groups_.push_back(feed_text(it, "id"));
        }
    }

    void add_problem(const Json& it) {
        contest_.state.put(ContestProblem{
            .id = feed_text(it, "id"),
            .label = feed_text(it, "label"),
            .ordinal = static_cast<Number>(std::clamp(feed_number(it, "ordinal").value_or(0), 0.0, 1e9)),
            .package = {.scoring = contest_.state.settings.scored,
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
        contest_.state.put(std::move(team));
    }

    void add_submission(const Json& it) {
        const Time time = it.contains("contest_time") ? start_ + feed_span(it, "contest_time")
                                                      : parse_time(feed_text(it, "time"), "time");
        contest_.last_moment = std::max(contest_.last_moment, time);
        contest_.state.put(
            Submission{.id = numbers_[feed_text(it, "id")] = contest_.state.submissions.last() + 1,
                       .team_id = feed_text(it, "team_id"),
                       .problem_id = feed_text(it, "problem_id"),
                       .time = time});
    }

    Verdict verdict_of(const std::string& type) {
        if (const auto defined = verdicts_.find(type); defined != verdicts_.end()) {
            return defined->second;
        }
        if (const std::optional<Verdict> standard = standard_verdict(type)) {
            return *standard;
        }
        const std::string unknown = fmt::format("the feed does not say what the verdict \"{}\" means",
                                                printable_line(excerpt(type, Bytes{40})));
        // Where no type is known to solve a problem, it could be this one.
        if (std::ranges::none_of(verdicts_, [](const auto& it) { return it.second == Verdict::accepted; })) {
            refuse_feed(unknown, "Save the whole feed, with its judgement-types.");
        }
        warn(unknown + ", so it counts as a rejection with a penalty");
        return verdicts_[type] = Verdict::wrong_answer;
    }

    // In a feed that does not say which is current, the last counts.
    void add_judgement(const Json& it) {
        ContestState& state = contest_.state;
        const auto number = numbers_.find(feed_text(it, "submission_id"));
        if (number == numbers_.end() || feed_text(it, "current") == "false" ||
            feed_text(it, "valid") == "false") {
            return;
        }
        std::string type = feed_text(it, "judgement_type_id");
        type = type.empty() ? feed_text(it, "simplified_judgement_type_id") : type;
        Submission submission = state.submissions.at(number->second);
        submission.judgement = state.judgements.last() + 1;
        state.put(Judgement{.id = submission.judgement,
                            .submission = submission.id,
                            .verdict = verdict_of(type),
                            .score = feed_number(it, "score"),
                            .applied = true});
        state.put(std::move(submission));
    }

    std::map<std::string, std::map<std::string, Object>> objects_;
    std::size_t arrivals_ = 0;
    RecordedContest contest_;
    Time start_;
    std::map<std::string, Verdict> verdicts_;
    std::vector<std::string> hidden_groups_;
    std::unordered_map<std::string, Number> numbers_;
};

// Finds the events of an array in its lines, so that no more than one is parsed at a time.
class EventArray {
public:
    explicit EventArray(FeedReader& reader) : reader_(reader) {}

    bool is_open() const { return depth_ > 0; }

    void add_line(std::string_view text) {
        const int line = reader_.line;
        for (const char letter : text) {
            if (!event_.empty()) {
                add_to_event(letter);
                reader_.line = line;
            } else if (letter == '{' && depth_ == 1) {
                event_line_ = line;
                add_to_event(letter);
            } else if (letter == (is_open() ? ']' : '[')) {
                depth_ = 1 - depth_;
            } else if (letter != ',' && letter != ' ' && letter != '\t' && letter != '\r') {
                refuse_feed("this is not an event of the Contest API",
                            "Each item of the array is an object.");
            }
        }
    }

private:
    void add_to_event(char letter) {
        event_ += letter;
        if (in_string_) {
            in_string_ = is_escaped_ || letter != '"';
            is_escaped_ = !is_escaped_ && letter == '\\';
        } else if (letter == '"') {
            in_string_ = true;
        } else if (letter == '{') {
            ++depth_;
        } else if (letter == '}' && --depth_ == 1) {
            reader_.line = event_line_;
            reader_.add_event(parse_json(std::exchange(event_, {})));
        }
    }

    FeedReader& reader_;
    std::string event_;
    int event_line_ = 0;
    int depth_ = 0;
    bool in_string_ = false;
    bool is_escaped_ = false;
};

// A feed that was saved while it was live may end in the middle of an event.
bool is_cut_short(std::string_view last_line) {
    return last_line.starts_with('{') && !Json::accept(last_line);
}

void read_events(std::istream& lines, FeedReader& reader) {
    EventArray array(reader);
    char opening = '\0';
    for (std::string line; std::getline(lines, line);) {
        ++reader.line;
        const std::string_view text = trimmed(line);
        if (text.empty()) {
            continue;
        }
        const bool is_first = opening == '\0';
        opening = is_first ? text.front() : opening;
        if (opening == '<') {
            refuse_feed("this is XML or a web page, and the XML feed of older judges is not read",
                        "Save the JSON feed, from /api/contests/ID/event-feed.");
        }
        if (opening == '[') {
            array.add_line(text);
        } else if (lines.eof() && !is_first && is_cut_short(text)) {
            reader.warn(fmt::format("line {}, the last, is cut short and was left out", reader.line));
        } else {
            reader.add_event(parse_json(text));
        }
    }
    if (array.is_open()) {
        refuse_feed("the array of events is never closed", "Save the whole feed again.");
    }
}

}  // namespace

RecordedContest read_feed(std::istream& lines, const fs::path& name) {
    FeedReader reader;
    Diagnostic fault{.code = "broken-feed", .message = {}, .hint = "A feed has one event a line, as JSON."};
    try {
        read_events(lines, reader);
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
