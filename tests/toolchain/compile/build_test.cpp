#include "judge/toolchain/source/source.hpp"
#include "tests/support/expectations.hpp"
#include "tests/support/scratch.hpp"
#include "tests/support/test_machine.hpp"

namespace judge::test {
namespace {

TEST(Build, IsCachedByContentAndNotByName) {
    const Scratch scratch;
    TestMachine machine(scratch / "cache");
    toolchain::Compiler& compiler = machine.context.compiler;
    const std::string source = "#warning careful\nint main() {}\n";
    EXPECT_FALSE(compiler.build(program_of(source, "ann.cpp"), {}).compilation.cached);
    const Compilation again = compiler.build(program_of(source, "bob.cpp"), {}).compilation;
    EXPECT_TRUE(again.ok && again.cached);
    EXPECT_THAT(again.log, StartsWith("bob.cpp:1:2: warning"));
    EXPECT_FALSE(compiler.build(program_of(source + " "), {}).compilation.cached);
}

TEST(Build, DefinesReachTheCompilerAndTheCache) {
    TestMachine machine;
    toolchain::Compiler& compiler = machine.context.compiler;
    Program program = program_of("static_assert(LOCAL + SIZE == 8);\nint main() {}\n");
    program.defines = {"LOCAL", "SIZE=3 + 4"};
    EXPECT_TRUE(compiler.build(program, {}).compilation.ok);
    program.defines = {"LOCAL", "SIZE=6"};
    EXPECT_FALSE(compiler.build(program, {}).compilation.ok);
    program.defines = {"-o x"};
    EXPECT_THROW(compiler.build(program, {}), InputError);
}

TEST(Build, AFileWithHeadersBesideItIsStillOneFile) {
    TestMachine machine;
    Program program = program_of(
        "#warning careful\n#include \"debug.h\"\n#include \"lib/tree.cpp\"\nint main() { return f() + g(); "
        "}\n",
        "ann.cpp");
    program.files["debug.h"] = "int f() { return 0; }\n";
    program.files["lib/tree.cpp"] = "int g() { return 0; }\n";
    const Compilation compilation = machine.context.compiler.build(program, {}).compilation;
    EXPECT_TRUE(compilation.ok) << compilation.failure;
    EXPECT_THAT(compilation.log, StartsWith("ann.cpp:1:2: warning"));
}

TEST(Build, AFailureNamesItsCause) {
    TestMachine machine;
    for (const auto& [source, cause] :
         {std::pair{"int main() {\n  nope;\n}", "a.cpp:2:3: error:"},
          {" \n", "the source is empty"},
          {"int mian() { return 0; }", "no main function"},
          {"#include \"mine.h\"", "the submission's own files"},
          {"// \u201Cfine\u201D\nint\u00A0main() {}", "no-break spaces (first on line 2), as"}}) {
        const toolchain::Build build = machine.context.compiler.build(program_of(source), {});
        EXPECT_FALSE(build.executable);
        EXPECT_THAT(build.compilation.failure, HasSubstr(cause));
    }
}

TEST(Build, ADoubleByteCommentDoesNotSwallowTheNextLine) {
    const Scratch scratch;
    TestMachine machine;
    const std::string shift_jis = scratch.write("a.cpp", "// \x95\\\nint main() {}\n");
    EXPECT_TRUE(machine.context.compiler.build(toolchain::read_program(shift_jis, "", kibibytes(1)), {})
                    .compilation.ok);
}

}  // namespace
}  // namespace judge::test
