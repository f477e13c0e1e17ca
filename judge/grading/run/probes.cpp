#include "judge/grading/run/probes.hpp"

#include "judge/grading/run/execution.hpp"
#include "judge/toolchain/source/source.hpp"

namespace judge::grading {
namespace {

constexpr const char* timing_source = R"(
unsigned table[1 << 18];
int main() {
    unsigned state = 1;
    for (int i = 0; i < 40000000; ++i) table[(state = state * 1664525 + 1013904223) >> 14] += i;
    return table[0] == 1;
})";

struct ProbeRun {
    std::string failure;
    Seconds cpu_time{};
};

ProbeRun run_probe(JudgeContext& context, const toolchain::Language& language, const std::string& source) {
    const toolchain::Build build =
        context.compiler.build({.name = "a test program",
                                .language = language.id,
                                .files = {{toolchain::lone_file_name(language, source), source}}},
                               {});
    if (!build.executable) {
        return {.failure = build.compilation.failure};
    }
    const sandbox::RunLimits limits{.cpu_time = Seconds(20), .wall_time = Seconds(40)};
    const sandbox::RunResult run = execute(context, *build.executable, {}, limits, false, context.stop);
    return {.failure = run.succeeded() ? "" : "a test program " + describe_failure(run, limits),
            .cpu_time = run.cpu_time};
}

}  // namespace

std::string try_language(JudgeContext& context, const toolchain::Language& language) {
    return run_probe(context, language, language.example).failure;
}

Seconds time_fixed_work(JudgeContext& context) {
    const ProbeRun run = run_probe(context, toolchain::language_named("cpp"), timing_source);
    if (!run.failure.empty()) {
        throw std::runtime_error(run.failure);
    }
    return run.cpu_time;
}

}  // namespace judge::grading
