#include "judge/toolchain/source/source.hpp"

#include "judge/base/codecs/sha256.hpp"
#include "tests/support/expectations.hpp"
#include "tests/support/saved_text.hpp"
#include "tests/support/scratch.hpp"

namespace judge::test {
namespace {

Program read_source(const std::string& path, std::string_view language = "") {
    return toolchain::read_program(path, language, kibibytes(1));
}

TEST(Source, IsTheSameProgramHoweverItWasSaved) {
    const Scratch scratch;
    for (const auto& [way, bytes] : ways_to_save(sum_solution)) {
        EXPECT_EQ(toolchain::digest_of(read_source(scratch.write("a.cpp", bytes))), sha256(sum_solution))
            << way;
    }
}

TEST(Source, TheSizeLimitIsExactAndCountsPlainText) {
    const Scratch scratch;
    for (const std::size_t size : {1024U, 1025U, 100'000U}) {
        for (const auto& [way, bytes] : ways_to_save(std::string(size, '\n'))) {
            EXPECT_EQ(read_source(scratch.write("a.cpp", bytes)).over_size_limit, size > 1024) << way << size;
        }
    }
}

TEST(Source, TheLanguageComesFromTheNameUnlessItIsGiven) {
    const Scratch scratch;
    for (const char* name : {"a.cpp", "a.CPP", "a.cc", "a.cxx", "a.c++", "a.C", "a.cpp.txt"}) {
        EXPECT_EQ(read_source(scratch.write(name, "")).language, "cpp") << name;
    }
    for (const char* name : {"a.txt", "a", "a.cob"}) {
        const std::string path = scratch.write(name, "");
        EXPECT_THAT(refusal_of([&] { read_source(path); }).hint, HasSubstr("--language cpp")) << name;
        EXPECT_EQ(read_source(path, "cpp").language, "cpp");
    }
}

TEST(Source, WhatIsNotTextIsRefused) {
    const Scratch scratch;
    for (const std::string& path : Words{"/proc/self/exe", "/dev/zero", scratch.write("word.cpp", "PK\3\4"),
                                         scratch.write("rich.cpp", "{\\rtf1 int main() {}}")}) {
        EXPECT_EQ(refusal_of([&] { read_source(path); }).code, "binary-source") << path;
    }
}

TEST(Source, ADirectoryGivesItsSourcesAndHeadersUnderOneLimit) {
    const Scratch scratch;
    for (const char* name : {"main.cpp", "lib/a.hpp", "a.out", "._main.cpp", "build/CMakeFiles/id.cpp"}) {
        scratch.write(fs::path("team") / name, std::string(500, ' '));
    }
    const Program program = read_source(scratch / "team/");
    EXPECT_EQ(program.name, "team");
    EXPECT_THAT(program.files, ElementsAre(testing::Key("lib/a.hpp"), testing::Key("main.cpp")));
    EXPECT_FALSE(program.over_size_limit);
    scratch.write("team/a.cpp", std::string(25, ' '));
    EXPECT_TRUE(read_source(scratch / "team").over_size_limit);
}

}  // namespace
}  // namespace judge::test
