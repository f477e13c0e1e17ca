#include "judge/base/text/text.hpp"
#include "tests/support/expectations.hpp"
#include "tests/support/scratch.hpp"
#include "tests/support/test_machine.hpp"
#include "tests/support/watched_runner.hpp"

namespace judge::test {
namespace {

// A GCC whose cc1plus is a script, for as many compilations as `faults`.
class FaultyCompiler : public testing::Test {
protected:
    // The verdict, or the code of the judge's error.
    std::string build(const std::string& source) {
        try {
            return compiler_.build(program_of(source), {}).compilation.ok ? "ok" : "CE";
        } catch (const JudgeError& error) {
            return error.diagnostic().code;
        }
    }

    std::string script;
    int faults = 0;

private:
    sandbox::RunResult run(sandbox::RunRequest request, const std::stop_token& stop) {
        if (request.command.back() != "--version" && faults-- > 0) {
            write_file(fs::path(request.directory) / "parts/cc1plus", "#!/bin/sh\n" + script,
                       executable_mode);
            request.command.emplace_back("-Bparts/");
        }
        return machine_.pool.run(request, stop);
    }

    Scratch scratch_;
    TestMachine machine_{scratch_ / "cache"};
    WatchedRunner runner_{machine_.pool, [this](sandbox::RunRequest request, const std::stop_token& stop) {
                              return run(std::move(request), stop);
                          }};
    toolchain::Compiler compiler_{runner_, machine_.cache, machine_.progress, {}};
};

TEST_F(FaultyCompiler, ThatFailsOnEverythingIsBlamedAndNothingIsCached) {
    script = "echo 'a.cpp:1:1: error: no'; exit 1";
    faults = 2;
    EXPECT_EQ(build("int main() {}"), "broken-compiler");
    EXPECT_EQ(build("int main() {}"), "ok");
}

TEST_F(FaultyCompiler, AKilledToolIsTriedAgainAndThenBlamed) {
    // The sandbox lets a process signal only itself, so the hard limit on CPU time stands in for the killer.
    script = "ulimit -t 0; while :; do :; done";
    faults = 2;
    EXPECT_EQ(build("int main() {}"), "compiler-killed");
    faults = 1;
    EXPECT_EQ(build("int main() {}"), "ok");
}

TEST_F(FaultyCompiler, IsNotWhatASourceCanPassFor) {
    for (const char* words :
         {"g++: fatal error: Killed signal terminated program cc1plus",
          "x: Disk quota exceeded, No space left on device", "fatal error: cannot execute"}) {
        for (const char* pattern :
             {"#pragma message \"WORDS\"\nint f();\nint main() { return f(); }",
              R"(asm(".print \"WORDS\"\n.err"); int main() {})", "#include \"WORDS\""}) {
            EXPECT_EQ(build(replace_all(pattern, "WORDS", words)), "CE") << pattern << words;
        }
    }
}

TEST(Build, AProgramThatCannotStartIsACompileError) {
    TestMachine machine;
    for (const char* loader :
         {R"(.string \"/nowhere\")", R"(.ascii \"x\")", R"(.string \"/usr/include/elf.h\")"}) {
        const std::string source =
            replace_all(R"(asm(".section .interp,\"a\"\nLOADER\n.text"); int main() {})", "LOADER", loader);
        EXPECT_THAT(machine.context.compiler.build(program_of(source), {}).compilation.failure,
                    HasSubstr("not a program that can start"));
    }
}

TEST(Build, AnOverlongNameIsACompileError) {
    TestMachine machine;
    Program program = program_of("int main() {}");
    program.is_directory = true;
    program.files[std::string(300, 'a') + ".h"] = "";
    EXPECT_THAT(machine.context.compiler.build(program, {}).compilation.failure, HasSubstr("too long"));
}

}  // namespace
}  // namespace judge::test
