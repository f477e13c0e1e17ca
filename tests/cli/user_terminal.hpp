#pragma once

#include <fcntl.h>
#include <pty.h>
#include <unistd.h>

#include <array>
#include <optional>

#include "judge/base/files/system_call.hpp"
#include "judge/base/text/text.hpp"
#include "tests/support/command.hpp"

namespace judge::test {

// A command in a session of its own, on a real terminal at which the test types.
class UserTerminal {
public:
    UserTerminal(std::vector<std::string> words, CommandOptions options, unsigned short columns = 80) {
        int master = -1;
        int slave = -1;
        const winsize size{.ws_row = 50, .ws_col = columns, .ws_xpixel = 0, .ws_ypixel = 0};
        checked(::openpty(&master, &slave, nullptr, nullptr, &size), "open a terminal");
        master_ = Descriptor(master);
        slave_ = Descriptor(slave);
        checked(::fcntl(master, F_SETFL, O_NONBLOCK), "prepare a terminal");
        options.environment.insert({{"TERM", "xterm"}, {"NO_COLOR", "1"}});
        words.insert(words.begin(),
                     {"sh", "-c", R"(exec setsid --ctty --wait "$@" <>"$0" >&0 2>&0)", path()});
        command_.emplace(words, options);
    }

    std::string path() const { return fs::read_symlink("/proc/self/fd/" + std::to_string(slave_.get())); }
    void type(std::string_view keys) const { write_all(master_.get(), keys); }

    const std::string& screen() {
        std::array<char, 4096> block{};
        for (ssize_t count = 0; (count = ::read(master_.get(), block.data(), block.size())) > 0;) {
            screen_.append(block.data(), static_cast<std::size_t>(count));
        }
        return screen_;
    }

    bool comes_to_show(std::string_view text) {
        return eventually([&] { return contains(screen(), text); });
    }

    // NOLINTBEGIN(bugprone-unchecked-optional-access): the constructor fills it
    pid_t id() const { return command_->id(); }
    CommandResult wait() { return command_->wait(); }
    // NOLINTEND(bugprone-unchecked-optional-access)

private:
    Descriptor master_;
    Descriptor slave_;
    std::optional<Command> command_;
    std::string screen_;
};

}  // namespace judge::test
