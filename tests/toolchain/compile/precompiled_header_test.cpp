#include "judge/base/text/text.hpp"
#include "tests/support/expectations.hpp"
#include "tests/support/scratch.hpp"
#include "tests/support/test_machine.hpp"
#include "tests/support/watched_runner.hpp"

namespace judge::test {
namespace {

// Compiles `start` and a main function, and says whether GCC took the precompiled header. The sources check
// their own meaning with static_assert.
bool compiles_with_header(const std::string& start, const std::vector<std::string>& defines = {}) {
    TestMachine machine;
    WatchedRunner runner(machine.pool, [&](sandbox::RunRequest request, const std::stop_token& stop) {
        request.command.emplace_back("-H");  // lists each header, and a precompiled one after a "!"
        return machine.pool.run(request, stop);
    });
    toolchain::Compiler compiler(runner, machine.cache, machine.progress, {});
    Program program = program_of(start + "\nsigned main() {}\n");
    program.defines = defines;
    const Compilation compilation = compiler.build(program, {}).compilation;
    EXPECT_TRUE(compilation.ok) << compilation.failure;
    return compilation.log.starts_with("! ") && contains(lines_of(compilation.log).front(), "stdc++.h.gch");
}

TEST(PrecompiledHeader, IsUsedByATypicalSolution) {
    EXPECT_TRUE(
        compiles_with_header("// mine\n#include <bits/stdc++.h>\n#define int long long\n"
                             "static_assert(sizeof(std::vector<int>::value_type) == 8);"));
}

TEST(PrecompiledHeader, ServesWithADefineOfTheUsersOwn) {
    EXPECT_TRUE(compiles_with_header("#include <bits/stdc++.h>\nstatic_assert(LOCAL);", {"LOCAL"}));
}

TEST(PrecompiledHeader, MayBeIncludedTwice) {
    EXPECT_TRUE(
        compiles_with_header("#include <bits/stdc++.h>\n#include <bits/stdc++.h>\nstd::vector<int> v;"));
}

TEST(PrecompiledHeader, GivesWayToTheDebugMode) {
    EXPECT_FALSE(
        compiles_with_header("#define _GLIBCXX_DEBUG\n#include <bits/stdc++.h>\n"
                             "static_assert(std::is_same_v<std::vector<int>, std::__debug::vector<int>>);"));
}

TEST(PrecompiledHeader, GivesWayToALeadingPragma) {
    EXPECT_FALSE(compiles_with_header(
        "#pragma GCC optimize(\"Ofast\")\n#include <bits/stdc++.h>\nstd::vector<int> v;"));
}

TEST(PrecompiledHeader, IsPutOffUntilASecondCommandWantsIt) {
    const Scratch scratch;
    TestMachine machine(scratch / "cache");
    const auto precompiles = [&](const std::vector<std::string>& comments) {
        bool was_tried = false;
        WatchedRunner runner(machine.pool, [&](sandbox::RunRequest request, const std::stop_token& stop) {
            if (std::ranges::count(request.command, "c++-header") > 0) {
                was_tried = true;
                request.command = {"/bin/false"};  // it would take seconds
            }
            return machine.pool.run(request, stop);
        });
        toolchain::Compiler compiler(runner, machine.cache, machine.progress, {});
        compiler.put_off_shortcuts();
        for (const std::string& comment : comments) {
            EXPECT_TRUE(
                compiler.build(program_of("int main() {} // bits/stdc++.h " + comment), {}).executable);
        }
        return was_tried;
    };
    EXPECT_FALSE(precompiles({"one", "two"}));
    EXPECT_TRUE(precompiles({"three"}));
}

}  // namespace
}  // namespace judge::test
