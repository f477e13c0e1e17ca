#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "judge/base/time.hpp"
#include "judge/base/units.hpp"
#include "judge/model/submission_language.hpp"
#include "judge/model/verdict.hpp"

// All that a contest stores, as plain values: one type a table.
namespace judge::contest {

// Counted from 1 without gaps; 0 stands for none.
using Number = std::int64_t;

struct Schedule {
    std::optional<Time> start{};
    std::optional<Millis> countdown_pause{};
    Millis duration{};
    Millis freeze{};  // before the end

    bool operator==(const Schedule&) const = default;
};

// What is awarded besides the winner and the first to solve each problem.
struct AwardRules {
    Number gold = 0;  // ranks that get the medal, as are the next two
    Number silver = 0;
    Number bronze = 0;
    Number ranks = 0;  // that have an award of their own
    bool group_winners = true;
    bool honorable_mention = false;

    bool operator==(const AwardRules&) const = default;
};

// Who may see anything of a contest. The numbers are stored.
enum class Visibility { everyone = 0, login = 1, members = 2 };

struct Settings {
    std::string id{};
    std::string name{};
    std::string formal_name{};
    Schedule schedule{};
    Millis penalty = std::chrono::minutes(20);
    bool scored = false;
    bool best_per_group = false;
    bool practice = false;
    std::vector<std::string> languages{};  // empty for all that can be judged
    std::string main_group_id{};           // whose teams the main scoreboard ranks; empty for all
    AwardRules awards{};
    Visibility visibility = Visibility::everyone;
    bool private_results = false;
    bool upsolving = false;
    std::optional<Millis> personal_duration{};  // if each team starts its own clock

    Number submissions_per_minute = 60;  // for each team
    Number printed_pages = 50;           // for each team
    Number connections = 30'000;
    Millis idle_limit = std::chrono::seconds(30);
    Millis worker_silence = std::chrono::seconds(10);

    std::optional<Time> thaw{};
    std::optional<Time> finalized{};
    bool paused = false;
};

// What a submission to a submit-answer problem is written in.
constexpr const char* outputs_language = "outputs";

using Language = SubmissionLanguage;

// What the contest needs to know of a package.
struct PackageFacts {
    std::string hash{};  // of its archive
    std::string name{};
    std::optional<Millis> time_limit{};  // nothing if it must be inferred
    Bytes memory_limit{};
    Bytes output_limit{};
    Bytes code_limit{};
    Number tests = 0;
    bool scoring = false;
    std::optional<double> max_score{};  // nothing if unbounded
    bool submit_answer = false;
    std::vector<std::string> languages{};  // empty for all
    bool forbids_lookup_tables = false;
};

// When, and how often, a problem may be tried within its contest.
struct Terms {
    std::optional<Time> opens{};
    std::optional<Time> deadline{};
    std::optional<Time> late_until{};
    std::optional<double> late_factor{};  // without one, late work counts in full
    Number attempts = 0;                  // 0 for any number

    bool operator==(const Terms&) const = default;
};

struct ContestProblem {
    std::string id{};
    std::string label{};
    Number ordinal = 0;
    std::string name{};  // empty to go by the package, as with the time limit
    std::optional<Millis> time_limit{};
    std::string rgb{};
    std::string color{};
    PackageFacts package{};
    Terms terms{};

    const std::string& title() const { return name.empty() ? package.name : name; }
    // "A: Kings"
    std::string heading() const { return label + ": " + title(); }
    // Changes with all that a verdict depends on.
    std::string revision() const {
        return package.hash + (time_limit ? "/" + std::to_string(time_limit->count()) : "");
    }
};

// A package that a problem had before, or that waits to be given to it. The one in use has no such record.
struct PackageVersion {
    std::string id{};          // the problem's id, a slash, and the package's hash
    ContestProblem problem{};  // with that package; the contest may not have it any more, or not yet
    std::string username{};    // who uploaded the candidate, or put the earlier one out of use
    Time time{};               // when
    bool is_candidate = false;
    bool was_used = false;
};

struct Group {
    std::string id{};
    std::string name{};
    std::string icpc_id{};
};

struct Organization {
    std::string id{};
    std::string name{};
    std::string formal_name{};
    std::string country{};
    std::string icpc_id{};
};

struct Team {
    std::string id{};
    std::string label{};
    std::string name{};             // as it is shown
    std::string registered_name{};  // empty unless `name` is a display name
    std::string icpc_id{};
    std::string organization_id{};
    std::vector<std::string> group_ids{};
    bool hidden = false;
    bool disqualified = false;
    std::string location{};

    // Where staff find it.
    const std::string& seat() const { return location.empty() ? label : location; }
    bool is_ranked() const { return !hidden && !disqualified; }
    bool operator==(const Team&) const = default;
};

struct Account {
    std::string id{};
    std::string username{};
    std::string name{};
    std::string type{};  // as the Contest API names it
    std::string team_id{};
    std::string password_hash{};
    std::string user_id{};       // of the site's user for whom it stands; then it has no password
    bool is_from_group = false;  // it lasts while that user is in one of the contest's groups
};

// Only official submissions count. The numbers are stored.
enum class ParticipationKind { official = 0, virtual_contest = 1, upsolving = 2 };

// How a team's time differs from the contest's. Most teams have no such record.
struct Participation {
    std::string id{};  // the team's
    ParticipationKind kind = ParticipationKind::official;
    std::optional<Time> start{};  // of its own clock
    Millis extra_time{};
    std::map<std::string, Number> extensions_ms{};  // by problem, on top of the extra time

