#include <gmock/gmock.h>

#include "judge/base/environment.hpp"
#include "judge/grading/test_run.hpp"
#include "judge/toolchain/source/source.hpp"
#include "tests/sandbox/harness/language_probes.hpp"
#include "tests/sandbox/harness/probe_runner.hpp"

namespace judge::test {
namespace {

class LanguageBench : public testing::TestWithParam<LanguageProbe> {
protected:
    void SetUp() override {
        if (!toolchain::find_tool(language().compiler)) {
            ASSERT_FALSE(environment_variable("JUDGE_TEST_ALL_LANGUAGES")) << "not installed";
            GTEST_SKIP() << "not installed; scripts/test --all-languages installs it";
        }
        if (Mode::current().slowness() > 1) {
            GTEST_SKIP() << "too slow under emulation";
        }
    }

    static const toolchain::Language& language() { return toolchain::language_named(GetParam().language); }

    toolchain::Build build(const std::string& source) {
        const fs::path file = bench_.scratch.write(GetParam().file, source);
        return bench_.context.compiler.build(toolchain::read_program(file, "", kibibytes(64)), {});
    }

    TestResult grade(const toolchain::Executable& program, const std::string& order) {
        Problem problem;
        problem.limits = {.time = Seconds(order == "spin" ? 0.3 : 10), .memory = mebibytes(128)};
        const TestCase test{.name = order,
                            .input = bench_.scratch.write(order + ".in", order + "\n"),
                            .answer = bench_.scratch / "answer"};
        return grading::run_test({.judge = bench_.context,
                                  .problem = problem,
                                  .program = program,
                                  .limits = grading::run_limits_for(problem.limits)},
                                 {bench_.context, problem}, test);
    }

    void expect_a_slip_to_be_named() {
        const toolchain::Build broken = build(")(\n" + std::string(GetParam().source));
        EXPECT_FALSE(broken.executable);
        EXPECT_THAT(broken.compilation.log, testing::HasSubstr(GetParam().file));
        EXPECT_THAT(broken.compilation.failure, testing::Not(testing::HasSubstr("the compiler failed")));
    }

    ProbeRunner bench_;
};

class EachLanguage : public LanguageBench {};
class SlowCompiler : public LanguageBench {};

TEST_P(EachLanguage, GetsEveryVerdict) {
    const toolchain::Build built = build(GetParam().source);
    if (!built.executable) {
        FAIL() << built.compilation.failure << "\n" << built.compilation.log;
    }
    for (const auto& [order, verdict] : {std::pair{"pass", Verdict::accepted},
                                         {"deep", Verdict::accepted},
                                         {"fill", Verdict::accepted},
                                         {"wrong", Verdict::wrong_answer},
                                         {"spin", Verdict::time_limit_exceeded},
                                         {"hog", Verdict::memory_limit_exceeded},
                                         {"vast", Verdict::memory_limit_exceeded},
                                         {"endless", Verdict::memory_limit_exceeded},
                                         {"abort", Verdict::run_time_error}}) {
        const TestResult result = grade(*built.executable, order);
        EXPECT_EQ(result.verdict, verdict) << order << ": " << result.message;
    }
    if (!language().compiles_slowly) {
        expect_a_slip_to_be_named();
    }
}

// In one mode only, since a failure costs two compilations.
TEST_P(SlowCompiler, NamesASlip) {
    expect_a_slip_to_be_named();
}

std::vector<LanguageProbe> probes_of_slow_compilers() {
    std::vector<LanguageProbe> probes = language_probes();
    std::erase_if(probes, [](const LanguageProbe& probe) {
        return !toolchain::language_named(probe.language).compiles_slowly;
    });
    return probes;
}

std::string language_in(const testing::TestParamInfo<LanguageProbe>& probe) {
    return probe.param.language;
}

INSTANTIATE_TEST_SUITE_P(InEveryMode, EachLanguage, testing::ValuesIn(language_probes()), language_in);
INSTANTIATE_TEST_SUITE_P(Once, SlowCompiler, testing::ValuesIn(probes_of_slow_compilers()), language_in);

}  // namespace
}  // namespace judge::test
