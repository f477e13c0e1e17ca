#include <fmt/format.h>

#include <random>

#include "tests/server/served.hpp"

namespace judge::test {
namespace {

using ContestBooklet = Served;

// One page whose content does not compress, so that the booklet takes several messages.
std::string bulky_pdf() {
    std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp): the same bytes each time
    std::string content;
    for (int line = 0; line < 140'000; ++line) {
        content += fmt::format("%{}\n", random());
    }
    const Words objects{"<</Type/Catalog/Pages 2 0 R>>", "<</Type/Pages/Kids[3 0 R]/Count 1>>",
                        "<</Type/Page/Parent 2 0 R/MediaBox[0 0 200 200]/Resources<<>>/Contents 4 0 R>>",
                        fmt::format("<</Length {}>>\nstream\n{}\nendstream", content.size(), content)};
    std::string pdf = "%PDF-1.4\n";
    std::string table = "xref\n0 5\n0000000000 65535 f \n";
    for (std::size_t number = 0; const std::string& object : objects) {
        table += fmt::format("{:010} 00000 n \n", pdf.size());
        pdf += fmt::format("{} 0 obj\n{}\nendobj\n", ++number, object);
    }
    return pdf + table + fmt::format("trailer\n<</Size 5/Root 1 0 R>>\nstartxref\n{}\n%%EOF\n", pdf.size());
}

TEST_F(ContestBooklet, IsTheJurysBeforeTheStartAndEveryonesAfterIt) {
    write_contest(-5min);
    fs::remove(scratch.write_sum_package("cup/problems/scan") + "/statement/problem.en.md");
    scratch.write("cup/problems/scan/statement/problem.en.pdf", bulky_pdf());
    scratch.write("cup/problems/sum/statement/problem.en.md", "Add them. ![](absent.png)\n");
    scratch.write("cup/problems.yaml", "- id: sum\n- id: scan\n");
    start();
    wait_for_empty_queue();
    EXPECT_THAT(send("judge", "GET", "/jury/problems").body, HasSubstr("absent.png is not among"));

    const Reply waiting = send("judge", "GET", "/booklet.pdf");
    EXPECT_EQ(waiting.status, 202);
    // A live page would take the PDF at its address for the end of its session.
    EXPECT_THAT(waiting.body, Not(HasSubstr("data-listens")));
    wait_for_empty_queue();
    const std::string pdf = send("judge", "GET", "/booklet.pdf").body;
    EXPECT_GT(pdf.size(), kibibytes(640).count) << pdf.substr(0, 2000);
    scratch.write("booklet.pdf", pdf);
    EXPECT_THAT(Command({"/usr/bin/pdftotext", scratch / "booklet.pdf", "-"}).wait().out,
                HasSubstr("Add them."));
    EXPECT_EQ(send("team1", "GET", "/booklet.pdf").status, 404);
    EXPECT_EQ(send("", "GET", "/booklet.pdf").status, 404);

    call("admin", "POST", "~/start");
    EXPECT_TRUE(send("team1", "GET", "/booklet.pdf").body == pdf);
}

}  // namespace
}  // namespace judge::test
