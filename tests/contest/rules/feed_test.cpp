#include <algorithm>
#include <nlohmann/json.hpp>
#include <random>
#include <sstream>

#include "judge/base/text/text.hpp"
#include "judge/contest/import/feed_file.hpp"
#include "judge/contest/rules/judgements.hpp"
#include "judge/web/api/api_objects.hpp"
#include "tests/contest/contest_fixture.hpp"

namespace judge::test {
namespace {

contest::RecordedContest recorded_in(const std::string& feed) {
    std::istringstream lines(feed);
    return contest::read_feed(lines, "feed");
}

// With all that a scoreboard or an award shows.
Json table_of(const contest::Standings& standings) {
    return {Json::parse(web::scoreboard_text(
                {.version = {}, .standings = standings, .settings = {}, .phases = {}, .time = {}}))["rows"],
            web::awards_json(standings)};
}

Json table_in(const std::string& feed, const Viewer& viewer) {
    const contest::RecordedContest recorded = recorded_in(feed);
    return table_of(contest::standings_of({recorded.state, viewer, recorded.last_moment}));
}

// A client that reads each event at once, and so holds a stale object unless its change is announced.
struct FeedClient {
    Viewer viewer;
    Number position = 0;
    std::string feed{};
    std::map<std::string, Json> judgements{};

    void catch_up(const View& view) {
        const auto others = viewer.is_jury() ? contest::Audience::outsiders : contest::Audience::insiders;
        while (position < view.state.feed_events.last()) {
            const contest::FeedEvent& change = view.state.feed_events.at(++position);
            const Json data = change.topic == contest::Topic::state
                                  ? web::state_json(view.phases, change.subject)
                                  : web::object_of(view, change.topic, change.subject);
            if (change.audience == others || data.is_null()) {
                continue;
            }
            feed += json_text({{"type", web::name_of(change.topic)}, {"data", data}}) + "\n";
            if (change.topic == contest::Topic::judgements) {
                judgements[change.subject] = data;
            }
        }
    }

