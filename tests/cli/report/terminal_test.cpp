#include <pty.h>
#include <unistd.h>

#include <array>
#include <thread>

#include "judge/base/files/system_call.hpp"
#include "tests/cli/session.hpp"

namespace judge::test {
namespace {

class Terminal : public Session {
protected:
    Terminal() { options.environment = {{"TERM", "xterm"}, {"NO_COLOR", ""}}; }

    // What appears on a real terminal, to which `redirection` sends some of a grading's streams as "$0".
    std::string screen_of(const std::string& redirection) {
        int master_fd = -1;
        int slave_fd = -1;
        checked(::openpty(&master_fd, &slave_fd, nullptr, nullptr, nullptr), "open a terminal");
        const Descriptor master(master_fd);
        std::string screen;
        {
            const std::jthread reader([&] {
                std::array<char, 4096> block{};
                for (ssize_t count = 0; (count = ::read(master.get(), block.data(), block.size())) > 0;) {
                    screen.append(block.data(), static_cast<std::size_t>(count));
                }
            });
            const Descriptor slave(slave_fd);
            Words words = judge_words({"grade", "sum", "right.cpp"});
            words.insert(words.begin(), {"sh", "-c", "exec \"$@\" " + redirection,
                                         fs::read_symlink("/proc/self/fd/" + std::to_string(slave.get()))});
            result = Command(words, options).wait();
        }
        EXPECT_EQ(result.exit_code, 0);
        return screen;
    }

    CommandResult result;
};

constexpr const char* all_on_screen = R"(>"$0" 2>&1)";

TEST_F(Terminal, ShowsProgressThenErasesItAndColoursTheVerdict) {
    use_own_cache();
    EXPECT_THAT(screen_of(all_on_screen),
                testing::ContainsRegex("Compiling right.cpp.*0/3 Testing "
                                       "right.cpp.*\r\033\\[K\033\\[1mright.cpp.*\033\\[1;32mAccepted"));
}

TEST_F(Terminal, NoColorLeavesOnlyTheProgress) {
    options.environment["NO_COLOR"] = "1";
    const std::string screen = screen_of(all_on_screen);
    EXPECT_THAT(screen, testing::ContainsRegex("Testing right.cpp.*Accepted"));
    EXPECT_THAT(replace_all(screen, "\r\033[K", ""), Not(HasSubstr("\033")));
}

TEST_F(Terminal, ADumbOneGetsPlainText) {
    options.environment["TERM"] = "dumb";
    const std::string screen = screen_of(all_on_screen);
    EXPECT_THAT(screen, StartsWith("right.cpp on sum"));
    EXPECT_THAT(screen, Not(HasSubstr("\033")));
}

TEST_F(Terminal, ARedirectedStreamGetsNeitherColourNorProgress) {
    EXPECT_THAT(screen_of(R"(2>"$0")"), HasSubstr("Testing"));
    EXPECT_THAT(result.out, StartsWith("right.cpp on sum"));
    EXPECT_THAT(screen_of(R"(>"$0")"), HasSubstr("Accepted"));
    EXPECT_EQ(result.err, "");
}

}  // namespace
}  // namespace judge::test
