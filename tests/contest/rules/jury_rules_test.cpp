#include "judge/base/codecs/sha256.hpp"
#include "judge/contest/jobs/test_file_store.hpp"
#include "judge/contest/rules/judgements.hpp"
#include "judge/contest/rules/package_versions.hpp"
#include "judge/contest/state/name_search.hpp"
#include "tests/contest/contest_fixture.hpp"

namespace judge::test {
namespace {

using JuryRules = ContestFixture;

TEST_F(JuryRules, ARejudgeLeavesClearedFlagsClearedAndRaisesNewOnes) {
    const std::string flag = R"(, "flags": [{"code": "table"}])";
    for (const char* id : {"a", "b", "c"}) {
        rule(submit(id, 1min), "AC", 0, flag);
    }
    as_admin([](Transaction& transaction) { contest::mark_reviewed(transaction, 1); });
    as_admin([](Transaction& transaction) { contest::mark_reviewed(transaction, 2); });
    as_admin([](Transaction& transaction) { contest::start_rejudge(transaction, {}, "why"); });
    rule(1, "AC", 1, flag);
    rule(2, "AC", 1, R"(, "flags": [{"code": "table"}, {"code": "other"}])");
    rule(3, "AC", 1, flag);
    as_admin([](Transaction& transaction) { contest::apply_rejudge(transaction, 1); });
    open();
    std::vector<bool> flagged;
    cup->read(admin, [&](const View& view) {
        for (const contest::Submission& submission : view.state.submissions.all()) {
            flagged.push_back(contest::needs_review(view.state.judgements.at(submission.judgement)));
        }
    });
    EXPECT_THAT(flagged, ElementsAre(false, true, true));
}

TEST_F(JuryRules, ARejudgeRemembersWhatItPassedOver) {
    for (const char* id : {"a", "b", "c"}) {
        rule(submit(id, 1min), "WA");
    }
    submit("a", 2min);
    as_admin([](Transaction& transaction) {
        contest::override_verdict(transaction, 1, Verdict::accepted, {}, "why");
    });
    as_admin([](Transaction& transaction) { contest::start_rejudge(transaction, {.id = 2}, "why"); });
    as_admin([](Transaction& transaction) { contest::start_rejudge(transaction, {}, "why"); });
    open();
    const contest::Rejudge rejudge =
        cup->read(admin, [](const View& view) { return view.state.rejudges.at(2); });
    EXPECT_THAT(rejudge.skipped_overridden, ElementsAre(1));
    EXPECT_THAT(rejudge.skipped_in_rejudge, ElementsAre(2));
    EXPECT_THAT(rejudge.submissions, ElementsAre(3));
    EXPECT_THAT(rejudge.skipped_unjudged, ElementsAre(4));
}

TEST_F(JuryRules, OnlyTheSameProgramSoonAfterOrBeforeItsVerdictIsARepeat) {
    const auto repeated = [&](const std::string& zip, Millis time) {
        return cup->read(team("a"), [&](const View& view) {
            return contest::repeated_submission(
                view, {.problem_id = "p", .language = "cpp", .zip = zip, .time = start + time});
        });
    };
    submit("a", 1min);
    EXPECT_EQ(repeated("zip", 5min), 1);
    EXPECT_EQ(repeated("other", 61s), 0);
    rule(1, "WA");
    EXPECT_EQ(repeated("zip", 61s), 1);
    EXPECT_EQ(repeated("zip", 66s), 0);
}

TEST_F(JuryRules, AProblemRemovedOnThePagesStaysSoUntilItsLineInTheFilesChanges) {
    const auto has_q = [&] {
        return cup->read(admin, [](const View& view) { return view.state.problems.find("q") != nullptr; });
    };
    const auto remove_q = [](Transaction& transaction) { contest::remove_problem(transaction, "q"); };
    as_admin(remove_q);
    open();
    EXPECT_FALSE(has_q());
    definition.problems.back().item.label = "Q";
    open();
    EXPECT_TRUE(has_q());
    as_admin(remove_q);
    definition.problems.pop_back();
    open();
    EXPECT_FALSE(has_q());
}

TEST(NameSearch, IgnoresCaseAndAccents) {
    for (const auto& [sought, name] : std::vector<std::pair<const char*, const char*>>{{"zak", "Żak"},
                                                                                       {"ŻAK", "Kazakh"},
                                                                                       {"lodz", "UŁ Łódź"},
                                                                                       {"strasse", "Straße"},
                                                                                       {"ЕЖ", "ёжик"},
                                                                                       {"京", "北京"},
                                                                                       {" ", "any"}}) {
        EXPECT_TRUE(contest::name_contains(name, sought)) << sought;
    }
    EXPECT_FALSE(contest::name_contains("Zach", "zak"));
    EXPECT_FALSE(contest::name_contains("", "zak"));
    EXPECT_TRUE(contest::name_contains("zak", "zak"));
}

TEST(TestFileStore, DropsTheOldestBeyondItsCapacityAndRefusesAWrongHash) {
    const Scratch scratch;
    const auto put = [&](const std::string& text) {
        contest::TestFileStore(scratch.path(), Bytes{10}).put(sha256(text), text);
    };
    contest::TestFileStore store(scratch.path(), Bytes{10});
    for (const std::string text : {"one", "two", "six", "one", "ten"}) {
        store.put(sha256(text), text);
    }
    EXPECT_FALSE(store.find(sha256("two")));
    EXPECT_EQ(read_file(store.find(sha256("one")).value_or("")), "one");
    put("new");
    EXPECT_EQ(sorted_entries(scratch / "test-files").size(), 3);
    EXPECT_THAT(refusal_of([&] { store.put("../contest.db", "text"); }).message, HasSubstr("that hash"));
}

}  // namespace
}  // namespace judge::test