    // As the ICPC resolver counts: the best score among the judgements whose type is solved.
    double resolved_score(const contest::ContestState& state, const std::string& team,
                          const std::string& problem) const {
        double best = 0;
        for (const auto& [id, it] : judgements) {
            const contest::Submission& submission =
                state.submissions.at(contest::number_in(it["submission_id"].get<std::string>()));
            if (it["current"] == true && it["judgement_type_id"] == "AC" && submission.team_id == team &&
                submission.problem_id == problem) {
                best = std::max(best, it["score"].get<double>());
            }
        }
        return best;
    }
};

enum class ScoringMode { pass_fail, per_problem, per_group };

class ExportedFeed : public ContestFixture,
                     public testing::WithParamInterface<std::tuple<ScoringMode, unsigned>> {
protected:
    // The problem p has three groups worth 50, q is pass-fail, and r has no full score.
    void SetUp() override {
        const auto [mode, seed] = GetParam();
        random.seed(seed);
        definition.settings.item.scored = mode != ScoringMode::pass_fail;
        definition.settings.item.best_per_group = mode == ScoringMode::per_group;
        definition.settings.item.main_group_id = seed % 2 == 0 ? "main" : "";
        definition.groups = {{.id = "main", .name = "Main"}};
        definition.teams[0].group_ids = definition.teams[1].group_ids = {"main"};
        definition.problems[0].item.package = {.hash = "p", .scoring = true, .max_score = 50};
        definition.problems.push_back(
            {.item = {.id = "r", .label = "r", .package = {.hash = "r", .scoring = true}}});
        open();
    }

    std::string pick(const Words& choices) { return choices[random() % choices.size()]; }

    void judge_at_random(Number id, Number rejudge = 0) {
        const std::string verdict = pick({"AC", "WA", "WA", "WA", "WA", "TLE", "CE", "JE"});
        Json groups = Json::array();
        double score = 0;
        for (const char* name : {"secret/1", "secret/2", "secret/3"}) {
            const double points = verdict != "CE" && random() % 3 == 0 ? 50.0 / 3 : 0;
            groups.push_back({{"name", name}, {"score", points}});
            score += points;
        }
        rule(id, verdict, rejudge, ", \"score\": " + json_text(score) + ", \"groups\": " + json_text(groups));
    }

    void rejudge_a_team() {
        contest::Rejudge rejudge;
        if (refusal([&](Transaction& transaction) {
                rejudge.id = contest::start_rejudge(transaction, {.team_id = pick({"a", "b"})}, "why");
            }).empty()) {
            rejudge = cup->read(admin, [&](const View& view) { return view.state.rejudges.at(rejudge.id); });
            for (const Number id : rejudge.submissions) {
                judge_at_random(id, rejudge.id);
            }
            as_admin([&](Transaction& transaction) { contest::apply_rejudge(transaction, rejudge.id); });
        }
    }

    void expect_same_tables(FeedClient& client) const {
        cup->read(client.viewer, [&](const View& view) {
            client.catch_up(view);
            const contest::Standings served = contest::standings_of(view);
            EXPECT_EQ(table_in(client.feed, admin), table_of(served));
            for (const contest::Standing& row :
                 served.scored ? served.rows : std::vector<contest::Standing>()) {
                for (std::size_t column = 0; column < row.cells.size(); ++column) {
                    EXPECT_EQ(client.resolved_score(view.state, row.team_id, served.problems[column].id),
                              row.cells[column].score);
                }
            }
        });
    }

    void compare() {
        expect_same_tables(jury);
        expect_same_tables(visitor);
        EXPECT_EQ(table_in(jury.feed, {}), table_of(standings({})));
    }

    std::mt19937 random;
    FeedClient jury{.viewer = admin};
    FeedClient visitor{.viewer = {}};
};

TEST_P(ExportedFeed, AloneGivesTheServedStandings) {
    std::vector<Number> waiting;
    // Several submissions share each moment, so there are ties, and the last hour is frozen.
    for (int step = 0; step < 10 && !HasFailure(); ++step) {
        for (int count = 0; count < 4; ++count) {
            waiting.push_back(submit(pick({"a", "a", "b", "c"}), step * 30min, pick({"p", "p", "q", "r"})));
        }
        std::ranges::shuffle(waiting, random);
        for (; waiting.size() > 2; waiting.pop_back()) {
            judge_at_random(waiting.back());
        }
        if (step % 4 == 3) {
            rejudge_a_team();
        }
        compare();
    }
    as_admin([](Transaction& transaction) {
        contest::override_verdict(transaction, 1, Verdict::wrong_answer, 7.5, "appeal");
    });
    compare();
    for (const double full : {20.0, 60.0}) {
        definition.problems[0].item.package = {
            .hash = std::to_string(full), .scoring = true, .max_score = full};
        open();
        compare();
    }
    contest::Settings& settings = definition.settings.item;
    settings.best_per_group = settings.scored && !settings.best_per_group;
    open();
    elapsed = 5h;
    as_admin(contest::thaw_now);
    compare();
    EXPECT_EQ(standings({}).rows.size(), settings.main_group_id.empty() ? 3 : 2);
}

INSTANTIATE_TEST_SUITE_P(InEachMode, ExportedFeed,
                         testing::Combine(testing::Values(ScoringMode::pass_fail, ScoringMode::per_problem,
                                                          ScoringMode::per_group),
                                          testing::Values(1U, 2U)));

const std::string& foreign_feed() {
    static const std::string feed =
        R"({"type":"contest","data":{"id":"c","duration":"5:00:00","penalty_time":20}}
{"type":"judgement-types","data":{"id":"AC","solved":true,"penalty":false}}
{"type":"problems","data":{"id":"p","label":"A"}}
{"type":"teams","data":{"id":"1","name":"a \"}],[{\\"}}
{"type":"submissions","data":{"id":"1","team_id":"1","problem_id":"p","contest_time":"0:10:00"}}
{"type":"submissions","data":{"id":"2","team_id":"1","problem_id":"p","contest_time":"0:30:00"}}
{"type":"judgements","data":{"id":"1","submission_id":"1","judgement_type_id":"WA"}}
{"type":"judgements","data":{"id":"2","submission_id":"2","judgement_type_id":"AC"}})";
    return feed;
}

TEST(FeedFile, GivesTheSameTableAsAnArrayOrWithItsLastLineCut) {
    const std::string array = "[" + replace_all(foreign_feed(), "\n", ",") + "]";
    const std::string cut = foreign_feed() + "\n{\"type\":\"ru";
    for (const std::string& feed : {array, "\n" + Json::parse(array).dump(1), cut}) {
        EXPECT_EQ(table_in(feed, {}), table_in(foreign_feed(), {})) << feed;
    }
    EXPECT_THAT(recorded_in(cut).warnings, ElementsAre(HasSubstr("line 9")));
    EXPECT_THAT(recorded_in(foreign_feed()).warnings, IsEmpty());
}

TEST(FeedFile, AnUndefinedVerdictMeansWhatTheStandardSaysOrElseARejection) {
    for (const auto& [type, penalty] : std::map<std::string, std::string>{
             {"IO", "0:50:00"}, {"CTL", "0:30:00"}, {"APE", "0:10:00"}, {"WA2", "0:50:00"}}) {
        const std::string feed = replace_all(foreign_feed(), "WA", type);
        EXPECT_EQ(table_in(feed, {})[0][0]["score"]["total_time"], penalty) << type;
        EXPECT_EQ(recorded_in(feed).warnings.size(), type == "WA2" ? 1 : 0) << type;
    }
}

TEST(FeedFile, OneThatCannotBeTrustedIsRefusedByName) {
    for (const auto& [feed, cause] : std::map<std::string, std::string>{
             {"<?xml version=\"1.0\"?>\n<contest/>", "XML"},
             {"[" + replace_all(foreign_feed(), "\n", ",\n"), "never closed"},
             {"[1, 2]", "not an event"},
             {"{\"type\":\n" + foreign_feed(), "not valid JSON"},
             {replace_each(foreign_feed(), {{"WA", "Yes"}, {"true", "false"}}), "does not say"}}) {
        EXPECT_THAT(refusal_of([&] { recorded_in(feed); }).message, HasSubstr(cause));
    }
}

}  // namespace
}  // namespace judge::test
