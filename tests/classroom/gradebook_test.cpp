#include "judge/classroom/sheets/gradebook.hpp"

#include "judge/base/text/text.hpp"
#include "tests/support/expectations.hpp"
#include "tests/support/saved_text.hpp"
#include "tests/support/scratch.hpp"

namespace judge::test {
namespace {

// Ada has two thirds, Bo everything, and Cy nothing.
classroom::FilledGradebook filled_in(const std::string& bytes, const Words& ids = {"11", "12", "13"},
                                     const std::string& column = "") {
    classroom::ClassReport report;
    for (const auto& [name, score] : {std::pair{"Ada King", 200.0 / 3}, {"Bo Lí", 100}, {"Cy Ng", 0}}) {
        report.students.push_back({.student = {.id = ids[report.students.size()], .name = name},
                                   .judgement = classroom::Judgement{.score = score},
                                   .mark = classroom::rounded_mark(score, 100)});
    }
    const Scratch scratch;
    return classroom::Gradebook(scratch.write("book.csv", bytes), column, "").filled(report);
}

// `{a}` and `{b}` stand where Ada's and Bo's marks belong.
std::string with_marks(const std::string& book, const char* ada, const char* bo) {
    return replace_each(book, {{"{a}", ada}, {"{b}", bo}});
}

TEST(Gradebook, ChangesOnlyTheMarksHoweverTheFileWasSaved) {
    const std::string book =
        "Identifier,\"Full name\",Status,Grade,\"Maximum Grade\",\"Feedback comments\"\n"
        "\"Participant 12\",\"Li, \"\"Bo\"\"\",\"two\nlines\",\"{b}\",10.00,\n"
        "Participant 11,Ada King, x ,{a},10.00,=keep\n"
        "Participant 99,Di,none,,10.00,\n";
    const auto expected = ways_to_save(with_marks(book, "6.67", "10"));
    for (const auto& [way, bytes] : ways_to_save(with_marks(book, "", ""))) {
        const classroom::FilledGradebook filled = filled_in(bytes);
        EXPECT_EQ(filled.bytes, expected.at(way)) << way;
        EXPECT_THAT(filled.unmatched_students, ElementsAre(2)) << way;
        EXPECT_THAT(filled.unmatched_rows, ElementsAre("Participant 99 Di")) << way;
    }
}

TEST(Gradebook, RefusesAMaximumThatIsNotOneNumber) {
    const std::string book =
        "Identifier,Full name,Grade,Maximum Grade\nParticipant 11,A,,n/a\nParticipant 12,B,,10.00\n";
    EXPECT_THAT(refusal_of([&] { filled_in(book); }).message, HasSubstr("cannot scale the marks"));
}

TEST(Gradebook, WritesDecimalCommasIntoAGermanWorksheet) {
    const std::string book =
        "ID,Name,Bewertung,Bestwertung\r\nTeilnehmer/in11,J\xFCrgen,{a},\"20,00\"\r\nTeilnehmer/"
        "in12,B,{b},\"20,00\"";
    EXPECT_EQ(filled_in(with_marks(book, "", "")).bytes, with_marks(book, "\"13,33\"", "20"));
}

TEST(Gradebook, FillsCanvassColumnAndLeavesAnExcusedStudent) {
    const std::string book =
        "Student,ID,SIS User ID,SIS Login ID,Section,HW 1 (501),HW 10 (510),Current Score\n"
        ",,,,,Manual Posting,,\n    Points Possible,,,,,30.00,5.00,(read only)\n"
        "\"King, Ada\",11,12,ak,A,{a},,\n\"Li, Bo\",12,,bl,A,{b},,\n\"Ng, Cy\",13,,cn,A,EX,4,\n";
    const std::string before = with_marks(book, "", "7");
    const classroom::FilledGradebook filled = filled_in(before, {"11", "12", "13"}, "hw 1");
    EXPECT_EQ(filled.bytes, with_marks(book, "20", "30"));
    EXPECT_THAT(filled.notes, ElementsAre("Bo Lí had 7, and now has 30.", HasSubstr("excused")));
    EXPECT_THAT(refusal_of([&] { filled_in(before); }).hint, HasSubstr("--column: 6 \"HW 1 (501)\", 7"));
}

TEST(Gradebook, FillsBlackboardsTabs) {
    const std::string book =
        "\"Last Name\"\t\"Username\"\t\"Old [Total Pts: 9 Score] |7\"\t\"HW 2 [Total Pts: 3 Score] |8\"\n"
        "\"King\"\t\"AKing\"\t\"5.00\"\t\"{a}\"\n\"Li\"\t\"bo\"\t\"\"\t\"{b}\"\n";
    EXPECT_EQ(filled_in(with_marks(book, "Needs Grading", ""), {"aking", "bo", "cy"}).bytes,
              with_marks(book, "2", "3"));
}

TEST(Gradebook, FindsCanvassMaximumAfterASpreadsheetHasBeenAtIt) {
    const std::string book =
        "Section,Student,HW 1 (501),ID\n,,,\n,,Manual Posting,\n \n,Points Possible,30.00,\n"
        "A,Ada,{a},11.0\nA,Bo,{b},12.0\n";
    EXPECT_EQ(filled_in(with_marks(book, "", "")).bytes, with_marks(book, "20", "30"));
}

TEST(Gradebook, NeverTakesBlackboardsTotalsForTheAssignment) {
    const std::string book =
        "Username,Weighted Total [Total Pts: up to 0 Percentage] |5,Total [Total Pts: 3 Score] |6,"
        "HW [Total Pts: 3 Score] |8\naking,,1.00,{a}\nbo,,,{b}\n";
    for (const char* before : {"", "1.00"}) {
        EXPECT_EQ(filled_in(with_marks(book, before, ""), {"aking", "bo", "cy"}).bytes,
                  with_marks(book, "2", "3"));
    }
}

TEST(Gradebook, GoesByNamesButNeverGuessesBetweenNamesakes) {
    const std::string book = "Class 9b;;\nLast;First;Mark\nKING;ada{a}\nLí;Bo;{b}\nNg;Cy;\nNg;Cy;\n";
    const classroom::FilledGradebook filled = filled_in(with_marks(book, "", ""));
    EXPECT_EQ(filled.bytes, with_marks(book, ";66,67", "100"));
    EXPECT_THAT(filled.unmatched_students, ElementsAre(2));
}

TEST(Gradebook, RefusesWhatIsNoTable) {
    for (const std::string& bytes : Words{"", std::string("PK\3\4\0\0\1,\2", 9), "a,b\n\"open,\n"}) {
        EXPECT_EQ(refusal_of([&] { filled_in(bytes); }).code, "broken-gradebook") << bytes;
    }
}

TEST(Mark, IsNeverRoundedUpToTheMaximum) {
    EXPECT_EQ(classroom::mark_text(classroom::rounded_mark(99.999, 100)), "99.99");
    EXPECT_EQ(classroom::mark_text(classroom::rounded_mark(100, 100)), "100");
    EXPECT_EQ(classroom::mark_text(0), "0");
}

}  // namespace
}  // namespace judge::test
