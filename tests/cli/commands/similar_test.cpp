#include "judge/package/archive/archive_writer.hpp"
#include "tests/cli/session.hpp"
#include "tests/support/made_up_source.hpp"

namespace judge::test {
namespace {

class Similar : public Session {
protected:
    Similar() {
        scratch.write("hw/ada.cpp", made_up_source({1, 2}));
        scratch.write("hw/<i>bo/main.cpp",
                      "\xEF\xBB\xBF" + replace_all(made_up_source({2, 1}, "other"), "\n", "\r\n"));
        scratch.write("hw/cy.cpp", made_up_source({3, 4}));
    }
};

TEST_F(Similar, ListsPairsAndWritesAPage) {
    scratch.write("hw/di.pdf", "%PDF-1.4\n");
    scratch.write("hw/ed.cpp", std::string(mebibytes(2).count, 'x'));
    const Json report = json({"similar", "hw", "--html", "page.html"}, 0, "similar");
    EXPECT_EQ(report["pairs"], Json::parse(R"([{"a": "hw/<i>bo", "b": "hw/ada.cpp", "score": 1}])"));
    EXPECT_EQ(report["compared"], 3);
    EXPECT_EQ(column(report["skipped"], "path"), Json({"hw/di.pdf", "hw/ed.cpp"}));
    EXPECT_THAT(read_file(scratch / "page.html"),
                testing::AllOf(HasSubstr("hw/&lt;i&gt;bo and hw/ada.cpp"), HasSubstr(R"(href="#sim1b1")"),
                               HasSubstr("hw/di.pdf was not compared")));
    EXPECT_THAT(text({"similar", "hw"}, 0), HasSubstr("100%  hw/<i>bo  hw/ada.cpp\n"));
    EXPECT_EQ(json({"similar", "hw", "hw/", "--all"}, 0, "similar")["pairs"].size(), 3);

    scratch.write("handout/one.hpp", made_up_routine(1));
    scratch.write("two.cpp", made_up_source({2}));
    EXPECT_EQ(json({"similar", "--base", "handout", "--base", "two.cpp", "hw"}, 0, "similar")["pairs"],
              Json::array());
}

TEST_F(Similar, ReadsADownloadAndNamesItsStudents) {
    scratch.write("moodle.zip",
                  package::zipped({{"Ada King_11_assignsubmission_file/a.cpp", made_up_source({5, 6})},
                                   {"Bo Li_12_assignsubmission_file/b.cpp", made_up_source({6, 5})}}));
    EXPECT_THAT(text({"similar", "moodle.zip"}, 0), HasSubstr("100%  Ada King (11)  Bo Li (12)\n"));
    EXPECT_EQ(json({"similar", "moodle.zip", "hw", "--all"}, 0, "similar")["pairs"].size(), 1 + 3);
}

TEST_F(Similar, SaysWhatIsWrongWithItsArguments) {
    const auto code = [&](const Words& words) { return json(words, 2, "error")["error"]["code"]; };
    EXPECT_EQ(code({"similar", "right.cpp", "wrong.cpp"}), "not-a-folder");
    EXPECT_EQ(code({"similar", "hw", "--html", "right.cpp/page.html"}), "cannot-write");
    EXPECT_THAT(json({"similar", "hw", "--base", "none.cpp"}, 2, "error").dump(), HasSubstr("none.cpp"));
    EXPECT_THAT(json({"similar", "nowhere"}, 2, "error").dump(), HasSubstr("nowhere"));
}

}  // namespace
}  // namespace judge::test
