#include <gmock/gmock.h>

#include "judge/base/files/files.hpp"

namespace judge::test {
namespace {

// Building the image needs a container engine, which the suite does without.
TEST(Dockerfile, CopiesAllTheBundledDataBeforeTheBuildRunsTheProgram) {
    const fs::path source = fs::canonical(JUDGE_SOURCE_DIR);
    const std::string dockerfile = read_file(source / "docker/Dockerfile");
    const std::size_t whole_build = dockerfile.find("\nRUN ninja -C build\n");
    ASSERT_NE(whole_build, std::string::npos);
    const std::string allowed = read_file(source / "docker/Dockerfile.dockerignore");
    const std::vector<fs::path> links = sorted_entries(JUDGE_BIN_DIR "/../share/judge");
    ASSERT_THAT(links, testing::Not(testing::IsEmpty()));
    for (const fs::path& link : links) {
        const std::string folder = *fs::canonical(link).lexically_relative(source).begin();
        EXPECT_LT(dockerfile.find("\nCOPY " + folder + " "), whole_build) << folder;
        EXPECT_THAT(allowed, testing::HasSubstr("\n!" + folder + "\n"));
    }
}

}  // namespace
}  // namespace judge::test
