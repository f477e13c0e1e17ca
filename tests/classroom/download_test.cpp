#include "judge/classroom/download/download.hpp"

#include <sys/stat.h>

#include "judge/base/text/text.hpp"
#include "tests/support/expectations.hpp"
#include "tests/support/scratch.hpp"
#include "tests/support/zip.hpp"

namespace judge::test {
namespace {

using classroom::Student;

constexpr const char* some_c = "int main() { return 0; }\n";

// "id, name: the program's files or the fault", for each student.
Words outline_of(const classroom::Download& download) {
    Words lines;
    for (const Student& student : download.students) {
        std::string work = student.fault;
        if (student.program) {
            const Program& program = *student.program;
            work = program.is_directory ? "" : program.name;
            for (const auto& [name, text] : program.files) {
                work += program.is_directory ? name + ";" : "";
            }
        }
        lines.push_back(student.id + ", " + student.name + (student.late ? ", late: " : ": ") + work);
    }
    return lines;
}

// As a zip, within a folder in a zip, and unpacked: all must read alike.
classroom::Download read_every_way(const std::vector<ZipEntry>& entries) {
    const Scratch scratch;
    std::vector<ZipEntry> wrapped{{.name = "__MACOSX/hw/._a.c", .content = "junk"}};
    for (const ZipEntry& entry : entries) {
        scratch.write("unpacked/" + entry.name, entry.content);
        wrapped.push_back({.name = "hw/" + entry.name, .content = entry.content});
    }
    classroom::Download download = classroom::read_download(scratch.write("a.zip", zip_of(entries)));
    EXPECT_EQ(outline_of(classroom::read_download(scratch / "unpacked")), outline_of(download));
    EXPECT_EQ(outline_of(classroom::read_download(scratch.write("b.zip", zip_of(wrapped)))),
              outline_of(download));
    return download;
}

TEST(Download, ReadsMoodleInAllItsLayouts) {
    EXPECT_THAT(
        outline_of(read_every_way({
            {"Zoe\u0308 O_Neil_11_assignsubmission_file/a.c", some_c},
            {"Ada King_12_assignsubmission_file_/a.py", "print(1)"},
            {"Ada King_13_assignsubmission_file_my_work.c", some_c},
            {"王小明_14_assignsubmission_file/答案.pdf", "%PDF"},
            {". Kumar_15_assignsubmission_file/w.zip",
             zip_of({{"w/a.c", some_c}, {"w/b.h", "int b;"}, {"__MACOSX/w/._a.c", "x"}})},
            {"Émile_16_assignsubmission_onlinetext/onlinetext.html", "<p>"},
        })),
        ElementsAre("15, . Kumar: a.c;b.h;", "12, Ada King: a.py", "13, Ada King: my_work.c",
                    "16, Émile: No source code was handed in, only onlinetext.html.", "11, Zoë O_Neil: a.c",
                    "14, 王小明: No source code was handed in, only 答案.pdf."));
}

TEST(Download, TakesCanvassLastFilesAndGivesThemTheirNamesBack) {
    const classroom::Download download = read_every_way({
        {.name = "kingada_7_999_a.c", .content = "old"},
        {.name = "kingada_LATE_7_1000_a-1.c", .content = some_c},
        {.name = "libo_8_20_Main-2.java",
         .content = "public class Main { public static void main(String[] a) { Util.f(); } }"},
        {.name = "libo_8_21_Util (1).java",
         .content = "public class Util { static void f() {} public static void main(String[] a) {} }"},
        {.name = "ngcy_9_text.html", .content = "<p>"},
        {.name = "roydi_10_30_main-5d0c1a2e-1111-4222-8333-abcdefabcdef.py", .content = "import util\n"},
        {.name = "roydi_10_31_util-6d0c1a2e-1111-4222-8333-012345678901.py", .content = "print(1)\n"},
    });
    EXPECT_THAT(outline_of(download), ElementsAre("7, kingada, late: a.c", "8, libo: Main.java;Util.java;",
                                                  "9, ngcy: No source code was handed in, only text.html.",
                                                  "10, roydi: main.py;util.py;"));
    EXPECT_THAT(download.students[0].notes, ElementsAre("a-1.c replaces the earlier a.c."));
}

TEST(Download, TakesBlackboardsLastAttemptWithAProgram) {
    const classroom::Download download = read_every_way({
        {.name = "HW_1_a_king_attempt_2026-01-02-10-00-00.txt", .content = "Name: Ada King (a_king)\r\n"},
        {.name = "HW_1_a_king_attempt_2026-01-02-10-00-00_first.c", .content = some_c},
        {.name = "HW_1_a_king_attempt_2026-01-03-10-00-00_second.c", .content = some_c},
        {.name = "HW_1_a_king_attempt_2026-01-04-10-00-00_essay.pdf", .content = "%PDF"},
        {.name = "HW_1_bo_attempt_2026-01-02-10-00-00_b.c", .content = some_c},
        {.name = "HW_1_cy_attempt_2026-01-02-10-00-00.txt", .content = "Name: Cy Ng (cy)\n"},
    });
    EXPECT_THAT(outline_of(download), ElementsAre("a_king, Ada King: second.c", "bo, bo: b.c",
                                                  "cy, Cy Ng: No file was handed in."));
    EXPECT_THAT(download.students[0].notes,
                ElementsAre(StartsWith("Attempt 2 of 3 counts"), HasSubstr("essay.pdf")));
}

TEST(Download, FindsOneProgramForEachPlainEntry) {
    EXPECT_THAT(outline_of(read_every_way({
                    {"ada_2026_01_a.c", some_c},
                    {"bin/try9/a.c", some_c},
                    {"bin/try10/a.c", some_c},
                    {"bin/try10/b.c", "int b;"},
                    {"bo_2026_01_a.c", some_c},
                    {"cy.C.txt", some_c},
                    {"cy.pdf", "%PDF"},
                    {"di.c", some_c},
                    {"di.py", "print(1)"},
                    {"ed/solve.py", "import util\n"},
                    {"ed/util.py", "x = 1\n"},
                    {"ed/test_solve.py", "import solve\nif __name__ == '__main__': pass\n"},
                    {"ed/venv/a.py", "x"},
                    {"flo.tar.gz", "x"},
                })),
                ElementsAre("ada_2026_01_a, ada_2026_01_a: ada_2026_01_a.c", "bin, bin: a.c;b.c;",
                            "bo_2026_01_a, bo_2026_01_a: bo_2026_01_a.c", "cy, cy: cy.C", "di.c, di.c: di.c",
                            "di.py, di.py: di.py", "ed, ed: solve.py;util.py;",
                            "flo, flo: flo.tar.gz was not opened, as only ZIP archives are."));
}

TEST(Download, LetsBadWorkCostOnlyItsOwnRow) {
    const Scratch scratch;
    scratch.write("in/binary.c", std::string("\x7F"
                                             "ELF\0\0\0\1\2",
                                             9));
    fs::resize_file(scratch.write("in/boundless.c", ""), mebibytes(100'000).count);
    scratch.write("in/broken.zip", "PK");
    scratch.write("in/empty.c", "\n");
    fs::create_directories(scratch / "in/folder");
    scratch.write("in/good.c", some_c);
    scratch.write("in/huge.c", std::string(300'000, 'x'));
    fs::create_directories(scratch / "in/link");
    fs::create_symlink("../good.c", scratch / "in/link/a.c");
    std::string nested = zip_of({{.name = "a.c", .content = some_c}});
    for (int depth = 0; depth < 4; ++depth) {
        nested = zip_of({{.name = "z.zip", .content = nested}});
    }
    scratch.write("in/nested.zip", nested);
    scratch.write("in/packed.zip",
                  zip_of({{.name = "a.c", .content = std::string(mebibytes(65).count, ' ')}}));
    ASSERT_EQ(::mkfifo((scratch / "in/pipe.c").c_str(), 0600), 0);
    EXPECT_THAT(
        outline_of(classroom::read_download(scratch / "in")),
        ElementsAre(HasSubstr("not source code"), HasSubstr("larger than 64 MiB"), HasSubstr("is damaged"),
                    EndsWith("is empty."), EndsWith("No file was handed in."), "good, good: good.c",
                    HasSubstr("larger than the limit"), EndsWith("a.c is a link."),
                    HasSubstr("too many other archives"), HasSubstr("larger than 64 MiB"),
                    EndsWith("is not an ordinary file.")));
    EXPECT_EQ(refusal_of([&] { classroom::read_download(scratch / "in/folder"); }).code, "empty-download");
}

TEST(Download, GoesOnAfterADamagedEntry) {
    const Scratch scratch;
    std::string zip = zip_of({{.name = "ada.c", .content = some_c}, {.name = "bo.c", .content = some_c}});
    zip[zip.find("PK\3\4", 4) - 20] ^= 0x55;
    EXPECT_THAT(outline_of(classroom::read_download(scratch.write("a.zip", zip))),
                ElementsAre("ada, ada: ada.c is damaged.", "bo, bo: bo.c"));
}

TEST(Download, ReadsNamesInTheEncodingThatItIsGiven) {
    const Scratch scratch;
    const std::string zip = scratch.write(
        "a.zip", replace_all(zip_of({{.name = "NAME.c", .content = some_c}}), "NAME", "\xCD\xF5\xC3\xF7"));
    EXPECT_THAT(classroom::read_download(zip).notes, ElementsAre(HasSubstr("--encoding")));
    EXPECT_THAT(outline_of(classroom::read_download(zip, {.name_encoding = "gbk"})),
                ElementsAre("王明, 王明: 王明.c"));
}

}  // namespace
}  // namespace judge::test
