#include "tests/fuzz/targets.hpp"

#include <sstream>

#include "checkers/check.hpp"
#include "judge/audit/source/table_sites.hpp"
#include "judge/audit/unseen_work.hpp"
#include "judge/authoring/explain/crash/sanitizer_report.hpp"
#include "judge/authoring/explain/crash/traceback.hpp"
#include "judge/authoring/explain/difference.hpp"
#include "judge/authoring/mutate/mutator.hpp"
#include "judge/base/files/temporary_directory.hpp"
#include "judge/base/text/encoding.hpp"
#include "judge/base/text/text.hpp"
#include "judge/contest/import/feed_file.hpp"
#include "judge/contest/import/roster.hpp"
#include "judge/contest/rules/standings.hpp"
#include "judge/contest/time_parsing.hpp"
#include "judge/grading/check/validator_protocol.hpp"
#include "judge/package/archive/archive.hpp"
#include "judge/package/archive/file_bundle.hpp"
#include "judge/package/reader.hpp"
#include "judge/package/solutions/glob.hpp"
#include "judge/package/solutions/submissions.hpp"
#include "judge/package/write/markdown_latex.hpp"
#include "judge/toolchain/language.hpp"
#include "judge/toolchain/source/java_source.hpp"
#include "judge/web/http/form.hpp"
#include "judge/web/http/request_reader.hpp"
#include "tests/support/test_machine.hpp"
#include "tests/support/zip.hpp"

