#include <algorithm>
#include <random>

#include "judge/contest/rules/judgements.hpp"
#include "tests/contest/contest_fixture.hpp"

namespace judge::test {
namespace {

using Ranking = ContestFixture;

TEST_F(Ranking, PenaltyIsTheFlooredMinuteAndEarlierRejectionsButNotCompileErrors) {
    rule(submit("a", 1min), "CE");
    rule(submit("a", 2min), "WA");
    rule(submit("a", 10min + 59999ms), "AC");
    rule(submit("a", 20min), "WA");
    rule(submit("b", 21min, "q"), "TLE");
    EXPECT_THAT(ranking({}), ElementsAre("1 a 1 30", "2 b 0 0", "2 c 0 0"));
}

TEST_F(Ranking, TheEarlierLastSolveBreaksATieAndEqualTeamsShareARankInDictionaryOrder) {
    definition.teams[1].name = "Zebra";
    definition.teams[2].name = "élan";
    open();
    rule(submit("a", 1min), "AC");
    for (const char* problem : {"p", "q"}) {
        rule(submit("b", 10min, problem), "AC");
        rule(submit("c", 10min + 30s, problem), "AC");
    }
    rule(submit("a", 19min, "q"), "AC");
    EXPECT_THAT(ranking({}), ElementsAre("1 c 2 20", "1 b 2 20", "3 a 2 20"));
}

TEST_F(Ranking, NobodyIsFirstWhileAnEarlierSubmissionIsPendingOrAJudgeError) {
    const Number pending = submit("a", 1min);
    const Number broken = rule(submit("c", 2min), "JE");
    rule(submit("b", 3min), "AC");
    rule(pending, "WA");
    EXPECT_THAT(first_to_solve({}), IsEmpty());
    as_admin([&](Transaction& transaction) {
        contest::override_verdict(transaction, broken, Verdict::wrong_answer, {}, "checked");
    });
    EXPECT_THAT(first_to_solve({}), ElementsAre("b"));
}

TEST_F(Ranking, AnEarlierWrongAnswerRejudgedToAcceptedIsAloneFirstAndLaterTriesCostNothing) {
    const Number early = rule(submit("a", 1min), "WA");
    rule(submit("b", 2min), "AC");
    rule(submit("a", 3min), "WA");
    rule(submit("a", 4min), "AC");
    as_admin(
        [&](Transaction& transaction) { contest::start_rejudge(transaction, {.id = early}, "new tests"); });
    rule(early, "AC", 1);
    EXPECT_THAT(first_to_solve(admin), ElementsAre("b"));
    const contest::RejudgePreview preview = cup->read(
        admin, [](const View& view) { return contest::preview_of(view, view.state.rejudges.at(1)); });
    EXPECT_EQ(preview.differences.size(), 1);
    EXPECT_EQ(preview.moves.size(), 2);
    as_admin([](Transaction& transaction) { contest::apply_rejudge(transaction, 1); });
    EXPECT_THAT(first_to_solve({}), ElementsAre("a"));
    EXPECT_THAT(ranking({}), ElementsAre("1 a 1 1", "2 b 1 2", "3 c 0 0"));
}

TEST_F(Ranking, TheFreezeGoesBySubmissionTimeAndOutlastsAnExtension) {
    const Number before = submit("a", 4h - 1ms);
    rule(submit("b", 4h, "q"), "AC");
    rule(before, "AC");
    as_admin([](Transaction& transaction) {
        contest::reschedule(transaction, contest::with_duration(transaction, 7h));
    });
    EXPECT_THAT(ranking(team("b")), ElementsAre("1 a 1 239", "2 b 0 0", "2 c 0 0"));
    EXPECT_THAT(ranking(admin), ElementsAre("1 a 1 239", "2 b 1 240", "3 c 0 0"));
    EXPECT_THAT(refusal(contest::thaw_now), HasSubstr("before the end"));
    elapsed = 7h;
    as_admin(contest::thaw_now);
    EXPECT_EQ(ranking({}), ranking(admin));
}

TEST_F(Ranking, ADisqualifiedTeamLosesItsPlaceAndItsAwardsAndCannotSubmit) {
    rule(submit("a", 1min), "AC");
    rule(submit("b", 2min), "AC");
    as_admin([](Transaction& transaction) { contest::disqualify(transaction, "a", true, "copied"); });
    EXPECT_THAT(ranking({}), ElementsAre("1 b 1 2", "2 c 0 0"));
    EXPECT_THAT(first_to_solve({}), ElementsAre("b"));
    EXPECT_THAT(refusal_of([&] { submit("a", 3min); }).message, HasSubstr("disqualified"));
    EXPECT_THAT(cup->read(admin, [](const View& view) { return view.state.audit.all().back().detail; }),
                HasSubstr("copied"));
}

TEST_F(Ranking, ScoresAreTheBestForEachProblemOrForEachGroup) {
    definition.settings.item.scored = true;
    definition.problems[0].item.package = {.hash = "new", .scoring = true, .max_score = 100};
    open();
    const auto scored = [](int easy, int hard) {
        return R"(, "score": )" + std::to_string(easy + hard) +
               R"(, "groups": [{"name": "secret/easy", "score": )" + std::to_string(easy) +
               R"(}, {"name": "secret/hard", "score": )" + std::to_string(hard) + "}]";
    };
    rule(submit("a", 1min), "WA", 0, scored(0, 70));
    rule(submit("a", 2min), "WA", 0, scored(30, 0));
    rule(submit("b", 3min, "q"), "AC");
    EXPECT_EQ(standings({}).rows[0].team_id, "b");
    EXPECT_EQ(standings({}).rows[1].score, 70);
    definition.settings.item.best_per_group = true;
    open();
    EXPECT_EQ(standings({}).rows[0].team_id, "a");
    EXPECT_EQ(standings({}).rows[0].score, 100);
}

TEST_F(Ranking, APartialScoreSolvesNothingInAPassFailContest) {
    definition.problems[0].item.package = {.hash = "new", .scoring = true, .max_score = 100};
    open();
    rule(submit("a", 1min), "AC", 0, R"(, "score": 40)");
    rule(submit("a", 2min), "AC", 0, R"(, "score": 100)");
    EXPECT_EQ(ranking({}).front(), "1 a 1 22");
}

TEST_F(Ranking, TheEditorialOpensExactlyWhenTheScoreboardSaysSolved) {
    definition.settings.item.scored = definition.settings.item.best_per_group =
        definition.settings.item.practice = true;
    definition.problems[0].item.package = {.hash = "new", .scoring = true, .max_score = 100};
    open();
    for (const std::string group : {"1", "2", "3"}) {
        rule(submit("a", 1min), "WA", 0,
             R"(, "score": 33.333333, "groups": [{"score": 33.333333, "name": "secret/)" + group + "\"}]");
        EXPECT_EQ(standings({}).rows[0].cells[0].solved, group == "3");
        EXPECT_EQ(cup->read(team("a"), [](const View& view) { return view.sees_editorial("p"); }),
                  group == "3");
    }
}

TEST_F(Ranking, AgreesWithAPlainCountWhateverTheOrderOfTheVerdictsAndAfterARestart) {
    std::mt19937 random(7);
    std::vector<std::pair<Number, std::string>> verdicts;
    std::map<std::string, int> rejections;
    std::map<std::string, std::pair<int, int>> totals;
    for (int minute = 0; minute < 60; ++minute) {
        const std::string id(1, "abc"[random() % 3]);
        const std::string problem(1, "pq"[random() % 2]);
        const std::string verdict = Words{"AC", "WA", "WA", "TLE", "CE", "JE", "RTE"}[random() % 7];
        verdicts.emplace_back(submit(id, minute * 1min + random() % 60 * 1s, problem), verdict);
        if (int& count = rejections[id + problem]; count >= 0 && verdict == "AC") {
            ++totals[id].first;
            totals[id].second += minute + 20 * std::exchange(count, -1);
        } else if (count >= 0 && verdict != "CE" && verdict != "JE") {
            ++count;
        }
    }
    std::ranges::shuffle(verdicts, random);
    for (const auto& [id, verdict] : verdicts) {
        rule(id, verdict);
    }
    open();
    for (const contest::Standing& row : standings({}).rows) {
        EXPECT_EQ(std::pair(row.solved, static_cast<int>(row.penalty / 1min)), totals[row.team_id])
            << row.team_id;
    }
}

}  // namespace
}  // namespace judge::test
