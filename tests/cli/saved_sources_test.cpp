#include "tests/cli/session.hpp"
#include "tests/support/saved_text.hpp"

namespace judge::test {
namespace {

class SavedSources : public Session {
protected:
    std::string compile_error_of(std::string_view source) const {
        const Json report = grade({"sum", scratch.write("a.cpp", source)}, 1);
        EXPECT_EQ(report["verdict"], "CE");
        return report["message"];
    }
};

TEST_F(SavedSources, AnyEncodingAndLineEndsAreAccepted) {
    std::map<std::string, std::string> sources = ways_to_save(sum_solution);
    sources["gbk"] = "// \xBB\xCA\xBA\xF3\n" + std::string(sum_solution);
    for (const auto& [way, bytes] : sources) {
        EXPECT_EQ(grade({"sum", scratch.write(way + ".cpp", bytes)}, 0)["verdict"], "AC") << way;
    }
}

TEST_F(SavedSources, WideTextWithNoMarkIsRefused) {
    for (const auto& [way, bytes] : unmarked_ways_to_save(sum_solution)) {
        EXPECT_THAT(json({"grade", "sum", scratch.write(way + ".cpp", bytes)}, 2, "error").dump(),
                    HasSubstr("no byte-order mark"))
            << way;
    }
}

TEST_F(SavedSources, AnyNameIsAccepted) {
    for (const char* name : {"-a.cpp", "--all.cpp", "żółw.cpp", "mine (1).CPP", "@a.cpp", "$(x) \"y\";\n.cc",
                             "a.cpp.txt", ".a.cpp"}) {
        scratch.write(name, sum_solution);
        EXPECT_EQ(grade({"sum", name}, 0)["submission"]["name"], name);
    }
    EXPECT_EQ(grade({"sum", "--", "-a.cpp"}, 0)["submission"]["name"], "-a.cpp");
    EXPECT_EQ(grade({"sum", scratch.write("caf\xE9.cpp", sum_solution)}, 0)["submission"]["name"],
              "caf\uFFFD.cpp");
}

TEST_F(SavedSources, OneMayComeFromStdin) {
    options.input = sum_solution;
    EXPECT_EQ(grade({"sum", "/dev/stdin", "--language", "cpp"}, 0)["verdict"], "AC");
}

TEST_F(SavedSources, ThoseThatCannotCompileSayWhyInValidJson) {
    EXPECT_THAT(compile_error_of(""), HasSubstr("empty"));
    EXPECT_THAT(compile_error_of("#error caf\xE9\nint main() {}\n"), HasSubstr("#error caf"));
    EXPECT_THAT(compile_error_of("int main() {\n\u00A0\u00A0auto a =\n\u201Cb\u201D;\n}\n"),
                HasSubstr("no-break spaces (first on line 2) and curly quotes (first on line 3)"));
}

TEST_F(SavedSources, OneByteOverTheSizeLimitIsACompileError) {
    std::string source(sum_solution);
    source.resize(kibibytes(256).count, '\n');
    EXPECT_EQ(grade({"sum", scratch.write("a.cpp", source)}, 0)["verdict"], "AC");
    EXPECT_THAT(compile_error_of(source + "\n"), HasSubstr("size limit of 256 KiB"));
}

}  // namespace
}  // namespace judge::test
