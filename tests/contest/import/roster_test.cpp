#include <random>

#include "judge/base/codecs/csv.hpp"
#include "judge/base/text/text.hpp"
#include "judge/contest/accounts/enrolment.hpp"
#include "judge/contest/import/roster.hpp"
#include "tests/contest/contest_fixture.hpp"
#include "tests/support/saved_text.hpp"

namespace judge::test {
namespace {

using Rosters = ContestFixture;

Words roster_rows(std::string_view bytes) {
    Words rows;
    for (const contest::RosterRow& row : contest::read_roster(bytes).rows) {
        rows.push_back(row.username + "|" + row.name + "|" + row.organization);
    }
    return rows;
}

TEST_F(Rosters, OneRosterSavedManyWaysGivesTheSameTeams) {
    for (
        const char* bytes :
        {"username,name,organization\nu1,Pawn & Co,École\nu2,\"Zoë's \"\"Rooks\"\"\",\nu3,=1+1,<b>East</b>\n",
         "\xEF\xBB\xBFOur teams;;\r\n;;\r\nUsername;Name ;Organization\r\nu1;Pawn & "
         "Co;École\r\n;;\r\nu2;\"Zoë's \"\"Rooks\"\"\";\r\nu3;=1+1;<b>East</b>\r\n",
         "username,name,organization\r\nu1,Pawn & Co,\xC9"
         "cole\r\nu2,\"Zo\xEB's \"\"Rooks\"\"\",\r\nu3,=1+1,<b>East</b>\r\n",
         "sep=;\nSchool;Team name;Login;Shirt\nÉcole; Pawn\u00A0& Co ;u1;M\n;Zoë's "
         "\"Rooks\";u2\n<b>East</b>;=1+1;u3;;;",
         R"([{"username":"u1","name":"Pawn & Co","organization":"\u00c9cole"},{"username":"u2","name":"Zoë's \"Rooks\"","organization":null},
              {"username":"u3","name":"=1+1","organization":"<b>East<\/b>"}])",
         "# Teams\n- {username: u1, name: Pawn & Co, organization: École}\n- username: u2\n  name: Zoë's "
         "\"Rooks\"\n- {username: u3, name: =1+1, organization: <b>East</b>}\n"}) {
        EXPECT_THAT(roster_rows(bytes),
                    ElementsAre("u1|Pawn & Co|École", "u2|Zoë's \"Rooks\"|", "u3|=1+1|<b>East</b>"))
            << bytes;
    }
}

TEST_F(Rosters, QuotesAreLiteralInAnIcpcTeamFile) {
    EXPECT_THAT(
        roster_rows("teams\t1\n1\t101\t1\t\"Open quote\tWest\tW\tFRA\n2\t102\t1\tNext\tNorth\tN\tNLD\n"),
        ElementsAre("team1|\"Open quote|West", "team2|Next|North"));
}

TEST_F(Rosters, AnAmbiguousOneNamesTheRowAndTheCauseAndImportsNothing) {
    for (const auto& [bytes, message] : std::map<std::string, std::string>{
             {"name,school\nFine,X\nSmith, Jones,Y\n", "row 3: it has 3 cells under 2 headings"},
             {"teams\t1\n\t101\t1\tFine\n", "row 2: the team's number is empty"},
             {"name\nFine\n\"Open\nNext\n", "row 3: a quote is opened"},
             {"team,name\n1,Fine\n", "row 1: the headings"},
             {"username,name\nu1,Fine\nU1,Twin\n", "row 3: the username \"u1\" is in row 2 too"},
             {"name\nTwin\n\nTwin\n", "row 4: the name \"Twin\" is in row 2 too"},
             {"username,name\nu1,Fine\nu2,\n", "row 3: the team's name is empty"},
             {"username,name\nadmin,Sly\n", "row 2: the username \"admin\" belongs to someone else"},
             {"name\nZoë\nZo\xEB\n", "row 3: this row is not UTF-8"},
             {"u1,Fine\nu2,Too\n", "no row of headings"},
             {"Team 1\nTeam 2\n", "no row of headings"},
             {"PK\3\4", "not a text file"}}) {
        EXPECT_THAT(refusal_of([&] { contest::enrol(*cup, admin, contest::read_roster(bytes)); }).message,
                    HasSubstr(message));
    }
    EXPECT_EQ(ranking({}).size(), 3);
}