namespace judge::test {
namespace {

TemporaryDirectory fuzzing_directory() {
    return {fs::temp_directory_path(), "judge-fuzz-"};
}

// One file of a package that is otherwise sound.
FuzzTarget package_file(std::string name, const std::string& file, std::string seed,
                        const std::string& manifest = "problem_format_version: 2025-09\ntype: scoring\n") {
    const auto parse = [=](const std::string& bytes) {
        const TemporaryDirectory directory = fuzzing_directory();
        std::map<std::string, std::string> files{{"data/secret/g/1.in", ""},
                                                 {"data/secret/g/1.ans", ""},
                                                 {"submissions/accepted/a.cpp", ""},
                                                 {"generators/g.cpp", ""}};
        if (file != "problem.xml") {
            files["problem.yaml"] = manifest;
        }
        if (file.ends_with(".sha256")) {
            files["generators/plan.yaml"] = "answers: accepted/a.cpp";
        }
        files[file] = bytes;
        for (const auto& [path, content] : files) {
            write_file(directory.path() / path, content);
        }
        package::read_submissions(package::read_package(directory.path()));
    };
    return {.name = std::move(name), .seed = std::move(seed), .parse = parse};
}

// One file of an olympiad task, with the others that tell its format.
FuzzTarget task_file_target(std::string name, const std::string& file, std::string seed,
                            const std::map<std::string, std::string>& others = {}) {
    const auto parse = [=](const std::string& bytes) {
        const TemporaryDirectory directory = fuzzing_directory();
        std::map<std::string, std::string> files{{"1.in", ""},
                                                 {"1.out", ""},
                                                 {"gen/generator.c", ""},
                                                 {"sol/solution.c", ""},
                                                 {"solution/a.c", ""}};
        files.insert(others.begin(), others.end());
        files[file] = bytes;
        for (const auto& [path, content] : files) {
            write_file(directory.path() / path, content);
        }
        package::read_package(directory.path());
    };
    return {.name = std::move(name), .seed = std::move(seed), .parse = parse};
}

constexpr const char* cms_seed = "time_limit: 1\nmemory_limit: 9\n";

constexpr const char* feed_seed = R"({"type":"contest","data":{"duration":"5:00:00","penalty_time":20}}
{"type":"problems","data":[{"id":"p","ordinal":1}]}
{"type":"teams","id":"t","data":{"id":"t","group_ids":["g"]}}
{"type":"submissions","data":{"id":1,"team_id":"t","problem_id":"p","contest_time":"0:01:02.5"}}
{"type":"judgements","data":{"id":"j","submission_id":"1","judgement_type_id":"AC"}}
)";

void rank_feed(const std::string& bytes) {
    std::istringstream lines(bytes);
    const contest::RecordedContest recorded = contest::read_feed(lines, "feed");
    contest::standings_of({recorded.state, {}, recorded.last_moment});
}

constexpr const char* request_seed =
    "POST /a?b=%41+c&d HTTP/1.1\r\nContent-Type: multipart/form-data; boundary=\"x\"\r\nTransfer-Encoding: "
    "chunked\r\n\r\n"
    "3e\r\n--x\r\nContent-Disposition: f; name=a; filename=\"b\"\r\n\r\nhi\r\n--x--\r\n0\r\n\r\n";

void read_request(std::string bytes) {
    web::RequestReader reader(fs::temp_directory_path(), {});
    while (reader.read(bytes) == web::RequestReader::Wish::admission) {
        reader.admit(kibibytes(1));
    }
    web::url_fields(reader.request().query);
    web::multipart_fields(reader.request().body, reader.request().header("content-type"));
}

void unpack(const std::string& bytes) {
    const TemporaryDirectory directory = fuzzing_directory();
    write_file(directory.path() / "a.zip", bytes);
    fs::create_directory(directory.path() / "into");
    package::unpack_archive(directory.path() / "a.zip", directory.path() / "into",
                            {.size = mebibytes(1), .entries = 99});
}

void read_table(const std::string& bytes) {
    const TemporaryDirectory directory = fuzzing_directory();
    write_file(directory.path() / "languages.yaml", bytes);
    std::vector<toolchain::Language> table;
    toolchain::read_languages(directory.path() / "languages.yaml", table);
}

void compare_halves(const std::string& bytes) {
    const std::vector<std::string> tolerance{"float_tolerance", "1e-6"};
    for (const std::string& name : checkers::names()) {
        const checkers::Result result =
            checkers::check(name, memory_file(bytes.substr(0, bytes.size() / 2)).get(),
                            memory_file(bytes.substr(bytes.size() / 2)).get(),
                            std::span(tolerance).first(name == "tokens" ? 2 : 0));
        if (!is_utf8(result.message)) {
            throw std::logic_error("a checker's message is not UTF-8");
        }
    }
}

void match_glob(const std::string& bytes) {
    if (!package::glob_error(bytes)) {
        package::glob_matches(bytes, "secret/big/aaaaaaaaaaaaaaaaaaaaaaaa-01");
    }
}

void decode(const std::string& bytes) {
    if (!is_utf8(printable(plain_text(bytes)))) {
        throw std::logic_error("printable text is not UTF-8");
    }
}

void plant_in(const std::string& bytes) {
    const std::vector<audit::Wide> answers{352, 92, 40};
    for (const auto comments : {audit::CommentStyle::slashes, audit::CommentStyle::hash}) {
        for (const audit::TableGuess& guess : audit::guess_tables(bytes, comments, answers)) {
            if (audit::with_values(bytes, guess, std::vector<audit::Wide>{400, 95, 50}) == bytes) {
                throw std::logic_error("planting changed nothing");
            }
        }
    }
}

// The same bytes are the source, and what it wrote.
void read_last_words(const std::string& bytes) {
    const Program program = program_of(bytes);
    authoring::SanitizerReport report(bytes, program);
    report.survived.push_back(report.fatal.value_or(authoring::Fault{}));
    report.survived.push_back(authoring::read_traceback(bytes, program).value_or(authoring::Fault{}));
    for (const authoring::Fault& fault : report.survived) {
        if (!is_utf8(fault.message)) {
            throw std::logic_error("a fault's message is not UTF-8");
        }
    }
    authoring::slight_difference(bytes.substr(0, bytes.size() / 2), bytes.substr(bytes.size() / 2));
}

constexpr const char* last_words_seed = R"(x = q[n] * (2 + y);
submission.cpp:1:8: runtime error: index 9 out of bounds for type 'int [9]'
submission.cpp:1:10: runtime error: signed integer overflow: 9 * 2 cannot be represented in type 'int'
==2==ERROR: AddressSanitizer: heap-buffer-overflow on address 0x1
    #0 0x2 in f(int) /box/submission.cpp:1
0x1 is located 0 bytes to the right of 8-byte region
Traceback (most recent call last):
  File "submission.cpp", line 1
E: e
)";

