#include <set>

#include "tests/cli/session.hpp"
#include "tests/support/made_up_source.hpp"
#include "tests/support/mistaken_class.hpp"
#include "tests/support/zip.hpp"

namespace judge::test {
namespace {

using ClassCommand = Session;

std::string adding_program(const std::string& sum) {
    return "#include <stdio.h>\nint main() { long a, b; scanf(\"%ld %ld\", &a, &b); printf(\"%ld\\n\", " +
           sum + "); }\n";
}

TEST_F(ClassCommand, MarksADownloadKeepsSecretsAndJudgesOnlyWhatIsNew) {
    scratch.write("sum/data/secret/1.in", "31337 20\n");
    scratch.write("sum/data/secret/1.ans", "31357\n");
    std::vector<ZipEntry> files{
        {.name = "Ada King_11_assignsubmission_file/a.c", .content = adding_program("a + b")},
        {.name = "=Bo <i>_12_assignsubmission_file/b.c",
         .content = "// </pre><script>\n" + adding_program("a > 99 ? a + 1 : a + b")},
        {.name = "Cy Ng_13_assignsubmission_file/essay.pdf", .content = "%PDF"},
        {.name = "Di Roy_14_assignsubmission_file/d.c", .content = adding_program("a - b")},
        {.name = "Ed Fox_15_assignsubmission_file/e.c", .content = "int main( {"}};
    scratch.write("hw.zip", zip_of(files));
    const std::string book =
        "Identifier,Grade,Maximum Grade\r\nParticipant 12,{},10.00\r\nParticipant 77,,10.00\r\n";
    scratch.write("book.csv", replace_all(book, "{}", ""));
    const Words command{"class", "sum", "hw.zip", "--output", "out", "--gradebook", "book.csv"};

    const Json first = json(command, 0, "class");
    EXPECT_EQ(column(first["students"], "verdict"), Json::parse(R"(["WA", "AC", null, "WA", "CE"])"));
    EXPECT_EQ(column(first["students"], "score"), Json::parse("[66.67, 100, 0, 0, 0]"));
    EXPECT_EQ(first["judged"], 4);
    EXPECT_EQ(first["gradebook"]["unmatched_students"], Json::parse(R"(["11", "13", "14", "15"])"));
    EXPECT_EQ(read_file(scratch / "out/gradebook.csv"), replace_all(book, "{}", "6.67"));
    const std::string marks = read_file(scratch / "out/marks.csv");
    EXPECT_THAT(marks, HasSubstr("\r\n12,'=Bo <i>,66.67,100,WA,2,3,no,"));
    EXPECT_THAT(marks, HasSubstr("only essay.pdf"));

    const std::string report = read_file(scratch / "out/report.html");
    const std::string bos_page = scratch / ("out/" + first["students"][0]["feedback"].get<std::string>());
    EXPECT_THAT(report, HasSubstr("31337"));
    EXPECT_THAT(read_file(bos_page), HasSubstr("Wrong answer on a hidden test"));
    for (const char* secret : {"3133", "31357", "secret/", "Ada", "Roy", "<script", "<i>"}) {
        EXPECT_THAT(read_file(bos_page), Not(HasSubstr(secret)));
    }
    EXPECT_THAT(report, testing::AllOf(Not(HasSubstr("<script")), Not(HasSubstr("Bo <i>"))));
    EXPECT_THAT(read_file(scratch / "out/feedback/Di Roy_14.html"), HasSubstr("on the test sample/1"));

    files.push_back({.name = "Flo_16_assignsubmission_file/f.c", .content = adding_program("b + a")});
    scratch.write("hw.zip", zip_of(files));
    scratch.write("out/marks.csv", marks + "my own row\r\n");
    Words revealing = command;
    revealing.emplace_back("--reveal");
    const Json second = json(revealing, 0, "class");
    EXPECT_EQ(second["judged"], 1);
    EXPECT_EQ(second["bugs"], first["bugs"]);
    EXPECT_THAT(read_file(scratch / "out/marks.csv"), EndsWith("my own row\r\n"));
    EXPECT_THAT(read_file(scratch / "out/marks.new.csv"), HasSubstr("16,Flo,100,"));
    EXPECT_THAT(read_file(bos_page), HasSubstr("31337 20"));

    scratch.write("sum/data/secret/1.ans", "31338\n");
    EXPECT_EQ(json(command, 0, "class")["students"][0]["score"], 100);
}

TEST_F(ClassCommand, DiscountsHandoutsAndTellsNamesakesApart) {
    scratch.write("hw/Ada King_11_assignsubmission_file/a.cpp", made_up_source({1, 2}));
    scratch.write("hw/Ada King_12_assignsubmission_file/a.cpp", made_up_source({2, 1}, "other"));
    Words command{"class", "sum", "hw", "--output", "out"};
    EXPECT_EQ(json(command, 0, "class")["similar"].size(), 1);
    EXPECT_THAT(read_file(scratch / "out/report.html"), HasSubstr("<bdi>Ada King (12)</bdi></a>"));

    scratch.write("one.hpp", made_up_routine(1));
    command.insert(command.end(), {"--base", "one.hpp"});
    EXPECT_EQ(json(command, 0, "class")["similar"].size(), 1);
    scratch.write("sum/attachments/two.cpp", made_up_source({2}));
    EXPECT_EQ(json(command, 0, "class")["similar"], Json::array());
}

TEST_F(ClassCommand, SortsByBugAndShrinksWhereThePackageCan) {
    write_stretch_task(scratch);
    const std::set<std::string> chosen{"empty-stretch", "absolute-zero", "overflow", "prompt", "skips-last"};
    for (std::size_t index = 0; const LabelledProgram& program : labelled_programs()) {
        if (program.ending == "c" && chosen.contains(program.mistake)) {
            scratch.write(fmt::format("class/{} {}.c", program.mistake, index++), program.source);
        }
    }
    // Each group's input, by the mistakes of its members.
    const auto groups_on = [&](const std::string& problem) {
        std::map<std::string, std::string> inputs;
        const Json report =
            json({"class", problem, "class", "-o", problem + "-out", "--search-seconds", "120"}, 0, "class");
        for (const Json& bug : report["bugs"]) {
            std::set<std::string> mistakes;
            for (const Json& id : bug["students"]) {
                mistakes.insert(split(id.get<std::string>(), " ").front());
            }
            const std::string key = *mistakes.begin() + (mistakes.size() > 1 ? " and more" : "");
            EXPECT_TRUE(inputs.emplace(key, bug["input"]).second) << key << " is in two groups";
        }
        return inputs;
    };
    using testing::Key;
    using testing::Pair;
    EXPECT_THAT(
        groups_on("stretch"),
        ElementsAre(Pair("absolute-zero", "1\n-2\n"), Pair("empty-stretch", "1\n-1\n"), Key("overflow"),
                    Pair("prompt", "1\n0\n"), Pair("skips-last", StartsWith("2\n"))));
    // No test tells the first two apart.
    EXPECT_THAT(groups_on("stretch-tests"),
                ElementsAre(Pair("absolute-zero and more", "3\n-12 -4 -30\n"), Key("overflow"),
                            Pair("prompt", "1\n7\n"), Pair("skips-last", "4\n5 1 4 4\n")));
}

}  // namespace
}  // namespace judge::test
