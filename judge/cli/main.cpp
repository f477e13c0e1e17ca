#include <unistd.h>

#include "judge/base/environment.hpp"
#include "judge/base/files/system_call.hpp"
#include "judge/cli/program.hpp"

int main(int argc, char** argv) {
    using namespace judge;
    const auto hand_over = [argv](const cli::Invocation&, const cli::ContestCommand&) -> cli::ExitCode {
        ::execv(contest_program_path().c_str(), argv);
        throw_errno("start " + contest_program_path().native());
    };
    return cli::run_program({argv + 1, argv + argc}, hand_over, cli::Interruption::Kind::command);
}
