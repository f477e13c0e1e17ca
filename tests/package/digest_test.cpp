#include "judge/package/digest.hpp"

#include "judge/package/reader.hpp"
#include "tests/support/expectations.hpp"
#include "tests/support/scratch.hpp"

namespace judge::test {
namespace {

std::string digest_with(const std::string& file, std::string_view content) {
    const Scratch scratch;
    const std::string sum = scratch.write_sum_package();
    scratch.write("sum/" + file, content);
    return package::digest_of(package::read_package(sum));
}

TEST(PackageDigest, IgnoresWhatNoVerdictDependsOn) {
    const std::string usual = digest_with("notes.txt", "");
    EXPECT_EQ(digest_with("statement/problem.en.md", "Reworded."), usual);
    EXPECT_EQ(digest_with("judge.yaml", "hints: [Add them.]"), usual);
}

TEST(PackageDigest, ChangesWithAllThatAVerdictDependsOn) {
    const std::string start = "problem_format_version: 2025-09\nlimits: ";
    std::set<std::string> seen;
    for (const auto& [file, content] : std::vector<std::pair<std::string, std::string>>{
             {"notes.txt", ""},
             {"problem.yaml", start + "{time_limit: 2, memory: 64}"},
             {"problem.yaml", start + "{time_limit: 1, memory: 65}"},
             {"problem.yaml", start + "{time_limit: 1, memory: 64}\nallow_file_writing: true"},
             {"judge.yaml", "checker: exact"},
             {"include/cpp/a.h", ""},
             {"data/secret/1.in", "changed"},
             {"data/secret/1.ans", "changed"},
             {"data/secret/1.files/a", ""},
             {"data/secret/1.yaml", "args: [case_sensitive]"},
             {"data/secret/1.yaml", "output_validator_args: [case_sensitive]"}}) {
        EXPECT_TRUE(seen.insert(digest_with(file, content)).second) << file << ": " << content;
    }
}

}  // namespace
}  // namespace judge::test
