#include "judge/classroom/output_folder.hpp"

#include "tests/support/expectations.hpp"
#include "tests/support/scratch.hpp"

namespace judge::test {
namespace {

TEST(OutputFolder, ReplacesAndRemovesOnlyWhatItWroteAndNobodyChanged) {
    const Scratch scratch;
    const auto run = [&](const Words& names, const std::string& content) {
        classroom::OutputFolder folder(scratch.path());
        EXPECT_EQ(refusal_of([&] { const classroom::OutputFolder second(scratch.path()); }).code,
                  "output-in-use");
        Words places;
        for (const std::string& name : names) {
            places.push_back(folder.write(name, content));
        }
        folder.finish();
        return places;
    };
    scratch.write("own.csv", "mine");
    EXPECT_THAT(run({"own.csv", "marks.csv", "report.html", "feedback/a.html", "feedback/b.html"}, "1"),
                ElementsAre("own.new.csv", "marks.csv", "report.html", "feedback/a.html", "feedback/b.html"));
    for (const char* name : {"own.new.csv", "marks.csv", "feedback/a.html"}) {
        scratch.write(name, "mine");
    }
    for (const char* content : {"2", "3"}) {
        EXPECT_THAT(run({"own.csv", "marks.csv", "report.html"}, content),
                    ElementsAre("own.new2.csv", "marks.new.csv", "report.html"));
        EXPECT_EQ(read_file(scratch / "marks.new.csv"), content);
        EXPECT_EQ(read_file(scratch / "report.html"), content);
    }
    for (const char* name : {"own.csv", "own.new.csv", "marks.csv", "feedback/a.html"}) {
        EXPECT_EQ(read_file(scratch / name), "mine") << name;
    }
    EXPECT_FALSE(fs::exists(scratch / "feedback/b.html"));
}

}  // namespace
}  // namespace judge::test
