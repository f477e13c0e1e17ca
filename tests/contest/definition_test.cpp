#include "judge/contest/definition.hpp"
#include "tests/support/expectations.hpp"
#include "tests/support/saved_text.hpp"
#include "tests/support/scratch.hpp"

namespace judge::test {
namespace {

const std::map<std::string, std::string>& sound_contest_files() {
    static const std::map<std::string, std::string> files{
        {"contest.yaml",
         "id: spring\nname: Spring Cup\nstart_time: 2027-03-01T10:00:00+01:00\nduration: "
         "5:00:00\npenalty_time: 15\n"},
        {"problems.yaml", "- {id: kings, label: A}\n- id: sum\n"},
        {"teams.json",
         "[\n\t{\"id\":\"t1\",\"name\":\"R \\ud83d\\ude00\",\"members\":[],\"icpc_id\":null}\n]\n"},
        {"accounts.yaml", "- {id: team1, username: team1, type: team, team_id: t1}\n"}};
    return files;
}

TEST(ContestDirectory, ReadsTheSameHoweverItWasSaved) {
    for (const auto& [way, unused] : ways_to_save("a\n")) {
        const Scratch scratch;
        for (const auto& [name, text] : sound_contest_files()) {
            scratch.write(name, ways_to_save(text).at(way));
        }
        const contest::Definition read = contest::read_definition(scratch.path());
        EXPECT_EQ(read.settings.item.penalty, std::chrono::minutes(15)) << way;
        EXPECT_EQ(read.problems.at(1).item.label, "B") << way;
        EXPECT_EQ(read.teams.at(0).name, "R 😀") << way;
    }
}

TEST(ContestDirectory, AMistakeIsReportedWithItsFileAndLine) {
    const std::string start = "id: a\nname: A\n";
    for (const auto& [file, text, line, cause] :
         std::vector<std::tuple<std::string, std::string, int, std::string>>{
             {"contest.yaml", start + "duration: 5:00:00\nstart_time: 2027-03-01T10:00:00\n", 4, "no offset"},
             {"contest.yaml", start + "duration: 5 hours\n", 3, "not a length"},
             {"contest.yaml", start + "duration: 1:00:00\nscoreboard_freeze_duration: 2:00:00\n", 4,
              "longer than"},
             {"contest.yaml", start + "duration: 1:00:00\nscoreboard_freze_duration: 0:10:00\n", 4,
              "unknown key"},
             {"contest.yaml", start + "duration: 1:00:00\nlimits:\n  idle_seconds: 0\n", 5, "from 1"},
             {"contest.yaml", start, 1, "duration is missing"},
             {"problems.yaml", "- {id: a, label: A}\n- {id: b, label: A}\n", 2, "line 1 too"},
             {"problems.yaml", "- id: ../up\n", 1, "cannot be an id"},
             {"teams.json", "[{\"id\": \"t1\", \"name\": \"a\"},\n {\"id\": \"t2\"}]", 2, "name is missing"},
             {"teams.json", "[{\"id\": \"t1\", \"name\": \"a\",\n \"organization_id\": \"x\"}]", 2,
              "no organization"},
             {"accounts.yaml", "- username: a\n  type: team\n  team_id: t9\n", 3, "no team"},
             {"accounts.yaml", "- {username: a, type: admin}\n- {id: b, username: A, type: judge}\n", 2,
              "line 1 too"},
             {"accounts.yaml", "\uFEFF\r\n", 1, "is empty"},
             {"accounts.yaml", "- {username: a, type: jury}\n", 1, "no type"}}) {
        const Scratch scratch;
        for (const auto& [name, sound] : sound_contest_files()) {
            scratch.write(name, name == file ? text : sound);
        }
        const Diagnostic refusal = refusal_of([&] { contest::read_definition(scratch.path()); });
        EXPECT_THAT(refusal.located_message(), StartsWith(scratch / file + ":" + std::to_string(line) + ": "))
            << text;
        EXPECT_THAT(refusal.message, HasSubstr(cause));
    }
}

}  // namespace
}  // namespace judge::test
