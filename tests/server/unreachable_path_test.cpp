#include "tests/server/served.hpp"

namespace judge::test {
namespace {

using UnreachablePath = Served;

// A loop of links stops even root, as a closed directory stops other users.
TEST_F(UnreachablePath, IsTheUsersMistakeAndIsNamed) {
    fs::create_symlink("loop", scratch / "loop");
    const std::string unused = "127.0.0.1:" + std::to_string(free_port());
    for (const Words& words : {Words{"worker", "--server", "http://" + unused, "--nats", "nats://" + unused,
                                     "--token-file", "loop/file"},
                               Words{"serve", "cup", "--listen", unused, "--data", "loop/file"}}) {
        const CommandResult result = run_judge(words, {.directory = scratch.path()});
        EXPECT_EQ(result.exit_code, 2) << words.front();
        EXPECT_THAT(result.err, HasSubstr("loop/file: cannot reach this path"));
    }
}

}  // namespace
}  // namespace judge::test
