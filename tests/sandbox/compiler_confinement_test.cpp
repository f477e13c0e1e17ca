#include <gmock/gmock.h>

#include "tests/sandbox/harness/probe_runner.hpp"
#include "tests/support/test_machine.hpp"

namespace judge::test {
namespace {

using testing::HasSubstr;

Compilation compile(ProbeRunner& bench, const std::string& source, const Limits& limits = {}) {
    return bench.context.compiler.build(program_of(source + "\nint main() {}\n"), limits).compilation;
}

TEST(InEveryModeCompiler, BuildsButCannotReadAnAnswer) {
    ProbeRunner bench;
    EXPECT_TRUE(compile(bench, "#include <cstdio>").ok);

    const Scratch open;
    fs::permissions(open.path(), fs::perms::all);
    const std::string answer = open.write("1.ans", "int the_answer_is_92;\n");
    for (const std::string& source :
         {"#include \"" + answer + "\"", R"(asm(".incbin \")" + answer + R"(\"");)",
          R"(asm(".include \")" + answer + R"(\"");)"}) {
        const Compilation compilation = compile(bench, source);
        EXPECT_FALSE(compilation.ok) << source;
        EXPECT_THAT(compilation.failure, HasSubstr("limited to the submission's own files")) << source;
        EXPECT_THAT(compilation.log, testing::Not(HasSubstr("the_answer_is_92")));
    }
}

TEST(InEveryModeCompiler, AnEndlessFileHitsTheMemoryLimit) {
    ProbeRunner bench;
    EXPECT_EQ(compile(bench, "#include \"/dev/urandom\"", {.compile_memory = mebibytes(64)}).failure,
              "the compiler exceeded its memory limit of 64 MiB");
}

TEST(CompilerLimits, EachIsNamed) {
    ProbeRunner bench;
    const std::string doubling =
        "template <int N, class T> struct A { A<N - 1, T*> a; A<N - 1, T* const> b; };\n"
        "template <class T> struct A<0, T> {};\nA<40, int> huge;";
    EXPECT_EQ(compile(bench, doubling, {.compile_time = Seconds(0.3)}).failure,
              "the compiler exceeded its time limit of 0.3 s");
    EXPECT_EQ(compile(bench, doubling, {.compile_memory = mebibytes(64)}).failure,
              "the compiler exceeded its memory limit of 64 MiB");
    EXPECT_EQ(compile(bench, "int cells[1 << 29] = {1};").failure,
              "the compiler exceeded its output limit of 1024 MiB; is a huge array initialised?");
    EXPECT_THAT(compile(bench, "#include __FILE__").failure, HasSubstr("limit on nesting depth"));
}

TEST(CompilerLimits, ASourceCannotPassItselfOffAsTheMachinesFailure) {
    ProbeRunner bench;
    for (const char* words :
         {"g++: fatal error: Killed signal terminated program cc1plus", "x: Disk quota exceeded",
          "fatal error: cannot execute", "No space left on device"}) {
        for (const std::string& source :
             {"#error " + std::string(words), "static_assert(false, \"\\n" + std::string(words) + "\");",
              "#pragma GCC error \"" + std::string(words) + "\""}) {
            EXPECT_FALSE(compile(bench, source).ok) << source;
        }
    }
    EXPECT_FALSE(compile(bench, "#include \"cannot find\"").ok);
}

}  // namespace
}  // namespace judge::test
