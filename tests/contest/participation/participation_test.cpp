#include "judge/contest/participation/participation.hpp"

#include <random>

#include "judge/contest/accounts/members.hpp"
#include "judge/contest/participation/homework.hpp"
#include "judge/contest/rules/judgements.hpp"
#include "judge/contest/rules/settings.hpp"
#include "tests/contest/contest_fixture.hpp"

namespace judge::test {
namespace {

class TakingPart : public ContestFixture {
protected:
    contest::Settings& rules() { return definition.settings.item; }
    contest::Terms& terms_of_p() { return definition.problems[0].item.terms; }

    std::string refusal_to_submit(const std::string& team_id, Millis time, const std::string& problem = "p") {
        return refusal_of([&] { submit(team_id, time, problem); }).message;
    }
    void start_clock(const std::string& team_id, Millis time) {
        elapsed = time;
        cup->write(team(team_id), contest::start_participation);
    }
    void give(const std::string& team_id, const std::string& problem, Millis extra) const {
        as_admin([&](Transaction& transaction) {
            contest::give_extra_time(transaction,
                                     {.team_id = team_id, .problem_id = problem, .extra = extra});
        });
    }
    contest::Mark mark(const std::string& team_id) const {
        return cup->read(admin, [&](const View& view) {
            return contest::mark_of(view.state, team_id, view.problem("p"));
        });
    }
    std::size_t problems_seen_by(const Viewer& viewer) const {
        return cup->read(viewer, [](const View& view) { return view.problems().size(); });
    }
    Words published_problems() const {
        cup->tick();
        return cup->read({}, [](const View& view) {
            Words ids;
            for (const Number id : view.state.public_feed_events()) {
                if (const contest::FeedEvent& event = view.state.feed_events.at(id);
                    event.topic == contest::Topic::problems) {
                    ids.push_back(event.subject);
                }
            }
            return ids;
        });
    }
    void submit_at_random(std::mt19937& random, const Words& teams, Millis from, int count) {
        for (Millis time = from; count-- > 0;) {
            time += Millis(random() % 600'000);
            rule(submit(teams[random() % teams.size()], time, random() % 2 == 0 ? "p" : "q"),
                 random() % 5 == 0 ? "AC" : "WA");
        }
    }
};

TEST_F(TakingPart, AProblemOpensClosesAndIsLateToTheMillisecond) {
    rules().scored = true;
    terms_of_p() = {
        .opens = start + 1h, .deadline = start + 2h, .late_until = start + 3h, .late_factor = 0.25};
    elapsed = -1min;
    cup.reset();
    fs::remove_all(scratch / "data");
    open();
    EXPECT_EQ(refusal_to_submit("a", 1h - 1ms), "there is no problem \"p\"");
    EXPECT_EQ(problems_seen_by(team("a")), 1U);
    EXPECT_THAT(published_problems(), ElementsAre("q"));
    rule(submit("a", 1h), "WA");
    EXPECT_THAT(published_problems(), ElementsAre("q", "p"));
    rule(submit("a", 2h - 1ms), "AC");
    rule(submit("b", 2h), "AC");
    rule(submit("c", 3h - 1ms), "AC");
    EXPECT_THAT(refusal_to_submit("c", 3h), StartsWith("problem p closed at"));
    EXPECT_EQ(mark("a").score, 100);
    EXPECT_FALSE(mark("a").is_late);
    EXPECT_EQ(mark("b").score, 25);
    EXPECT_TRUE(mark("b").is_late);
    EXPECT_EQ(standings(admin).rows[1].score, 25);

    give("b", "p", 1ms);
    open();
    EXPECT_EQ(mark("b").score, 100);
    EXPECT_EQ(mark("c").score, 25);
}

TEST_F(TakingPart, LateWorkNeverLowersAMarkAndItsSubtasksCountWithTheFactor) {
    rules().scored = rules().best_per_group = true;
    definition.problems[0].item.package.scoring = true;
    definition.problems[0].item.package.max_score = 100;
    terms_of_p() = {.deadline = start + 1h, .late_until = start + 2h, .late_factor = 0.5};
    open();
    const auto score = [&](Millis time, double first, double second) {
        const Number id = submit("a", time);
        as_admin([&](Transaction& transaction) {
            contest::make_current(transaction, {.submission = id,
                                                .verdict = Verdict::wrong_answer,
                                                .score = first + second,
                                                .group_scores = {{"1", first}, {"2", second}}});
        });
        return mark("a").score;
    };
    EXPECT_EQ(score(1min, 40, 0), 40);
    EXPECT_EQ(score(61min, 40, 0), 40);
    EXPECT_FALSE(mark("a").is_late);
    EXPECT_EQ(score(62min, 40, 60), 70);
    EXPECT_TRUE(mark("a").is_late);
}

TEST_F(TakingPart, WhatWaitsCountsAsAnAttemptAndACompileErrorOrAJudgeErrorDoesNot) {
    terms_of_p().attempts = 2;
    open();
    rule(submit("a", 1min), "CE");
    rule(submit("a", 2min), "JE");
    rule(submit("a", 3min), "WA");
    const Number waiting = submit("a", 4min);
    EXPECT_THAT(refusal_to_submit("a", 5min), HasSubstr("none is left"));
    submit("a", 5min, "q");
    submit("b", 5min);
    rule(waiting, "CE");
    EXPECT_GT(submit("a", 6min), waiting);
}

TEST_F(TakingPart, ExtraTimeIsOneTeamsAndHoldsBackTheThawAndTheFinalResults) {
    give("a", "", 30min);
    give("b", "q", 10min);
    EXPECT_EQ(refusal_to_submit("c", 5h), "the contest has ended");
    EXPECT_THAT(refusal_to_submit("b", 5h), StartsWith("problem p closed"));
    rule(submit("b", 5h + 9min, "q"), "AC");
    rule(submit("a", 5h + 29min), "AC");
    EXPECT_THAT(ranking(admin), ElementsAre("1 b 1 309", "2 a 1 329", "3 c 0 0"));
    EXPECT_THAT(ranking({}), ElementsAre("1 a 0 0", "1 b 0 0", "1 c 0 0"));
    EXPECT_THAT(refusal(contest::thaw_now), HasSubstr("before the end"));
    EXPECT_THAT(refusal(contest::finalize), HasSubstr("extra time"));
    EXPECT_THAT(
        refusal([](Transaction& it) { contest::give_extra_time(it, {.team_id = "a", .extra = 1min}); }),
        HasSubstr("after the team's time"));
    EXPECT_EQ(refusal_to_submit("a", 5h + 30min), "the contest has ended");
    as_admin(contest::finalize);
}

TEST_F(TakingPart, AnExtensionCanCountWhatWasSentTooLateAndThenCannotBeTakenBack) {
    rules().upsolving = true;
    terms_of_p() = {.deadline = start + 1h, .attempts = 2};
    open();
    for (const char* id : {"a", "b"}) {
        rule(submit(id, 59min), "WA");
        rule(submit(id, 61min), id == std::string("a") ? "CE" : "WA");
        rule(submit(id, 62min), "AC");
    }
    give("a", "p", 10min);
    EXPECT_EQ(mark("a").score, 0);
    for (const char* id : {"a", "b"}) {
        as_admin([&](Transaction& it) {
            contest::give_extra_time(
                it, {.team_id = id, .problem_id = "p", .extra = 10min, .counts_upsolving = true});
        });
    }
    EXPECT_THAT(ranking({}), ElementsAre("1 a 1 82", "2 b 0 0", "2 c 0 0"));
    EXPECT_THAT(refusal_of([&] { give("a", "p", 0min); }).message, HasSubstr("after the team's time"));
}

TEST_F(TakingPart, EachTeamsOwnClockGivesItsTimesAndEndsWithTheContest) {
    rules().personal_duration = 2h;
    rules().upsolving = true;
    open();
    elapsed = -1ms;
    EXPECT_EQ(refusal_of([&] { start_clock("a", -1ms); }).message, "the contest has not started");
    start_clock("a", 10min);
    EXPECT_EQ(problems_seen_by(team("a")), 2U);
    EXPECT_EQ(problems_seen_by(team("b")) + problems_seen_by({}), 0U);
    rule(submit("a", 40min), "AC");
    EXPECT_EQ(refusal_to_submit("a", 130min, "q"), "your time is up");
    start_clock("b", 4h);
    rule(submit("b", 4h + 20min), "AC");
    open();
    EXPECT_THAT(ranking(admin), ElementsAre("1 b 1 20", "2 a 1 30", "3 c 0 0"));
    EXPECT_THAT(first_to_solve(admin), ElementsAre("b"));
    rule(submit("b", 5h, "q"), "AC");
    EXPECT_EQ(standings(admin).rows[0].solved, 1);
    EXPECT_EQ(problems_seen_by({}), 2U);
    EXPECT_THAT(refusal_of([&] { give("c", "", 1h); }).message, HasSubstr("before this team started"));
}

TEST_F(TakingPart, NothingThatComesAfterTheEndChangesTheStandingsEvenIfTheContestIsExtended) {
    rules().upsolving = true;
    open();
    std::mt19937 random(5);
    submit_at_random(random, {"a", "b"}, 0min, 20);
    elapsed = 5h;
    const auto rows = [&] { return std::pair(standings(admin).rows, standings({}).rows); };
    const auto before = rows();
    start_clock("c", 5h);
    submit_at_random(random, {"a", "b", "c"}, 5h, 40);
    const Viewer newcomer = cup->read({}, [](const View& view) {
        return contest::viewer_for(view.state, {.user_id = "n", .username = "n", .name = "N"});
    });
    cup->write(newcomer, [](Transaction& it) {
        contest::submit(it, {.problem_id = "p", .language = "cpp", .zip = "zip", .time = it.now});
    });
    EXPECT_EQ(rows(), before);
    as_admin([](Transaction& it) { contest::change_schedule(it, {.duration = 100h}); });
    EXPECT_EQ(rows(), before);
}

TEST_F(TakingPart, AVirtualTeamSeesThePublicScoreboardOfTheSameMinute) {
    rules().upsolving = true;
    open();
    std::mt19937 random(8);
    std::map<Millis, std::vector<contest::Standing>> seen;
    for (Millis time = 0min; time < 290min; time += 12min) {
        submit_at_random(random, {"a", "b"}, time, 1);
        elapsed = time + 11min;
        seen[elapsed] = standings({}).rows;
    }
    elapsed = 6h;
    as_admin(contest::thaw_now);
    EXPECT_THAT(refusal_of([&] { start_clock("a", 24h); }).message, HasSubstr("cannot take part virtually"));
    start_clock("c", 24h);
    const auto replayed = [&] {
        return cup->read(team("c"), [](const View& view) {
            return contest::standings_of(view, {.is_virtual = true}).rows;
        });
    };
    for (auto& [time, rows] : seen) {
        elapsed = 24h + time;
        std::ranges::find(rows, "c", &contest::Standing::team_id)->name = "c (virtual)";
        EXPECT_EQ(replayed(), rows) << time / 1min;
    }
    rule(submit("c", 24h + 299min), "AC");
    rule(submit("c", 24h + 300min, "q"), "AC");
    const std::vector<contest::Standing> last = replayed();
    EXPECT_EQ(std::ranges::find(last, "c", &contest::Standing::team_id)->penalty, 299min);
}

TEST_F(TakingPart, WithPrivateResultsATeamHasOnlyItsOwnRowAndNoSignOfTheOthers) {
    rules().private_results = true;
    rules().awards.gold = 1;
    open();
    rule(submit("a", 1min), "AC");
    rule(submit("b", 270min), "AC");
    EXPECT_THAT(ranking(team("b")), ElementsAre("0 b 1 270"));
    EXPECT_FALSE(standings(team("a")).rows[0].cells[0].first_to_solve);
    EXPECT_THAT(contest::awards_of(standings(team("a"))), IsEmpty());
    EXPECT_THAT(ranking({}), IsEmpty());
    EXPECT_THAT(ranking(admin), ElementsAre("1 a 1 1", "2 b 1 270", "3 c 0 0"));
}

TEST_F(TakingPart, SomeoneWhoLeavesAGroupAndReturnsHasTheirWorkAndTheirAttemptsAsBefore) {
    terms_of_p().attempts = 1;
    open();
    const std::vector<contest::Member> pupils{{.user_id = "x", .username = "x", .name = "X"},
                                              {.user_id = "y", .username = "y", .name = "Y"}};
    const auto follow = [&](const std::vector<contest::Member>& members) {
        as_admin([&](Transaction& it) { contest::follow_groups(it, members); });
        return standings(admin).rows.size();
    };
    EXPECT_EQ(follow(pupils), 5U);
    rule(submit("user-x", 1min), "WA");
    EXPECT_EQ(follow({}), 4U);
    EXPECT_EQ(follow(pupils), 5U);
    EXPECT_THAT(refusal_to_submit("user-x", 2min), HasSubstr("none is left"));
    EXPECT_THAT(
        refusal([&](Transaction& it) { contest::add_members(it, {.members = pupils, .team_name = "XY"}); }),
        HasSubstr("has submitted"));
}

TEST_F(TakingPart, AnEditOfTheFilesDoesNotUndoWhatWasHiddenOnThePages) {
    as_admin([&](Transaction& transaction) {
        contest::Settings settings = transaction.settings();
        settings.private_results = true;
        contest::edit_settings(transaction, settings);
        contest::set_terms(transaction, "p", {.opens = start + 1h});
    });
    rules().name = "Renamed";
    rules().upsolving = true;
    definition.problems[0].item.package.hash = "corrected";
    open();
    const contest::Settings settings = cup->read({}, [](const View& view) { return view.state.settings; });
    EXPECT_TRUE(settings.name == "Renamed" && settings.upsolving && settings.private_results);
    EXPECT_EQ(problems_seen_by(team("a")), 1U);
    terms_of_p().opens = start;
    open();
    EXPECT_EQ(problems_seen_by(team("a")), 2U);
}

TEST_F(TakingPart, TermsThatMakeNoSenseAreRefusedWithTheirLine) {
    scratch.write("files/contest.yaml", "id: c\nname: C\nduration: 7d\n");
    for (const auto& [terms, cause] : std::map<std::string, std::string>{
             {"opens: 2027-03-02T10:00:00Z, deadline: 2027-03-01T10:00:00Z", "not after the opening"},
             {"late_until: 2027-03-01T10:00:00Z", "needs a deadline"},
             {"late_factor: 0.5", "needs a late period"},
             {"deadline: 2027-03-01 10:00", "no offset"},
             {"attempts: 0", "attempts"},
             {"dedline: 2027-03-01T10:00:00Z", "unknown key"}}) {
        scratch.write("files/problems.yaml", "- id: a\n- {id: b, " + terms + "}\n");
        const Diagnostic refusal = refusal_of([&] { contest::read_definition(scratch / "files"); });
        EXPECT_THAT(refusal.message, HasSubstr(cause));
        EXPECT_EQ(refusal.line, 2) << terms;
    }
}

}  // namespace
}  // namespace judge::test