TEST_F(Rosters, ImportingAgainUpdatesAndKeepsThePasswords) {
    const auto import = [&](const char* text) {
        return contest::enrol(*cup, admin, contest::read_roster(text));
    };
    EXPECT_EQ(import("name,school\nOne,X\nTwo,X\n").at(1).username, "team2");
    EXPECT_EQ(import("name,school\nTwo,X\nThree,X\nOne,X\n").size(), 1);
    EXPECT_THAT(import("username,name\nteam2,Deux\n"), IsEmpty());
    EXPECT_EQ(ranking({}).size(), 6);
    EXPECT_EQ(cup->read(admin, [](const View& view) { return view.state.teams.at("team2").name; }), "Deux");
}

TEST_F(Rosters, AListOfAccountsGivesOnlyItsTeams) {
    const std::string lines = "team\tAnts\tteam-001\tpw1\njudge\tJo\tjo\tpw2\nteam\tBees\tteam010\tpw3\n";
    for (const std::string& bytes :
         {"accounts\t1\n" + lines, "File_Version\t1\n" + lines, lines,
          std::string("- {type: team, name: Ants, username: team-001}\n- {type: admin, name: Jo}\n- {type: "
                      "team, name: Bees, username: team010}\n")}) {
        EXPECT_THAT(roster_rows(bytes), ElementsAre("team-001|Ants|", "team010|Bees|")) << bytes;
        EXPECT_THAT(contest::read_roster(bytes).format, HasSubstr("without 1 account"));
    }
    contest::enrol(*cup, admin, contest::read_roster("teams\t1\n10\t7\tg\tReal name\n"));
    EXPECT_EQ(contest::enrol(*cup, admin, contest::read_roster(lines)).at(1).name, "Real name");
}

TEST_F(Rosters, DomjudgesTeamsKeepTheirIdsAndBothNames) {
    contest::enrol(
        *cup, admin,
        contest::read_roster(R"([{"teamid":3,"id":"7","icpc_id":"99","name":"ants","display_name":"The Ants",
        "organization_id":"23","affiliation":"Hill School","group_ids":["x","y"],"location":{"description":"A1"}}])"));
    contest::enrol(*cup, admin, contest::read_roster("id,name\n7,ants\n"));
    cup->read(admin, [](const View& view) {
        const contest::Team& it = view.state.teams.at("7");
        EXPECT_THAT((Words{it.name, it.registered_name, it.icpc_id, it.organization_id}),
                    ElementsAre("The Ants", "ants", "99", "23"));
        EXPECT_THAT(it.group_ids, ElementsAre("x", "y"));
        EXPECT_EQ(view.state.organizations.at("23").name, "Hill School");
    });
}

