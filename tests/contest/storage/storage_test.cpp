#include "judge/contest/accounts/authenticator.hpp"
#include "judge/contest/storage/schema.hpp"
#include "tests/contest/contest_fixture.hpp"

namespace judge::test {
namespace {

using Storage = ContestFixture;

TEST_F(Storage, WhatTheJuryChangedOutlivesARestartAndAnEditedFileTakesEffect) {
    as_admin([](Transaction& transaction) {
        contest::reschedule(transaction, contest::with_duration(transaction, 6h));
    });
    as_admin([](Transaction& transaction) { contest::disqualify(transaction, "a", true, "copied"); });
    definition.settings.item.name = "Renamed";
    definition.teams[0].name = "Alpha";
    definition.teams.pop_back();
    definition.problems.pop_back();
    EXPECT_THAT(open(), IsEmpty());
    cup->read(admin, [](const View& view) {
        EXPECT_EQ(view.state.settings.schedule.duration, 6h);
        EXPECT_EQ(view.state.settings.name, "Renamed");
        EXPECT_EQ(view.state.teams.at("a").name, "Alpha");
        EXPECT_EQ(view.problems().size(), 1);
    });
    EXPECT_THAT(ranking({}), ElementsAre("1 b 0 0"));
}

TEST_F(Storage, APasswordInAFileCountsWhenItIsNewThereAndGoesWithItsAccount) {
    const auto gets_in = [&](const std::string& password) {
        return refusal_of([&] { contest::Authenticator(*cup).check("j", password, {}); }).code ==
               "nothing thrown";
    };
    contest::DefinedAccount& account = definition.accounts.emplace_back().item;
    account.id = account.username = "j";
    account.type = "judge";
    account.password = "first password";
    open();
    const Password reset = generate_password();
    as_admin([&](Transaction& transaction) { contest::reset_password(transaction, "j", reset); });
    open();
    EXPECT_TRUE(gets_in(reset.text));
    account.password = "second password";
    open();
    EXPECT_TRUE(gets_in("second password"));
    definition.accounts.clear();
    open();
    EXPECT_FALSE(gets_in("second password"));
}

TEST_F(Storage, EditingOneKeyOfTheScheduleKeepsTheOthersAndARunningFreeze) {
    as_admin([&](Transaction& transaction) {
        contest::reschedule(transaction, {.start = start - 10min, .duration = 5h, .freeze = 1h});
    });
    rule(submit("a", 4h), "AC");
    definition.settings.item.schedule.duration = 6h;
    open();
    EXPECT_EQ(ranking({}).front(), "1 a 0 0");
    EXPECT_EQ(ranking(admin).front(), "1 a 1 250");
    definition.settings.item.schedule.freeze = 0h;
    EXPECT_THAT(refusal_of([&] { open(); }).message, HasSubstr("verdicts that are frozen"));
    as_admin([&](Transaction& transaction) {
        contest::reschedule(transaction, {.start = start, .duration = 5h}, contest::Unfreezing::meant);
    });
    EXPECT_EQ(ranking({}).front(), "1 a 1 240");
}

// Setting an id makes SQLite search the tables that refer to it, so each verdict would cost more than the
// last.
TEST_F(Storage, ChangingARecordDoesNotSetItsId) {
    contest::open_database(contest::database_in(scratch / "data"))
        .exec("CREATE TRIGGER trap AFTER UPDATE OF id ON submissions BEGIN SELECT RAISE(ABORT, 'set'); END");
    rule(submit("a", 10min), "AC");
    open();
    EXPECT_EQ(ranking(admin).front(), "1 a 1 10");
}

TEST_F(Storage, AFailedEditLeavesNothing) {
    EXPECT_THAT(refusal([](Transaction& transaction) {
                    contest::disqualify(transaction, "a", true, "copied");
                    contest::finalize(transaction);
                }),
                HasSubstr("not ended"));
    EXPECT_EQ(ranking({}).size(), 3);
    open();
    EXPECT_EQ(ranking({}).size(), 3);
}

TEST_F(Storage, ADirectoryServesOneServerAndOneContest) {
    EXPECT_EQ(refusal_of([&] { contest::Contest second(scratch / "data"); }).code, "data-in-use");
    definition.settings.item.id = "another";
    EXPECT_EQ(refusal_of([&] { open(); }).code, "other-contest");
}

TEST_F(Storage, MigrationsKeepTheDataAndApplyWholeOrNotAtAll) {
    rule(submit("a", 1min), "AC");
    cup.reset();
    const fs::path file = contest::database_in(scratch / "data");
    SQLite::Database database = contest::open_database(file);
    std::vector<const char*> steps(contest::migrations().begin(), contest::migrations().end());
    steps.insert(steps.end(), {"ALTER TABLE teams ADD room TEXT", "not SQL"});
    EXPECT_EQ(refusal_of<JudgeError>([&] { contest::migrate(database, file, steps); }).code,
              "database-failure");
    open();
    EXPECT_EQ(ranking({}).front(), "1 a 1 1");
    steps.pop_back();
    contest::migrate(database, file, steps);
    EXPECT_TRUE(SQLite::Statement(database, "SELECT room FROM teams JOIN submissions ON teams.id = team_id")
                    .executeStep());
    EXPECT_EQ(refusal_of([&] { open(); }).code, "newer-database");
}

TEST_F(Storage, ADatabaseOfTheFirstVersionOpensWhole) {
    cup.reset();
    make_directories(scratch / "old");
    contest::open_database(contest::database_in(scratch / "old"))
        .exec(read_file(JUDGE_SOURCE_DIR "/tests/contest/version-1.sql"));
    cup = std::make_unique<contest::Contest>(scratch / "old");
    EXPECT_THAT(ranking(admin), ElementsAre("1 t1 1 80", "2 t2 0 0"));
    EXPECT_EQ(contest::Authenticator(*cup).check("team1", "password-team1", {}).team_id, "t1");
    EXPECT_THAT(cup->store().report(1), HasSubstr("sample/1"));
    cup->read(admin, [&](const View& view) {
        EXPECT_THAT(cup->store().source(view.state.submissions.at(1).source_hash).value_or(""),
                    StartsWith("PK"));
        EXPECT_EQ(view.state.clarifications.at(1).text, "May we?");
        EXPECT_EQ(view.state.rejudges.at(1).state, contest::RejudgeState::applied);
    });
    // The files that it was made from are not taken for edited, and can fill the columns added since.
    as_admin([](Transaction& transaction) {
        transaction.put(contest::Team{.id = "t1", .label = "t1", .name = "Renamed"});
    });
    definition.settings.item = cup->read(admin, [](const View& view) { return view.state.settings; });
    definition.problems = {{.item = cup->read(admin, [](const View& view) { return view.problem("sum"); })}};
    definition.teams = {{.id = "t1", .label = "t1", .name = "Team 1", .registered_name = "one"}};
    contest::seed(*cup, definition);
    cup.reset();
    cup = std::make_unique<contest::Contest>(scratch / "old");
    cup->read(admin, [](const View& view) {
        EXPECT_EQ(view.state.teams.at("t1").name, "Renamed");
        EXPECT_EQ(view.state.teams.at("t1").registered_name, "one");
    });
}

}  // namespace
}  // namespace judge::test
