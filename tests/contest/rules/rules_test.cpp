#include "judge/contest/accounts/authenticator.hpp"
#include "judge/contest/rules/judgements.hpp"
#include "judge/contest/time_parsing.hpp"
#include "tests/contest/contest_fixture.hpp"

namespace judge::test {
namespace {

using ContestRules = ContestFixture;

TEST(ContestTimes, AreReadWithAnyOffsetAndKeptInUtc) {
    for (const char* text : {"2027-03-01T10:00:00+01:00", "2027-03-01 10:00+01", "2027-03-01T09:00:00.000Z",
                             "2027-03-01T03:30:00-0530"}) {
        EXPECT_EQ(time_text(contest::parse_time(text, "it")), "2027-03-01T09:00:00.000+00:00") << text;
    }
    EXPECT_THAT(refusal_of([] { contest::parse_time("2027-03-01T10:00:00", "it"); }).message,
                HasSubstr("no offset"));
    EXPECT_THAT(refusal_of([] { contest::parse_time("2027-02-30T10:00:00Z", "it"); }).message,
                HasSubstr("not a date"));
    EXPECT_EQ(contest::parse_span("20", "it", true), contest::parse_span("0:20:00", "it"));
    EXPECT_EQ(refusal_of([] { contest::parse_span("5:00", "it"); }).code, "bad-time");
}

TEST_F(ContestRules, SubmissionsAreTakenFromTheStartUntilJustBeforeTheEnd) {
    EXPECT_THAT(refusal_of([&] { submit("a", -1ms); }).message, HasSubstr("not started"));
    EXPECT_EQ(submit("a", 0ms), 1);
    EXPECT_EQ(submit("a", 5h - 1ms), 2);
    EXPECT_THAT(refusal_of([&] { submit("a", 5h); }).message, HasSubstr("ended"));
    EXPECT_THAT(refusal([](Transaction& transaction) {
                    contest::reschedule(transaction, contest::with_duration(transaction, 4h));
                }),
                HasSubstr("submission 2"));
}

TEST_F(ContestRules, ATeamsRateIsItsOwn) {
    definition.settings.item.submissions_per_minute = 2;
    open();
    submit("a", 1s);
    submit("a", 2s);
    EXPECT_EQ(refusal_of([&] { submit("a", 60s); }).code, "too-many-requests");
    EXPECT_EQ(submit("b", 60s), 3);
    EXPECT_EQ(submit("a", 61s), 4);
}

TEST_F(ContestRules, FinalizingWaitsForAnAnswerToEachTeamsQuestions) {
    for (const auto& [id, earlier] : {std::pair{"a", 0}, {"a", 1}, {"b", 0}}) {
        cup->write(team(id), [&](Transaction& transaction) {
            contest::clarify(transaction, {.reply_to = earlier, .text = "Why?"});
        });
    }
    elapsed = 5h;
    EXPECT_THAT(refusal(contest::finalize), EndsWith("3 clarifications: 1, 2, 3"));
    as_admin([](Transaction& transaction) { contest::clarify(transaction, {.reply_to = 2, .text = "So."}); });
    EXPECT_THAT(refusal(contest::finalize), EndsWith("1 clarification: 3"));
    as_admin([](Transaction& transaction) { contest::clarify(transaction, {.reply_to = 3, .text = "So."}); });
    EXPECT_EQ(refusal(contest::finalize), "");
}

TEST_F(ContestRules, FinalizingWaitsForEverythingAndThenNothingChanges) {
    const Number id = submit("a", 1min);
    EXPECT_THAT(refusal(contest::finalize), HasSubstr("not ended"));
    as_admin(contest::end_now);
    elapsed = 2min;
    rule(id, "JE");
    EXPECT_THAT(refusal(contest::finalize), HasSubstr("1 submission"));
    as_admin(
        [](Transaction& transaction) { contest::start_rejudge(transaction, {.verdict = "JE"}, "mended"); });
    EXPECT_THAT(refusal([](Transaction& transaction) { contest::apply_rejudge(transaction, 1); }),
                HasSubstr("not done"));
    rule(id, "AC", 1);
    as_admin([](Transaction& transaction) { contest::apply_rejudge(transaction, 1); });
    as_admin(contest::finalize);
    EXPECT_THAT(refusal([&](Transaction& transaction) {
                    contest::override_verdict(transaction, id, Verdict::wrong_answer, {}, "late");
                }),
                HasSubstr("final"));
    EXPECT_THAT(
        refusal([](Transaction& transaction) { contest::disqualify(transaction, "a", true, "late"); }),
        HasSubstr("final"));
}

TEST_F(ContestRules, AnOverrideStandsAgainstAResultOrARejudgeThatWasUnderWay) {
    const Number waiting = submit("a", 1min);
    const Number judged = rule(submit("b", 2min), "WA");
    as_admin([](Transaction& transaction) { contest::start_rejudge(transaction, {}, "all"); });
    elapsed = 3min;
    for (const Number id : {waiting, judged}) {
        as_admin([&](Transaction& transaction) {
            contest::override_verdict(transaction, id, Verdict::accepted, {}, "appeal");
        });
    }
    rule(waiting, "WA");
    rule(judged, "WA", 1);
    as_admin([](Transaction& transaction) { contest::apply_rejudge(transaction, 1); });
    EXPECT_THAT(ranking({}), ElementsAre("1 a 1 1", "2 b 1 2", "3 c 0 0"));
}

TEST_F(ContestRules, TheOperationsThemselvesHoldEachRoleToItsOwn) {
    const Viewer judge{.role = contest::Role::judge};
    EXPECT_EQ(refusal_of([&] { cup->write(judge, contest::end_now); }).code, "forbidden");
    EXPECT_EQ(refusal_of([&] { cup->write(team("a"), contest::start_preflight); }).code, "forbidden");
    EXPECT_EQ(refusal_of([&] {
                  cup->write(team("a"), [](Transaction& transaction) {
                      contest::submit(transaction, {.team_id = "b"});
                  });
              }).code,
              "forbidden");
    EXPECT_EQ(refusal_of([&] {
                  cup->write(team("a"), [](Transaction& transaction) {
                      contest::clarify(transaction, {.to_team_ids = {"b"}, .text = "psst"});
                  });
              }).code,
              "forbidden");
}

TEST_F(ContestRules, HintsAndEditorialsOpenOnlyInPracticeAndByTheirRules) {
    const auto opened = [&] {
        return cup->read(team("a"), [](const View& view) {
            return std::vector{view.sees_hint("p", false), view.sees_hint("p", true),
                               view.sees_editorial("p")};
        });
    };
    rule(submit("a", 1min, "q"), "AC");
    EXPECT_THAT(opened(), ElementsAre(false, false, false));
    definition.settings.item.practice = true;
    open();
    EXPECT_THAT(opened(), ElementsAre(true, false, false));
    rule(submit("a", 2min), "CE");
    EXPECT_THAT(opened(), ElementsAre(true, true, false));
    rule(submit("a", 3min), "AC");
    EXPECT_THAT(opened(), ElementsAre(true, true, true));
}

TEST_F(ContestRules, GuessingIsStoppedForOneNameFromOneAddressAndSessionsEndWithThePassword) {
    const Password password = generate_password();
    as_admin([&](Transaction& transaction) { contest::reset_password(transaction, "admin", password); });
    EXPECT_THAT(password.hash, StartsWith("$argon2id$"));
    contest::Authenticator authenticator(*cup);
    const std::string session = authenticator.log_in(" Admin", password.text, "here");
    for (std::size_t guess = 0; guess < contest::most_wrong_passwords; ++guess) {
        EXPECT_EQ(refusal_of([&] { authenticator.check("admin", "admin", "here"); }).code, "not-logged-in");
    }
    EXPECT_EQ(refusal_of([&] { authenticator.check("admin", password.text, "here"); }).code,
              "too-many-requests");
    EXPECT_EQ(authenticator.check("admin", password.text, "there").role, contest::Role::admin);
    elapsed = 62s;
    EXPECT_EQ(authenticator.check("admin", password.text, "here").role, contest::Role::admin);
    EXPECT_EQ(authenticator.viewer_in(session).role, contest::Role::admin);
    as_admin(
        [](Transaction& transaction) { contest::reset_password(transaction, "admin", generate_password()); });
    EXPECT_EQ(authenticator.viewer_in(session).role, contest::Role::visitor);
    EXPECT_EQ(refusal_of([&] { authenticator.check("admin", password.text, "here"); }).code, "not-logged-in");
}

}  // namespace
}  // namespace judge::test
