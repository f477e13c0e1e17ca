#include <csignal>

#include "judge/cli/program.hpp"
#include "judge/service/commands.hpp"

int main(int argc, char** argv) {
    using namespace judge;
    static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
    const auto run = [](const cli::Invocation& invocation, const cli::ContestCommand& command) {
        return std::visit([&](const auto& arguments) { return service::run(invocation, arguments); },
                          command);
    };
    return cli::run_program({argv + 1, argv + argc}, run, cli::Interruption::Kind::service);
}
