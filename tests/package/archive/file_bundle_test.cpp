#include "judge/package/archive/file_bundle.hpp"
#include "tests/support/expectations.hpp"
#include "tests/support/zip.hpp"

namespace judge::test {
namespace {

TEST(SubmittedArchive, IsRefusedIfItEscapesLinksRepeatsOrSwells) {
    const auto code_for = [](const std::vector<ZipEntry>& entries) {
        return refusal_of([&] { package::require_tree(package::unzipped(zip_of(entries), kibibytes(1))); })
            .code;
    };
    EXPECT_EQ(code_for({{.name = "./src\\a.cpp"}, {.name = "__MACOSX/._a"}}), "nothing thrown");
    EXPECT_EQ(code_for({{.name = "../a.cpp"}}), "bad-file-name");
    EXPECT_EQ(code_for({{.name = "a"}, {.name = "a/b"}}), "bad-file-name");
    EXPECT_EQ(code_for({{.name = "a.cpp", .content = "b", .is_link = true}}), "bad-archive");
    EXPECT_EQ(code_for({{.name = "a.cpp"}, {.name = "./a.cpp"}}), "bad-archive");
    EXPECT_EQ(code_for({{.name = "a.cpp", .content = std::string(1025, ' ')}}), "too-large");
}

}  // namespace
}  // namespace judge::test