    bool has_more_time() const { return extra_time > Millis(0) || !extensions_ms.empty(); }
};

struct Session {
    std::string id{};  // a hash of the cookie
    std::string account_id{};
    Time expires{};
};

struct Submission {
    Number id = 0;
    std::string team_id{};
    std::string problem_id{};
    std::string language{};
    std::string entry_point{};
    std::string source_hash{};  // of a ZIP archive of its files
    Time time{};
    Number judgement = 0;  // the current one
    ParticipationKind kind = ParticipationKind::official;

    bool is_official() const { return kind == ParticipationKind::official; }
    // A slow upload may be stored after a later one, so the id alone does not tell.
    std::pair<Time, Number> order() const { return {time, id}; }
};

// A judgement of a submission. Only `applied` and `reviewed` ever change.
struct Judgement {
    Number id = 0;
    Number submission = 0;
    Number rejudge = 0;
    std::string overridden_by{};  // a username, if no program gave it
    Verdict verdict = Verdict::judge_error;
    std::optional<double> score{};
    std::map<std::string, double> group_scores{};  // only if they add up to the score
    std::vector<std::string> flags{};
    std::string revision{};  // of the problem
    Millis longest_run{};
    Time started{};
    Time ended{};
    bool applied = false;   // it is, or was, the current one
    bool reviewed = false;  // the jury has seen its flags
};

struct Clarification {
    Number id = 0;
    std::string from_team_id{};
    std::vector<std::string> to_team_ids{};
    std::vector<std::string> to_group_ids{};
    Number reply_to = 0;
    std::string problem_id{};
    std::string text{};
    Time time{};
    std::string author{};  // the username of the judge who wrote it, which only the jury sees
    std::string quote{};   // the question, for those who get the answer and did not ask

    bool is_broadcast() const { return from_team_id.empty() && to_team_ids.empty() && to_group_ids.empty(); }
};

// The numbers of these enumerations are stored.
enum class RejudgeState { open = 0, applied = 1, cancelled = 2 };

struct Rejudge {
    Number id = 0;
    std::string reason{};
    std::string started_by{};
    Time time{};
    std::vector<Number> submissions{};
    RejudgeState state = RejudgeState::open;
    // Submissions that matched its filter, and were passed over.
    std::vector<Number> skipped_unjudged{};
    std::vector<Number> skipped_overridden{};
    std::vector<Number> skipped_in_rejudge{};
};

enum class BalloonState { waiting = 0, taken = 1, delivered = 2 };

struct BalloonDelivery {
    std::string id{};  // "team/problem"
    BalloonState state = BalloonState::waiting;
    std::string runner{};  // a username
};

enum class PrintoutState { waiting = 0, printed = 1, cancelled = 2 };

struct Printout {
    Number id = 0;
    std::string team_id{};  // empty once the team is removed
    std::string filename{};
    std::string text_hash{};  // the text is stored among the sources
    Number pages = 0;
    Time time{};
    PrintoutState state = PrintoutState::waiting;
    std::string handled_by{};  // a username
};

struct AuditEntry {
    Number id = 0;
    Time time{};
    std::string username{};
    std::string action{};
    std::string detail{};
};

enum class Topic {
    contest = 0,
    judgement_types = 1,
    languages = 2,
    problems = 3,
    groups = 4,
    organizations = 5,
    teams = 6,
    accounts = 7,
    state = 8,
    submissions = 9,
    judgements = 10,
    runs = 11,
    clarifications = 12,
    awards = 13,
};

// What is secret at first is announced to its insiders, and later to the others.
enum class Audience { everyone = 0, insiders = 1, outsiders = 2 };

// An entry of the event feed, which shows the object as it is when the entry is read.
struct FeedEvent {
    Number id = 0;
    Topic topic = Topic::contest;
    std::string subject{};  // the object's id; for the state, the phases that were reached
    Audience audience = Audience::everyone;
};

// What a worker found out about a problem or a language.
struct CheckResult {
    std::string id{};
    bool ok = false;
    std::optional<Millis> time_limit{};
    std::string report{};  // as judge/queue/stored_report.hpp writes it
    Time time{};
};

// What an item of the contest's files was when it was last read, so that only a changed one is applied again.
struct Seed {
    std::string id{};
    std::string digest{};
};

using Record = std::variant<Settings, Language, ContestProblem, PackageVersion, Group, Organization, Team,
                            Account, Participation, Session, Submission, Judgement, Clarification, Rejudge,
                            BalloonDelivery, Printout, AuditEntry, FeedEvent, CheckResult, Seed>;

}  // namespace judge::contest
