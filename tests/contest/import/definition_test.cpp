#include "judge/contest/import/definition.hpp"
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

contest::Definition definition_with(const std::map<std::string, std::string>& files) {
    const Scratch scratch;
    scratch.write("contest.yaml",
                  "id: c\nname: C\nduration: 1:00:00\n" + (files.contains("") ? files.at("") : ""));
    for (const auto& [name, text] : files) {
        if (!name.empty()) {
            scratch.write(name, text);
        }
    }
    return contest::read_definition(scratch.path());
}

TEST(ContestDirectory, EachKeyWithoutEffectIsNamedOnce) {
    EXPECT_THAT(definition_with({{"", "penalty_time: 5\nlogo:\n"}}).warnings, IsEmpty());
    EXPECT_THAT(
        definition_with(
            {{"",
              "hide_the_marks: true\nscoreboard_type: score\npenalty_time: 5\nmain_scoreboard_group_id: "
              "g\nlanguages: [{name: Java}]\n"},
             {"teams.json", R"([{"id":"1","name":"a","coach":"x"},{"id":"2","name":"b","coach":"y"}])"}})
            .warnings,
        ElementsAre(
            HasSubstr("no group \"g\""),
            EndsWith("contest.yaml: these keys have no effect: hide_the_marks, languages, penalty_time"),
            EndsWith("teams.json: this key has no effect: coach")));
}

TEST(ContestDirectory, ReadsTheProblemListsOfOtherTools) {
    const std::string older = "problems:\n- {letter: Z, short-name: sum, name: Sum, rgb: '#00ff00'}\n";
    for (const auto& [file, text] : std::map<std::string, std::string>{
             {"", older},
             {"problemset.yaml", older},
             {"problems.yaml",
              "- {id: sum, label: Z, name: {de: Summe, en: Sum}, rgb: 00ff00, timelimit: 2}\n"}}) {
        const contest::Definition read = definition_with({{file, text}});
        const contest::ContestProblem& it = read.problems.at(0).item;
        EXPECT_THAT((Words{it.id, it.label, it.name, it.rgb}), ElementsAre("sum", "Z", "Sum", "#00ff00"))
            << file;
        EXPECT_THAT(read.warnings, IsEmpty()) << file;
    }
}

TEST(ContestDirectory, ReadsDomjudgesPeople) {
    const contest::Definition read =
        definition_with({{"groups.json", R"([{"id":"g","name":"Jury","hidden":true}])"},
                         {"organizations.json", R"([{"id":"1","name":"","formal_name":"Hill School"}])"},
                         {"teams.json", R"([{"id":"t","name":"T","group_ids":["g"]}])"},
                         {"accounts.yaml",
                          "- {username: j, type: jury}\n- {username: b, type: balloon}\n- {username: t, "
                          "type: team, team: T, team_id: t}\n"}});
    EXPECT_EQ(read.organizations.at(0).name, "Hill School");
    EXPECT_TRUE(read.teams.at(0).hidden);
    EXPECT_EQ(read.accounts.at(0).item.type, "judge");
    EXPECT_EQ(read.accounts.at(1).item.type, "balloon");
}

TEST(ContestDirectory, AMistakeIsReportedWithItsFileAndLine) {
    const std::string start = "id: a\nname: A\n";
    for (const auto& [file, text, line, cause] :
         std::vector<std::tuple<std::string, std::string, int, std::string>>{
             {"contest.yaml", start + "duration: 5:00:00\nstart_time: 2027-03-01T10:00:00\n", 4, "no offset"},
             {"contest.yaml", start + "duration: 1:00:00\nmedals:\n  glod: 4\n", 5, "unknown key"},
             {"contest.yaml", start + "duration: 1:00:00\nmedals: {gold: -1}\n", 4, "from 0"},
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
             {"accounts.yaml", "- {username: a, type: jugde}\n", 1, "no type"}}) {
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
