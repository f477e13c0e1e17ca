#include <fmt/ranges.h>

#include "judge/base/text/text.hpp"
#include "judge/model/disclosure.hpp"
#include "judge/package/digest.hpp"
#include "judge/package/reader.hpp"
#include "tests/support/expectations.hpp"
#include "tests/support/saved_text.hpp"
#include "tests/support/scratch.hpp"
#include "tests/support/zip.hpp"

namespace judge::test {
namespace {

using TaskFiles = std::map<std::string, std::string>;

TaskFiles changed(TaskFiles files, const TaskFiles& changes) {
    for (const auto& [name, content] : changes) {
        files[name] = content;
    }
    std::erase_if(files, [](const auto& file) { return file.second == "remove"; });
    return files;
}

TaskFiles with_task_tests(TaskFiles files, std::string_view stems) {
    for (const std::string& stem : split(stems, " ")) {
        files[stem + ".in"] = files[stem + ".out"] = stem + "\n";
    }
    return files;
}

const std::string cms_limits = "name: sum\ntitle: Sum\ntime_limit: 1.5\nmemory_limit: 64\n";
const TaskFiles cms_files{
    {"task.yaml", cms_limits},
    {"gen/GEN",
     "# ST: 0\n#COPY: testo/input0.txt\n#ST: 30\n#STNAME: small\n1 # one\n2\n\n#ST: 70\n#STDEP: small\n3\n"},
    {"gen/generatore.py", "print(1)\n"},
    {"gen/valida.py", "pass\n"},
    {"testo/input0.txt", "1 2\n"},
    {"sol/soluzione.cpp", "\n"}};
const std::string tps_settings =
    R"({"name": "sum", "type": "Batch", "time_limit": 1.0, "memory_limit": 256})";
const TaskFiles tps_files{
    {"problem.json", tps_settings},
    {"subtasks.json",
     "{\"subtask_sensitive_validators\": [\"v.cpp {subtask}\"], \"subtasks\": {\n\t\"full\": {\"index\": 1, "
     "\"score\": 100},\n"
     "\t\"samples\": {\"index\": 0, \"score\": 0}}}\n"},
    {"solutions.json", R"({"a.cpp": {"verdict": "model_solution"}})"},
    {"gen/data",
     "@subtask samples\nmanual 1.in\n@testset big\ng 9\n@subtask full\n@include samples big\ng 1 2\n"},
    {"gen/input.header", "password\n"},
    {"gen/manual/1.in", "1 2\n"},
    {"gen/g.cpp", "\n"},
    {"validator/v.cpp", "\n"},
    {"checker/checker.cpp", "\n"},
    {"grader/cpp/grader.cpp", "\n"},
    {"grader/cpp/sum.h", "\n"},
    {"solution/a.cpp", "\n"}};
const TaskFiles hydro_files = with_task_tests(
    {{"problem.yaml", "pid: P1\ntitle: Sum\n"},
     {"testdata/config.yaml",
      "time: 2s\nmemory: 128MB\nsubtasks:\n"
      "  - {id: 1, score: 40, if: [2], cases: [{input: 1.in, output: 1.out}, {input: 2.in, output: 2.out}]}\n"
      "  - {id: 2, type: sum, score: 10, cases: [{input: 2.in, output: 2.out}, {input: 3.in, output: 3.out, "
      "time: 500ms},\n"
      "     {input: 4.in, output: 4.out, memory: 32m}]}\n"
      "  - {id: 3, type: max, cases: [{input: 4.in, output: 4.out}]}\n"}},
    "testdata/1 testdata/2 testdata/3 testdata/4");
const TaskFiles dmoj_files = with_task_tests(
    {{"init.yml",
      "test_cases:\n- {in: 1.in, out: 1.out, points: 0}\n"
      "- {points: 30, batched: [{in: 2.in, out: 2.out}]}\n"
      "- {points: 60, dependencies: [1], batched: [{in: 2.in, out: 2.out}, {in: 3.in, out: 3.out}]}\n"
      "- {in: 4.in, out: 4.out, points: 9}\n- {in: 5.in, out: 5.out}\n"}},
    "1 2 3 4 5");

class TaskReading : public testing::Test {
protected:
    Problem read(const TaskFiles& files) {
        const std::string folder = std::to_string(++count_);
        for (const auto& [name, content] : files) {
            scratch_.write(fs::path(folder) / name, content);
        }
        return package::read_package_or_tests(scratch_ / folder);
    }

