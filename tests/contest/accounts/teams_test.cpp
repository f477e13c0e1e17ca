#include "judge/contest/accounts/teams.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "judge/contest/accounts/enrolment.hpp"
#include "judge/contest/import/roster.hpp"
#include "tests/contest/contest_fixture.hpp"

namespace judge::test {
namespace {

class Corrections : public ContestFixture {
protected:
    std::vector<contest::Credentials> take_in(const std::string& text) const {
        return contest::enrol(*cup, admin, contest::read_roster(text));
    }

    // "username name", sorted.
    Words logins() const {
        Words all;
        cup->read(admin, [&](const View& view) {
            for (const contest::Account& account : view.state.accounts.all()) {
                if (account.type == "team") {
                    all.push_back(account.username + " " + view.state.teams.at(account.team_id).name);
                }
            }
        });
        std::ranges::sort(all);
        return all;
    }

    std::string trail() const {
        std::string text;
        cup->read(admin, [&](const View& view) {
            for (const contest::AuditEntry& entry : view.state.audit.all()) {
                text += fmt::format("{} | {} | {}\n", entry.username, entry.action, entry.detail);
            }
        });
        return text;
    }
};

TEST_F(Corrections, AMendedNameOrSchoolChangesTheTeamAndAddsNone) {
    take_in(
        "name,school\nRook & Rol,Hill\nZak's Knights,Hill\nPawns,Dael\nQueens,\nKings,Hill\nTowers,Hill\n");
    EXPECT_THAT(take_in("name,school\nKings,Hill\nTowers,Hill\nQueens,Dale\nPawns,Dale\nŻak's "
                        "Knights,Hill\nRook & Roll,Hill\n"),
                IsEmpty());
    EXPECT_THAT(logins(), ElementsAre("team1 Rook & Roll", "team2 Żak's Knights", "team3 Pawns",
                                      "team4 Queens", "team5 Kings", "team6 Towers"));
    EXPECT_THAT(trail(), HasSubstr("admin | edit team | Pawns (team3): organization from “Dael” to “Dale”"));
}

TEST_F(Corrections, AFurtherTeamIsNotTakenForAKnownOne) {
    take_in("name,school\nTeam 1,Hill\nTeam 2,Hill\nHill Red,Hill\nOwls,Hill\n");
    EXPECT_EQ(take_in("name,school\nTeam 1,Dale\nTeam 2,Dale\n").size(), 2);
    EXPECT_EQ(take_in("name,school\nTeam 1,Hill\nOwls,Hill\nTeam 3,Hill\nHill Rod 2,Hill\n").size(), 2);
    EXPECT_EQ(take_in("name,school\nOwl,Hill\n").size(), 1);
    EXPECT_EQ(take_in("username,name,school\nother,Owls,Hill\n").size(), 1);
}

TEST_F(Corrections, HoweverAListIsRenumberedEachTeamKeepsItsLogin) {
    Words names{"Ants", "Bees", "Cats", "Dogs"};
    std::mt19937 random(1);
    Words before;
    for (int round = 0; round < 12; ++round) {
        std::string text = round % 2 == 0 ? "teams\t1\n" : "id\ticpc id\tgroup\tname\n";
        for (int number = 0; const std::string& name : names) {
            text += fmt::format("{}\t\tg\t{}\n", ++number, name);
        }
        ASSERT_EQ(take_in(text).size(), names.size() - before.size()) << text;
        ASSERT_TRUE(std::ranges::includes(logins(), before)) << text;
        before = logins();
        if (round % 3 == 0) {
            names.push_back(fmt::format("Late {}", round));
        }
        std::ranges::shuffle(names, random);
    }
}

TEST_F(Corrections, UsernamesThatWouldSwapLoginsAreRefusedAndNewOnesAreTaken) {
    take_in("name\nAnts\nBees\n");
    EXPECT_THAT(refusal_of([&] { take_in("username,name\nteam1,Bees\nteam2,Ants\n"); }).message,
                HasSubstr("row 2: the username \"team1\" belongs to \"Ants\""));
    EXPECT_THAT(take_in("username,name\nbee,Bees\nant,Ants\n"), IsEmpty());
    EXPECT_THAT(logins(), ElementsAre("ant Ants", "bee Bees"));
}

TEST_F(Corrections, OnlyAPasswordThatDiffersIsSetAgain) {
    take_in("name,password\nAnts,first\nBees,second\n");
    as_admin([](Transaction& transaction) {
        transaction.put(contest::Session{.id = "s", .account_id = "team1"});
    });
    const std::vector<contest::Credentials> slips = take_in("name,password\nAnts,first\nBees,third\n");
    ASSERT_EQ(slips.size(), 1);
    EXPECT_EQ(slips[0].name, "Bees");
    EXPECT_EQ(cup->read(admin, [](const View& view) { return view.state.sessions_of("team1").size(); }), 1);
}

TEST_F(Corrections, TheOrganiserCanSayWhichTeamARowIsAndRemoveTheUnlisted) {
    take_in("name\nAnts\nBees\n");
    submit("a", 1min);
    contest::Roster roster = contest::read_roster("name\nWasps\n");
    roster.choices[2] = "team2";
    roster.removes_unlisted = true;
    EXPECT_EQ(contest::plan_enrolment(*cup, roster).unlisted.size(), 4);
    contest::enrol(*cup, admin, roster);
    EXPECT_THAT(logins(), ElementsAre("team2 Wasps"));
    EXPECT_THAT(ranking({}), ElementsAre("1 a 0 0", "1 team2 0 0"));
}

TEST(RosterTotals, AreNoTeams) {
    for (const char* text : {"name\nAnts\nTotal\n", "name\nAnts\nTOTAL,1\n",
                             "id,name,members\n1,Ants,3\n,Total:,3\n", "username,name\nu,Ants\nTotal,1\n",
                             "name;size\nSubtotal;0\nAnts;3\n", "name\nAnts\nTotal: 1 teams\n"}) {
        const contest::Roster roster = contest::read_roster(text);
        EXPECT_EQ(roster.rows.size(), 1) << text;
        EXPECT_EQ(roster.total_rows.size(), 1) << text;
    }
    EXPECT_EQ(contest::read_roster("name,school\nTotal,\nSum 41,\nTotal Recall,\nTotal,Hill\n").rows.size(),
              4);
}

TEST_F(Corrections, WhatWasRemovedOnThePagesStaysAwayUntilItIsEditedInTheFiles) {
    contest::DefinedAccount account;
    account.id = account.username = account.team_id = "a";
    account.type = "team";
    definition.accounts.push_back({.item = account});
    const auto remove = [&] {
        as_admin([](Transaction& transaction) { contest::remove_team(transaction, "a"); });
    };
    open();
    remove();
    open();
    EXPECT_EQ(ranking({}).size(), 2);
    definition.teams[0].name = "Again";
    open();
    EXPECT_THAT(logins(), ElementsAre("a Again"));
    remove();
    definition.accounts[0].item.username = "back";
    open();
    EXPECT_THAT(logins(), ElementsAre("back Again"));
    remove();
    definition.accounts.clear();
    definition.teams.erase(definition.teams.begin());
    open();
    EXPECT_EQ(ranking({}).size(), 2);
}

TEST_F(Corrections, TheAuditTrailSaysFromWhatToWhat) {
    as_admin([](Transaction& transaction) { contest::change_schedule(transaction, {.duration = 6h}); });
    as_admin([](Transaction& transaction) {
        contest::edit_team(transaction, "a", {.name = "Ants", .group_names = Words{"Young ones"}});
    });
    definition.settings.item.awards.gold = 2;
    open();
    EXPECT_THAT(trail(),
                testing::AllOf(HasSubstr("admin | reschedule | duration from “5:00:00” to “6:00:00”\n"),
                               HasSubstr("name from “a” to “Ants”; groups from none to “Young ones”"),
                               HasSubstr("(server) | edit settings | gold medals from “0” to “2”")));
}

}  // namespace
}  // namespace judge::test