TEST(RosterEncoding, IsTheOneNamed) {
    for (const auto& [encoding, bytes, name] :
         std::vector<std::array<std::string, 3>>{{"gbk", "\xD6\xD0", "中"},
                                                 {"big5", "\xA4\xA4", "中"},
                                                 {"Shift_JIS", "\x95\x5C", "表"},
                                                 {"shift_jis", "\\~\x87\x40", "\\~①"},
                                                 {"gb18030", "\xD6\xD0", "中"},
                                                 {"windows-949", "\x8C\x63", "똠"},
                                                 {"windows-874", "\xA1\x80", "ก€"},
                                                 {"latin-1", "\xEB", "ë"},
                                                 {"windows-1250", "\xBF", "ż"},
                                                 {"windows-1253", "\xE1", "α"},
                                                 {"windows-1254", "\xF0", "ğ"},
                                                 {"windows-1255", "\xE0", "א"},
                                                 {"windows-1256", "\xC7", "ا"},
                                                 {"windows-1257", "\xE0", "ą"},
                                                 {"windows-1258", "\xF0", "đ"},
                                                 {"windows-1251", "\xDF", "Я"}}) {
        EXPECT_EQ(contest::read_roster_in(encoding, "name\r\n" + bytes + "\r\n").rows.at(0).name, name);
    }
    for (const auto& [encoding, cause] :
         std::map<std::string, std::string>{{"klingon", "no encoding"},
                                            {"../gbk", "no encoding"},
                                            {"utf-8//IGNORE", "no encoding"},
                                            {"utf-8", "row 2: this row is not in utf-8"}}) {
        EXPECT_THAT(refusal_of([&] { contest::read_roster_in(encoding, "name\n\xDF\n"); }).message,
                    HasSubstr(cause));
    }
}

TEST(RosterEncoding, KeepsTheLastLetterOfAFileWithNoLineEnd) {
    EXPECT_EQ(contest::read_roster_in("windows-1258", "name\nHanoi").rows.at(0).name, "Hanoi");
}

TEST(RosterEncoding, OfWideTextIsNamedByItsMarkOrByTheUser) {
    const auto unmarked = unmarked_ways_to_save("name\nRooks\n");
    for (const auto& [way, bytes] : unmarked) {
        EXPECT_THAT(refusal_of([&] { contest::read_roster(bytes); }).message, HasSubstr("no byte-order mark"))
            << way;
    }
    EXPECT_EQ(contest::read_roster_in("utf-16be", unmarked.at("utf16-be")).rows.at(0).name, "Rooks");
    EXPECT_EQ(contest::read_roster_in("gbk", "\uFEFFname\n中\n").rows.at(0).name, "中");
}

TEST(RosterSize, IsRefusedAtItsLimitsBeforeTheRestIsRead) {
    const auto repeated = [](const std::string& text, std::size_t count) {
        return replace_all(std::string(count, '.'), ".", text);
    };
    EXPECT_EQ(contest::read_roster("name\n" + repeated("a\n,\n", 20'000)).rows.size(), 20'000);
    for (const auto& [bytes, cause] : std::map<std::string, std::string>{
             {"name\n" + repeated("a\n", 20'001) + "\"never closed", "more than 20000 teams"},
             {"teams\t1\n" + repeated("1\t1\t1\ta\n", 20'001) + "short", "more than 20000 teams"},
             {"name" + repeated(",x", 64'000) + "\na\n", "row 1: it has more than 16384 columns"},
             {"name\n" + repeated("a\n", 30) + repeated(",", 64'000),
              "row 32: it has more than 16384 columns"},
             {"[" + repeated("1,", 300'001), "more than 300000 values"}}) {
        EXPECT_THAT(refusal_of([&] { contest::read_roster(bytes); }).message, HasSubstr(cause));
    }
}

TEST(CsvLine, ReadsBackAsItWasAndStartsNoFormula) {
    std::mt19937 random(1);
    for (int round = 0; round < 2000; ++round) {
        Words cells(2 + random() % 3);
        for (std::string& cell : cells) {
            while (random() % 4 != 0) {
                cell += "a =+-@,;\"\n\t"[random() % 11];
            }
        }
        const std::string line = csv_line(cells);
        Words back;
        read_csv(line.substr(0, line.size() - 2), ',', Quoting::usual,
                 [&](const CsvRow& row) { back = row.cells; });
        ASSERT_EQ(back.size(), cells.size()) << line;
        for (std::size_t place = 0; place < cells.size(); ++place) {
            ASSERT_THAT(back[place], testing::AnyOf(cells[place], "'" + cells[place]));
            ASSERT_NE(trimmed(back[place]).find_first_of("=+-@"), 0) << line;
        }
    }
}

}  // namespace
}  // namespace judge::test