    // A line for each subtask: its name, rule, points, tests, their own points, and what it requires.
    static Words outline(const Problem& problem) {
        Words lines;
        for (const TestGroup& group : problem.scoring.value_or(TestGroup{}).groups) {
            Words words{
                group.name,
                Words{"all", "sum", "mean", "min", "max"}.at(static_cast<std::size_t>(group.score_rule)),
                fmt::format("{}:", group.max_score)};
            for (std::size_t at = 0; at < group.tests.size(); ++at) {
                words.push_back(fs::path(problem.tests[group.tests[at]].name).filename());
                words.back() += group.test_scores.empty() ? "" : fmt::format("={}", group.test_scores[at]);
            }
            std::ranges::transform(group.required, std::back_inserter(words),
                                   [](const std::string& name) { return "<" + name; });
            lines.push_back(fmt::to_string(fmt::join(words, " ")));
        }
        return lines;
    }

    // `place` is like "gen/GEN:3".
    void expect_refusal(const TaskFiles& task, const TaskFiles& changes, const std::string& place,
                        const std::string& words) {
        const Diagnostic refusal = refusal_of([&] { read(changed(task, changes)); });
        EXPECT_THAT(refusal.located_message(), HasSubstr(place + ": "));
        EXPECT_THAT(refusal.message, HasSubstr(words));
        EXPECT_THAT(refusal.hint, Not(IsEmpty())) << words;
    }

private:
    Scratch scratch_;
    int count_ = 0;
};

TEST_F(TaskReading, CmsSubtasksShareTheTestsOfThoseThatTheyDependOn) {
    const Problem problem = read(cms_files);
    EXPECT_THAT(outline(problem), ElementsAre("subtask-1 min 0: 000", "small min 30: 001 002",
                                              "subtask-3 min 70: 001 002 003"));
    EXPECT_EQ(problem.tests.size(), 4);
    EXPECT_EQ(problem.tests[0].name, "sample/000");
    EXPECT_EQ(problem.tests[1].validator_calls.value_or(std::vector<ValidatorCall>()).size(), 2);
    EXPECT_EQ(problem.limits.time, Seconds(1.5));
    EXPECT_EQ(problem.input_file, "input.txt");
    EXPECT_EQ(read(changed(cms_files, {{"task.yaml", cms_limits + "infile:\noutfile: ''\n"}})).input_file,
              "");
    EXPECT_EQ(read(changed(cms_files, {{"task.yaml.orig", cms_limits}})).output_file, "");
}

TEST_F(TaskReading, CmsTakesStatedScoresAndCasesGen) {
    const std::string stated = cms_limits + "n_input: 4\nscore_type: GroupMin\nscore_type_parameters: ";
    EXPECT_THAT(outline(read(changed(cms_files, {{"task.yaml", stated + "[[10, 1], [90, 3]]"}}))),
                ElementsAre("subtask-1 min 10: 000", "small min 90: 001 002 003"));
    EXPECT_THAT(
        outline(read(changed(cms_files, {{"task.yaml", stated + "[[10, '000|001'], [90, '00[1-3]']]"}}))),
        ElementsAre("subtask-1 min 10: 000 001", "small min 90: 001 002 003"));
    EXPECT_THAT(outline(read(changed(cms_files, {{"gen/GEN", "1\n2\n"}}))),
                ElementsAre("tests sum 100: 000 001"));
    const Problem problem = read(
        changed(cms_files, {{"gen/cases.gen",
                             ": GEN default gen/generatore.py N s\n: VAL default gen/valida.py $N $ST_NAME\n"
                             ": SUBTASK 40 a\n5 'x y'\n: SUBTASK 60 b\n: STDEP *\n: RUN default 6\n"}}));
    EXPECT_THAT(outline(problem), ElementsAre("a min 40: 000", "b min 60: 000 001"));
    EXPECT_THAT(problem.tests[0].generator.value_or(GeneratorCall{}).arguments, ElementsAre("5", "x y"));
    EXPECT_THAT(problem.tests[1].validator_calls.value_or(std::vector<ValidatorCall>()).at(0).arguments,
                ElementsAre("6", "b"));
}

TEST_F(TaskReading, TeamsNeverGetTheFilesThatCarryAGradersPasswords) {
    const auto shares_a_judged_file = [](const Problem& problem) {
        return std::ranges::any_of(problem.tests, [&](const TestCase& test) {
            const Disclosure shared = disclosure_of(problem, test);
            return shared.input.is_judged_file || shared.answer.is_judged_file || shared.full_feedback;
        });
    };
    EXPECT_FALSE(shares_a_judged_file(read(tps_files)));
    EXPECT_FALSE(shares_a_judged_file(
        read(changed(cms_files, {{"sol/grader.cpp", "\n"}, {"testo/output0.txt", "3\n"}}))));
    EXPECT_FALSE(shares_a_judged_file(read(hydro_files)));
    EXPECT_FALSE(shares_a_judged_file(read(dmoj_files)));
    EXPECT_TRUE(shares_a_judged_file(read(cms_files)));
    const Problem problem =
        read(with_task_tests(changed(tps_files, {{"public/files", "list\n"}}), "public/examples/01"));
    EXPECT_FALSE(shares_a_judged_file(problem));
    EXPECT_EQ(disclosure_of(problem, problem.tests[0]).input.shown,
              problem.directory / "public/examples/01.in");
    EXPECT_THAT(attachments_of(problem),
                ElementsAre(testing::Key("examples/01.in"), testing::Key("examples/01.out")));
}

TEST_F(TaskReading, TpsTestsComeFromGenDataUnlessTheyAreWrittenOut) {
    const Problem problem = read(tps_files);
    EXPECT_THAT(outline(problem), ElementsAre("samples min 0: 0-01", "full min 100: 0-01 big-01 1-01"));
    EXPECT_EQ(read_file(problem.tests[0].input), "password\n1 2\n");
    EXPECT_THAT(problem.languages, ElementsAre("cpp"));
    EXPECT_THAT(
        outline(read(with_task_tests(changed(tps_files, {{"tests/mapping", "samples a\nfull b\nfull a\n"}}),
                                     "tests/a tests/b"))),
        ElementsAre("samples min 0: a", "full min 100: a b"));
}

TEST_F(TaskReading, ATpsManagerIsFollowedByTheCheckerIfTheTasksOwnScriptsRunIt) {
    const auto checkers_with = [&](const std::string& script) {
        return read(changed(tps_files, {{"problem.json", replace_all(tps_settings, "Batch", "Communication")},
                                        {"grader/manager.cpp", "\n"},
                                        {"checker/checker.cpp", "\n"},
                                        {"scripts/internal/invoke_test.sh", "\n"},
                                        {"scripts/internal/problem_data.sh", script}}))
            .output_validators.size();
    };
    EXPECT_EQ(checkers_with("HAS_GRADER=true\n"), 1);
    EXPECT_EQ(checkers_with("HAS_CHECKER=false\n"), 0);
}

TEST_F(TaskReading, ATpsSolutionTalksOnItsStreamsIfTheSettingsOrTheScriptSaySo) {
    const auto opens_fifos = [&](const std::string& setting, const std::string& script) {
        const std::string settings =
            "{" + setting + replace_all(tps_settings.substr(1), "Batch", "Communication");
        return read(changed(tps_files, {{"problem.json", settings},
                                        {"grader/manager.cpp", "\n"},
                                        {"scripts/templates/run.judge.communication.sh", script}}))
            .manager.value_or(Manager{})
            .solution_opens_fifos;
    };
    const std::string usual =
        R"(bash exec.sh "${pipe_mgr2sol[$i]}" "${pipe_sol2mgr[$i]}" < "${solution_in[$i]}")";
    EXPECT_TRUE(opens_fifos("", usual));
    EXPECT_FALSE(opens_fifos(R"("user_io": "std_io", )", usual));
    EXPECT_FALSE(opens_fifos("", R"(bash exec.sh "$i" < "${pipe_mgr2sol[$i]}" > "${pipe_sol2mgr[$i]}")"));
}

TEST_F(TaskReading, ALoneTpsProcessGetsItsIndexOnlyFromTheNewerScripts) {
    const auto gets_index = [&](const std::string& script) {
        return read(changed(tps_files, {{"problem.json", replace_all(tps_settings, "Batch", "Communication")},
                                        {"grader/manager.cpp", "\n"},
                                        {"scripts/templates/" + script, "\n"}}))
            .manager.value_or(Manager{})
            .solution_gets_index;
    };
    EXPECT_FALSE(gets_index("run.judge.sh"));
    EXPECT_TRUE(gets_index("run.judge.communication.sh"));
}

TEST_F(TaskReading, HydroSharesOutPointsAndHasLimitsByTest) {
    const Problem problem = read(hydro_files);
    EXPECT_THAT(outline(problem), ElementsAre("subtask-2 sum 10: 2=3 3=3 4=4",
                                              "subtask-1 min 40: 2 1 <subtask-2", "subtask-3 max 50: 4_2"));
    EXPECT_EQ(problem.limits.time, Seconds(2));
    EXPECT_EQ(problem.tests[1].time_share, 0.25);
    EXPECT_EQ(problem.tests[2].memory_share, 0.25);
    EXPECT_EQ(problem.name, "Sum");
}

TEST_F(TaskReading, HydroAndDmojFindTestsByTheirNames) {
    EXPECT_THAT(outline(read(with_task_tests({{"config.yml", "time: 1000\n"}}, "a10 a2 a1"))),
                ElementsAre("subtask-1 sum 100: a1=33 a2=33 a10=34"));
    EXPECT_THAT(outline(read(with_task_tests({{"problem.yaml", "title: A\n"}},
                                             "testdata/a1-1 testdata/a2-3 testdata/a2-1"))),
                ElementsAre("subtask-1 min 50: a1-1", "subtask-2 min 50: a2-1 a2-3"));
    const std::string archive = zip_of({{.name = "p.1-1.in"},
                                        {.name = "p.1-1.out"},
                                        {.name = "p.1-2.in"},
                                        {.name = "p.1-2.out"},
                                        {.name = "p.2.in"},
                                        {.name = "p.2.out"}});
    EXPECT_THAT(outline(read({{"init.yml", "archive: d.zip\ntest_cases: {case_points: [7, 3]}\n"},
                              {"d.zip", archive}})),
                ElementsAre("batch-1 min 7: p.1-1 p.1-2", "cases-1 sum 3: p.2"));
    EXPECT_EQ(read(with_task_tests({{"config.yaml", "theme: dark\n"}, {"problem.json", "{}"}}, "1")).format,
              PackageFormat::loose);
}

TEST_F(TaskReading, InDmojAFailedCaseWithoutPointsEndsTheJudging) {
    const Problem problem = read(changed(dmoj_files, {{"judge.yaml", "time_limit: 3\n"}}));
    EXPECT_THAT(outline(problem),
                ElementsAre("cases-1 min 0: 1", "batch-1 min 30: 2 <cases-1",
                            "batch-2 min 60: 2 3 <cases-1 <batch-1", "cases-2 sum 10: 4=9 5=1 <cases-1"));
    EXPECT_EQ(problem.limits.time, Seconds(3));
    EXPECT_TRUE(problem.assumed.memory_limit);
}

TEST_F(TaskReading, FilesAsEditorsSaveThemGiveTheSameTask) {
    for (const auto& [task, names] :
         {std::pair{&cms_files, "task.yaml gen/GEN"},
          {&tps_files, "problem.json subtasks.json solutions.json gen/data gen/input.header"},
          {&hydro_files, "testdata/config.yaml"},
          {&dmoj_files, "init.yml"}}) {
        const std::string digest = package::digest_of(read(*task));
        for (const std::string& name : split(names, " ")) {
            for (const auto& [way, bytes] : ways_to_save(task->at(name))) {
                EXPECT_EQ(package::digest_of(read(changed(*task, {{name, bytes}}))), digest)
                    << name << " " << way;
            }
        }
    }
}

TEST_F(TaskReading, MistakesAreToldWithTheirFileAndLine) {
    expect_refusal(cms_files, {{"task.yaml", cms_limits + "outfil: a\n"}}, "task.yaml:5",
                   "unknown key \"outfil\"");
    expect_refusal(cms_files, {{"task.yaml", cms_limits + "n_input: 9\n"}}, "task.yaml:5",
                   "gen/GEN lists 4 tests");
    expect_refusal(cms_files, {{"testo/input0.txt", "remove"}}, "gen/GEN:2", "no file testo/input0.txt");
    expect_refusal(cms_files, {{"gen/GEN", "#COPY: ../secret\n"}}, "gen/GEN:1", "not a path within the task");
    expect_refusal(cms_files,
                   {{"gen/GEN", "#ST: 1\n#STNAME: a\n#STDEP: b\n1\n#ST: 1\n#STNAME: b\n#STDEP: a\n2\n"}},
                   "gen/GEN:7", "cycle: a needs b needs a");
    expect_refusal(tps_files, {{"subtasks.json", "remove"}}, "subtasks.json", "missing");
    expect_refusal(tps_files, {{"gen/g.cpp", "remove"}}, "gen/data:4", "no program g");
    expect_refusal(tps_files, {{"tests/mapping", "\nfull a\n"}}, "tests/mapping:2", "no file tests/a.in");
    expect_refusal(tps_files, {{"gen/data", "@subtask samples\n@include full\n"}}, "gen/data:2", "\"full\"");
    expect_refusal(hydro_files, {{"testdata/3.out", "remove"}}, "config.yaml:5", "no file 3.out");
    expect_refusal(hydro_files,
                   {{"testdata/config.yaml",
                     replace_all(hydro_files.at("testdata/config.yaml"), "id: 2,", "id: 2, if: [1],")}},
                   "config.yaml:5", "cycle");
    expect_refusal(hydro_files, {{"testdata/config.yaml", "\ntime: soon\n"}}, "config.yaml:2",
                   "not a usable limit");
    expect_refusal(dmoj_files, {{"init.yml", replace_all(dmoj_files.at("init.yml"), "[1]", "[2]")}},
                   "init.yml:4", "does not come before");
    expect_refusal(dmoj_files, {{"4.in", "remove"}}, "init.yml:5", "no file 4.in");
    const Problem lenient = read(changed(cms_files, {{"task.yaml", cms_limits + "favourite_colour: red\n"}}));
    EXPECT_THAT(lenient.remarks.at(0).located_message(),
                EndsWith("task.yaml:5: unknown key \"favourite_colour\" has no effect"));
}

TEST_F(TaskReading, BinariesAndWhatCannotBeSupportedAreRefusedByName) {
    const std::string binary = "\177ELF";
    expect_refusal(cms_files, {{"check/checker", binary}}, "check/checker", "binaries are never run");
    expect_refusal(cms_files, {{"cor/manager", binary}}, "cor/manager", "binaries are never run");
    expect_refusal(tps_files, {{"checker/checker.cpp", "remove"}, {"checker/checker.exe", binary}},
                   "checker.exe", "binaries are never run");
    EXPECT_EQ(read(changed(cms_files, {{"check/checker", binary}, {"check/checker.cpp", "\n"}}))
                  .checker_place()
                  .filename(),
              "checker.cpp");
    expect_refusal(cms_files, {{"task.yaml", cms_limits + "score_type: GroupThreshold\n"}}, "task.yaml:5",
                   "GroupThreshold is not supported");
    const auto scored_by = [](const std::string& type) {
        return TaskFiles{{"problem.json", R"({"score_type": ")" + type + "\", " + tps_settings.substr(1)}};
    };
    EXPECT_THAT(read(changed(tps_files, scored_by("GroupMin"))).remarks, IsEmpty());
    expect_refusal(tps_files, scored_by("Sum"), "problem.json:1", "Sum is not supported");
    expect_refusal(cms_files, {{"task.yaml", "\n"}}, "task.yaml", "is empty");
    expect_refusal(cms_files, {{"check/controller.cpp", "\n"}}, "controller.cpp", "not supported");
    expect_refusal(hydro_files, {{"testdata/config.yaml", "type: objective\n"}}, "config.yaml:1",
                   "\"objective\" is not supported");
    expect_refusal(hydro_files,
                   {{"testdata/config.yaml", "checker_type: testlib\nchecker: c.cc\n"},
                    {"testdata/c.cc", "#include \"testlib.h\"\n"}},
                   "config.yaml:2", "needs testlib.h");
    expect_refusal(dmoj_files, {{"init.yml", "checker: checker.py\n" + dmoj_files.at("init.yml")}},
                   "init.yml:1", "checker.py, a Python module");
    expect_refusal(dmoj_files, {{"init.yml", "custom_judge: grader.py\n"}}, "init.yml:1",
                   "grader.py, a Python module");
}

}  // namespace
}  // namespace judge::test
