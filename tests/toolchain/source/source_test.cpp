#include "judge/toolchain/source/source.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <random>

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

std::string program_or_refusal(const std::function<Program()>& make) {
    try {
        const Program it = make();
        return fmt::format("{} {} {} {} {}", it.name, it.language, it.is_directory, it.over_size_limit,
                           it.files);
    } catch (const InputError& error) {
        return error.diagnostic().message;
    }
}

void expect_same_as_on_disk(const std::map<std::string, std::string>& files, const char* language) {
    const Scratch scratch;
    for (const auto& [name, content] : files) {
        scratch.write("submission/" + name, content);
    }
    const std::vector<fs::path> at_top = sorted_entries(scratch / "submission");
    const std::string path = at_top.size() == 1 ? at_top.front().native() : scratch / "submission";
    EXPECT_EQ(program_or_refusal([&] { return toolchain::program_from(files, language, kibibytes(1)); }),
              program_or_refusal([&] { return read_source(path, language); }));
}

TEST(Source, FilesInMemoryAreTheProgramThatTheyAreOnTheDisk) {
    const Words folders{"", "", "src/", "src/lib/", "src-2/", ".git/", "src/__pycache__/"};
    const Words names{"a.cpp", "b.hpp", "main.py", "src.cpp", ".a.cpp", "notes.txt"};
    const Words contents{"",
                         "a\r\n",
                         "// \xE9\n",
                         "{\\rtf1}",
                         "PK\3\4",
                         std::string("a\0b\0c\0d\0", 8),
                         std::string(600, ' '),
                         std::string(20'000, ' ')};
    std::seed_seq seed{1};
    std::mt19937 random(seed);
    const auto pick = [&](const Words& words) { return words[random() % words.size()]; };
    for (int round = 0; round < 300; ++round) {
        std::map<std::string, std::string> files;
        for (int count = 0; count <= round % 4; ++count) {
            const std::string folder = pick(folders);
            const std::string name = pick(names);
            files[folder + name] = pick(contents);
        }
        expect_same_as_on_disk(files, round % 3 == 0 ? "python3" : "cpp");
    }
    std::string deep;
    for (int depth = 0; depth < 20; ++depth, deep += "d/") {
        expect_same_as_on_disk({{deep + "a.cpp", ""}}, "cpp");
    }
    std::map<std::string, std::string> many;
    while (many.size() < 501) {
        many[std::to_string(many.size()) + "/a.cpp"];
    }
    expect_same_as_on_disk(many, "cpp");
}

}  // namespace
}  // namespace judge::test
