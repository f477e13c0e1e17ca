#include <rapidcheck.h>

#include <fmt/format.h>

#include "judge/base/text/text.hpp"
#include "judge/package/digest.hpp"
#include "judge/package/icpc/rules/command.hpp"
#include "judge/package/reader.hpp"
#include "tests/support/expectations.hpp"
#include "tests/support/saved_text.hpp"
#include "tests/support/scratch.hpp"

namespace judge::test {
namespace {

// A package with a generator, a solution and a case to copy, but no data.
class GeneratorsYaml : public testing::Test {
protected:
    GeneratorsYaml() {
        scratch.write("p/problem.yaml", "problem_format_version: 2025-09\nconstants: {most: 9}\n");
        scratch.write("p/generators/g.c", "");
        scratch.write("p/generators/manual/a.in", "copied\n");
        scratch.write("p/generators/manual/a.ans", "its answer\n");
        scratch.write("p/submissions/accepted/a.c", "");
    }

    Problem read(const std::string& rules) const {
        scratch.write("p/generators/generators.yaml", rules);
        return package::read_package(scratch / "p");
    }

    Problem read_secret(const std::string& data) const {
        return read("data:\n  secret:\n    data:\n" + data);
    }

    static Words names_in(const Problem& problem) {
        Words names;
        std::ranges::transform(problem.tests, std::back_inserter(names), &TestCase::name);
        return names;
    }

    static GeneratorCall call_of(const TestCase& test) { return test.generator.value_or(GeneratorCall{}); }