constexpr const char* polygon_seed = R"(<problem><judging><testset name="tests"><time-limit>1000</time-limit>
<memory-limit>9999999</memory-limit><input-path-pattern>t/%02d</input-path-pattern><answer-path-pattern>t/%d.a</answer-path-pattern>
<tests><test method="generated" cmd='g "a b"' group="1" points="5"/></tests><groups><group name="1" points-policy="each-test"/></groups>
</testset></judging><files><executables><executable><source path="generators/g.cpp"/></executable></executables></files>
<assets><checker><source path="generators/g.cpp"/></checker><solutions><solution tag="main"><source path="generators/g.cpp"/>
</solution></solutions></assets></problem>)";

}  // namespace

const std::vector<FuzzTarget>& fuzz_targets() {
    static const std::vector<FuzzTarget> targets{
        package_file("problem", "problem.yaml",
                     "type: scoring\nname: {en: A}\nlimits: {memory: 9, time_multiplier: 2}\nconstants: {n: "
                     "{value: 1}}\n"),
        package_file("judge", "judge.yaml",
                     "format: 1\nchecker: exact\nhints: [a, {text: b, after_attempt: true}]\n"
                     "audits: {lookup_table: {test: secret/g/1, floor: 1000}}\n"),
        package_file("groups", "data/secret/g/test_group.yaml",
                     "max_score: 9\nscore_aggregation: min\nrequire_pass: [sample]\nargs: [a]\n"),
        package_file("legacy-groups", "data/testdata.yaml",
                     "range: -inf 9\ngrader_flags: min ignore_sample\naccept_score: 2\n", "type: scoring"),
        package_file("expectations", "submissions/submissions.yaml",
                     "accepted/*.{c,cpp}:\n  score: [1, 2]\n  secret: {required: [AC]}\n"),
        package_file("plan", "generators/plan.yaml",
                     "answers: accepted/a.cpp\ntests: {secret/2: g.cpp 1}\nstress: ['g.cpp {seed}']\n"),
        package_file("rules", "generators/generators.yaml",
                     "solution: /submissions/accepted/a.cpp\ngenerators: {h: [g.cpp]}\ndata:\n"
                     "  sample: {data: [a: &a {in: x, in.download: {link: in}}, b: {<<: *a, ans: y}]}\n"
                     "  secret: {data: {g: {include: [a], test_group.yaml: {max_score: 100},\n"
                     "    data: [c: {generate: 'h \"{seed:1}\" {count}', count: 1..=3, match: x}]}}}\n"),
        package_file("hashes", "generators/hashes.sha256", std::string(64, 'a') + "  secret/2.in\n"),
        package_file("domjudge", "domjudge-problem.ini", "[a]\nname = \"A\" ; b\ntimelimit='2.5'\n"),
        package_file("polygon", "problem.xml", polygon_seed),
        task_file_target("cms", "task.yaml",
                         std::string(cms_seed) +
                             "infile: a\nscore_type: GroupMin\nscore_type_parameters: [[1, 1], [2, '00.']]\n",
                         {{"gen/GEN", "1\n2\n"}}),
        task_file_target("cms-gen", "gen/GEN",
                         "#ST: 1\n#STNAME: a\n1 # b\n#ST: 2\n#STDEP: a *\n#COPY: 1.in\n",
                         {{"task.yaml", cms_seed}}),
        task_file_target(
            "cms-cases", "gen/cases.gen",
            ": GEN default gen/generator.c N\n: SUBTASK 1.5 a\n'1 2'\n: RUN default 3\n: STDEP *\n",
            {{"task.yaml", cms_seed}}),
        task_file_target("tps", "gen/data",
                         "@testset t\ngenerator 1\n@subtask a\n@include t\ncopy generator.c\n",
                         {{"problem.json",
                           "{name: a, type: OutputOnly, has_checker: false, time_limit: 1, memory_limit: 9}"},
                          {"subtasks.json", "subtasks: {a: {index: 0, score: 1}}"},
                          {"solutions.json", "a.c: {verdict: model_solution}"}}),
        task_file_target("hydro", "config.yaml",
                         "time: 1s\nsubtasks:\n- {id: 2, type: sum, cases: [{input: 1.in, output: 1.out, "
                         "memory: 9m}]}\n- {if: [2], id: 3, score: 5, cases: [{input: 1.in}]}\n"),
        task_file_target(
            "dmoj", "init.yml",
            "checker: {name: floats, args: {precision: 3}}\nin: 1.in\nout: 1.out\ntest_cases:\n- {batched: "
            "[{}]}\n- {points: 0, dependencies: [1], batched: [{}]}\n- {}\n"),
        {.name = "archive",
         .seed = zip_of({{.name = "p/problem.yaml", .content = "a"},
                         {.name = "p/d/l", .content = "../problem.yaml", .is_link = true}}),
         .parse = unpack},
        {.name = "languages",
         .seed = "a: {extensions: [.a], compiler: a, run: [a]}\nb: {like: a, runtime_memory_mib: 3}\n",
         .parse = read_table},
        {.name = "checkers", .seed = "1.50 -2e3\nyes \n1.5 -2000\r\nYES\n", .parse = compare_halves},
        {.name = "glob", .seed = "secret/{big,small}/*a*-0{1,}", .parse = match_glob},
        {.name = "encoding",
         .seed = std::string("\xFF\xFE"
                             "a\0\r\0\n\0\x3D\xD8\x00\xDE",
                             12),
         .parse = decode},
        {.name = "score", .seed = " +1.5e1\n", .parse = grading::parse_score},
        {.name = "java",
         .seed =
             R"(package a; /* b */ public class C { char d = '\''; static void main(String[] e) { "f"; } })",
         .parse = toolchain::outline_of_java},
        {.name = "cpp",
         .seed = "#include <a>\nint f(long n) { /* b */ for (int i = 0; i < 1'0; ++i) n += R\"(c)\"[i] * "
                 "'d'; return n; }",
         .parse = authoring::possible_changes},
        {.name = "literals",
         .seed = R"(#define A {40, 0x5c, -352, '(', L"\\\u0160 040092352", 0x1605c028})",
         .parse = plant_in},
        {.name = "outline",
         .seed = "#define F(a, ...) a##1 __VA_ARGS__\ntemplate <class T> struct S { T v; }; constexpr int "
                 "f() { F(S<int>, 2); }",
         .parse = [](const std::string& bytes) { audit::unseen_work(program_of(bytes), 100); }},
        {.name = "last-words", .seed = last_words_seed, .parse = read_last_words},
        {.name = "roster",
         .seed = "Title;;\r\nUser;Name;School\nt1;\"A \"\"b\"\"\";Z\xE9\n",
         .parse = contest::read_roster},
        {.name = "roster-list",
         .seed = R"([{"id": 1, "name": "\ud83d\ude00", "group_ids": [a]}])",
         .parse = contest::read_roster},
        {.name = "time",
         .seed = "2027-03-01T10:00:00.25+01:00",
         .parse = [](const std::string& bytes) { contest::parse_time(bytes, "it"); }},
        {.name = "feed", .seed = feed_seed, .parse = rank_feed},
        {.name = "request", .seed = request_seed, .parse = read_request},
        {.name = "bundle",
         .seed = zip_of({{.name = "a/b.cpp", .content = "int"}}),
         .parse = [](const std::string& bytes) { package::unzipped(bytes, kibibytes(1)); }},
        {.name = "markdown",
         .seed = "# A\n\n*b* $c$ ![d](e.png)\n\n| f |\n|---|\n| `g` |\n",
         .parse = package::latex_of_markdown}};
    return targets;
}

bool takes(const FuzzTarget& target, const std::string& bytes) {
    try {
        target.parse(bytes);
        return true;
    } catch (const InputError& error) {
        if (error.diagnostic().hint.empty()) {
            throw;
        }
        return false;
    }
}

}  // namespace judge::test
