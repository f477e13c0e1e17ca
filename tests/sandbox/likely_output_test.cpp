// Comparing an output on the way must change nothing of what the judge reads afterwards.
#include <gmock/gmock.h>
#include <sys/stat.h>

#include <random>

#include "tests/sandbox/harness/probe_runner.hpp"

namespace judge::test {
namespace {

sandbox::RunResult run_with_likely_output(ProbeRunner& bench, std::vector<std::string> command,
                                          std::string_view input, const Descriptor& likely) {
    const Descriptor given = memory_file(input);
    sandbox::RunRequest request = ProbeRunner::request_for("limits");
    request.command = std::move(command);
    request.input = input.empty() ? -1 : given.get();
    request.likely_output = likely.get();
    request.runtime.shell_tools = true;
    request.limits = {.cpu_time = Seconds(20), .wall_time = Seconds(20), .processes = 8};
    return bench.pool.run(request, {});
}

ino_t inode_of(const Descriptor& file) {
    struct stat status{};
    EXPECT_EQ(::fstat(file.get(), &status), 0);
    return status.st_ino;
}

TEST(LikelyOutput, TheResultIsWhatWasPrintedWhereverThatDiffers) {
    constexpr std::size_t block = 65536;
    ProbeRunner bench;
    std::mt19937 random(1);
    std::string text(3 * block, ' ');
    std::ranges::generate(text, [&] { return static_cast<char>(random()); });
    const Descriptor likely = memory_file(text);
    std::vector<std::string> outputs{text, text + "\n", text + text};
    for (const std::size_t place :
         {0UL, 1UL, 4096UL, block - 1, block, block + 1, 2 * block, 3 * block - 1}) {
        outputs.push_back(text.substr(0, place));
        ++outputs.emplace_back(text)[place];
    }
    for (const std::string& output : outputs) {
        for (const char* piece : {"bs=1000", "bs=65536", "bs=1M"}) {
            const sandbox::RunResult run = run_with_likely_output(bench, {"/bin/dd", piece}, output, likely);
            ASSERT_TRUE(run.succeeded());
            EXPECT_TRUE(read_up_to(run.output.get(), mebibytes(1)) == output)
                << output.size() << " " << piece;
            EXPECT_EQ(inode_of(run.output) == inode_of(likely), output == text);
        }
    }
    EXPECT_TRUE(read_range(likely.get(), {}, mebibytes(1)) == text);
}

TEST(InEveryModeLikelyOutput, TheProgramGetsNoDescriptorOfIt) {
    ProbeRunner bench;
    const sandbox::RunResult run = run_with_likely_output(
        bench,
        {"/bin/bash", "-c", "for ((fd = 0; fd < 64; ++fd)); do read -r -t 0 -u $fd && echo $fd; done; cat"},
        "", memory_file("secret\n"));
    EXPECT_EQ(read_up_to(run.output.get(), kibibytes(1)), "0\n");
}

}  // namespace
}  // namespace judge::test
