#include "judge/toolchain/compile/shortcuts/prebuilt_library.hpp"

#include "judge/toolchain/compile/tool_run.hpp"
#include "tests/support/expectations.hpp"
#include "tests/support/scratch.hpp"
#include "tests/support/test_machine.hpp"

namespace judge::test {
namespace {

TEST(PrebuiltLibrary, IsMadeOnceAndNoCompilationChangesIt) {
    const Scratch scratch;
    TestMachine machine(scratch / "cache");
    toolchain::Language language = toolchain::language_named(toolchain::script_language);
    language.prebuild = {"sh", "-c", "mkdir -p .library/a && od -N8 /dev/urandom >.library/a/part"};
    const toolchain::Installation installed =
        toolchain::find_installation(language, machine.pool, machine.cache, {});
    const auto log_of = [&](const std::string& script) {
        const toolchain::PrebuiltLibrary library(language, installed, machine.pool, machine.cache,
                                                 machine.progress, {});
        return toolchain::ToolRun(machine.pool, machine.cache.scratch(),
                                  {.command = {"/bin/sh", "-c", "cd .library/a; " + script},
                                   .directory = {},
                                   .limits = toolchain::tool_limits(Seconds(10), mebibytes(64), mebibytes(1)),
                                   .runtime = installed.compilers_runtime},
                                  [&](const fs::path& directory) { library.offer_in(directory); }, {})
            .log();
    };
    const std::string made = log_of("cat *");
    EXPECT_THAT(made, StartsWith("0000000 "));
    EXPECT_EQ(
        log_of(
            "{ chmod +w part; echo bad >>part; rm -f part; } 2>/dev/null; echo a >part; echo b >new; cat *"),
        "b\na\n");
    EXPECT_EQ(log_of("cat *"), made);
}

}  // namespace
}  // namespace judge::test