    Scratch scratch;
};

TEST_F(GeneratorsYaml, TestsAreNumberedThroughTheFileAndFoldersWithinTheirs) {
    const std::string rules = R"(data:
  secret:
    data:
      - small:
          data:
            - ~: g.c 1
            - many: {generate: 'g.c {count}', count: 8..=12}
      - large:
          include: [small, first]
          data:
            - primes: {generate: 'g.c {count}', count: [2, 11]}
      - '': {data: {named: g.c 2}}
  sample:
    data:
      - first: {in: a}
      - '': {in: b}
)";
    const Words expected = split(
        "sample/01-first sample/02 secret/1-small/03 secret/1-small/04-many-08 secret/1-small/05-many-09 "
        "secret/1-small/06-many-10 secret/1-small/07-many-11 secret/1-small/08-many-12 "
        "secret/2-large/01-first "
        "secret/2-large/03 secret/2-large/04-many-08 secret/2-large/05-many-09 secret/2-large/06-many-10 "
        "secret/2-large/07-many-11 secret/2-large/08-many-12 secret/2-large/09-primes-2 "
        "secret/2-large/10-primes-11 secret/3/named",
        " ");
    for (const auto& [way, saved] : ways_to_save(rules)) {
        const Problem problem = read(saved);
        ASSERT_EQ(names_in(problem), expected) << way;
        EXPECT_EQ(read_file(problem.tests.at(8).input), "a\n") << way;
        EXPECT_THAT(call_of(problem.tests.at(11)).arguments, ElementsAre("9")) << way;
    }
}

// The seeds are int(sha512(salt + count's suffix + command).hexdigest(), 16) % 2**31, in Python.
TEST_F(GeneratorsYaml, SeedsAreThoseOfBapctools) {
    const Problem problem = read_secret(R"(
      a: ' g.c {seed} '
      b: {random_salt: pepper, data: {c: {generate: 'g.c {seed:2} {count}', count: [1, 3], retries: 4}}}
      d: {generate: 'g.c  {seed}', count: [-1]}
)");
    std::vector<std::uint32_t> seeds;
    seeds.reserve(problem.tests.size());
    for (const TestCase& test : problem.tests) {
        seeds.push_back(call_of(test).seed.value_or(0));
    }
    EXPECT_THAT(seeds, ElementsAre(54757020, 1846341096, 1638713376, 1231713200));
    EXPECT_THAT(call_of(problem.tests.at(2)).arguments, ElementsAre("{seed}", "3"));
    EXPECT_EQ(call_of(problem.tests.at(2)).attempts, 4);
}

TEST_F(GeneratorsYaml, ARuleGivesFilesAndSettingsAndConstantsStayOutOfItsText) {
    const Problem problem = read(R"(data:
  sample:
    data:
      1: {copy: manual/a, in.statement: shown, in.download: {link: in.statement}}
  secret:
    test_group.yaml: {input_validator_args: ['{{most}}']}
    data:
      1: &first {in: '{{most}}', yaml: {hint: small}}
      2: {<<: *first, in: other, ans: ''}
      3: g.c {{most}} {name}.in 'a b'
)");
    const std::vector<TestCase>& tests = problem.tests;
    EXPECT_EQ(read_file(tests.at(0).answer), "its answer\n");
    EXPECT_EQ(read_file(tests.at(0).stand_ins.input_download), "shown\n");
    EXPECT_EQ(read_file(tests.at(1).input), "{{most}}\n");
    EXPECT_THAT(tests.at(1).validator_arguments.at(""), ElementsAre("9"));
    EXPECT_EQ(read_file(tests.at(2).input) + read_file(tests.at(2).answer) + tests.at(2).hint,
              "other\nsmall");
    EXPECT_THAT(call_of(tests.at(3)).arguments, ElementsAre("9", "testcase.in", "a b"));
}

TEST_F(GeneratorsYaml, TheKeysOfEarlierVersionsAreRead) {
    scratch.write("p/problem.yaml", "name: old");
    scratch.write("p/data/sample/1.in", "");
    scratch.write("p/data/secret/3-n-0.in", "");
    const Problem problem = read(R"(gitignore_generated: true
data:
  sample: {type: directory, solution: , data: {'1': }}
  invalid_inputs: {data: {bad: {in: x}}}
  secret:
    testdata.yaml: {output_validator_flags: case_sensitive}
    data: [a: manual/a.in, b: g.c "x y", n: {generate: g.c, count: 2}]
)");
    EXPECT_THAT(names_in(problem),
                ElementsAre("sample/1", "secret/1-a", "secret/2-b", "secret/3-n-0", "secret/4-n-2"));
    EXPECT_THAT(call_of(problem.tests.at(2)).arguments, ElementsAre("\"x", "y\""));
    EXPECT_THAT(problem.tests.at(2).checker_arguments, ElementsAre("case_sensitive"));
    EXPECT_THAT(problem.remarks, IsEmpty());
}

TEST_F(GeneratorsYaml, AMistakeIsRefusedAtItsLine) {
    for (const auto& [rule, message] :
         std::map<std::string, std::string>{{"b: gone.c 1", "no \"gone.c\""},
                                            {"b: ../../p.c", "no \"../../p.c\""},
                                            {"b: {copy: manual/gone}", "no \"manual/gone.in\""},
                                            {"b: {generate: g.c, retry: 2}", "unknown key"},
                                            {"b: {dta: {}}", "unknown key"},
                                            {"b: g.c {seed} {seed:1}", "more than once"},
                                            {"b: g.c {count}", "no count"},
                                            {"b: g.c it's", "quote open"},
                                            {"b: {generate: g.c, count: 101}", "too many"},
                                            {"b: {generate: g.c, count: 1..=999999999999}", "too many"},
                                            {"b: {generate: g.c, count: 3..=2}", "no test"},
                                            {"b: {generate: g.c, count: [1, 1]}", "twice"},
                                            {"b: {generate: g.c, solution: a.c}", "must start with /"},
                                            {"b: {include: [b]}", "no earlier"},
                                            {"b: {include: [a], data: {a: g.c 2}}", "two tests"},
                                            {"b: {data: [{x: g.c, y: g.c}]}", "one name"},
                                            {"b: {in: x, in.download: {link: ans}}", "cannot be a link"},
                                            {"b/../c: g.c", "cannot be the name"},
                                            {"b:", "has no input"}}) {
        const Diagnostic refusal =
            refusal_of([&, &line = rule] { read_secret("      a: g.c\n      " + line); });
        EXPECT_THAT(refusal.located_message(), HasSubstr("generators.yaml:5: ")) << rule;
        EXPECT_THAT(refusal.message, HasSubstr(message)) << rule;
        EXPECT_NE(refusal.hint, "") << rule;
    }
    EXPECT_THAT(refusal_of([&] { read("solutoin: x"); }).hint, HasSubstr("solution"));
}

TEST_F(GeneratorsYaml, IncludesCannotMultiplyWithoutBound) {
    std::string rules = "      - all:\n          data:\n";
    for (int line = 0; line < 10; ++line) {
        rules += "            - '': {generate: g.c, count: 100}\n";
    }
    for (int line = 0; line < 1000; ++line) {
        rules += "      - '': {include: [all]}\n";
    }
    EXPECT_THAT(refusal_of([&] { read_secret(rules); }).message, HasSubstr("more than 20000 tests"));
}

TEST_F(GeneratorsYaml, CommittedTestsAreJudgedEvenIfTheFileIsBroken) {
    scratch.write("p/data/secret/stress-1.in", "");
    EXPECT_EQ(refusal_of([&] { read_secret("      a: gone.c"); }).line, 4);
    fs::remove(scratch / "p/data/secret/stress-1.in");
    scratch.write("p/data/secret/a.in", "mine\n");
    scratch.write("p/data/secret/a.ans", "");
    EXPECT_EQ(read_file(read_secret("      a: {in: other}").tests.at(0).input), "mine\n");
    const Problem problem = read_secret("      a: gone.c");
    EXPECT_THAT(names_in(problem), ElementsAre("secret/a"));
    EXPECT_EQ(problem.remarks.at(0).code, "generators-not-run");
}

TEST_F(GeneratorsYaml, TheDigestFollowsWhatMakesTheTests) {
    fs::create_symlink("nowhere", scratch / "p/generators/unused.h");
    std::set<std::string> digests;
    for (const char* file : {"p/notes.txt", "p/generators/g.c", "p/submissions/accepted/a.c"}) {
        scratch.write(file, "// edited");
        EXPECT_TRUE(digests.insert(package::digest_of(read_secret("      a: g.c 1"))).second) << file;
    }
    EXPECT_FALSE(digests.contains(package::digest_of(read_secret("      a: g.c 2"))));
}

TEST(RuleCommand, QuotedWordsComeBackAsTheyWere) {
    EXPECT_TRUE(rc::check([] {
        const auto words = *rc::gen::container<Words>(
            rc::gen::container<std::string>(rc::gen::elementOf(std::string("a '\"\\\n#$"))));
        std::string in_single;
        std::string in_double;
        for (const std::string& word : words) {
            in_single += fmt::format(" '{}'", replace_all(word, "'", R"('\'')"));
            in_double += fmt::format("\"{}\"\t", replace_all(replace_all(word, "\\", "\\\\"), "\"", "\\\""));
        }
        RC_ASSERT(package::shell_words(in_single) == words);
        RC_ASSERT(package::shell_words(in_double) == words);
    }));
}

}  // namespace
}  // namespace judge::test
