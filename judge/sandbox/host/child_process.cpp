#include "judge/sandbox/host/child_process.hpp"

#include <sys/wait.h>

// Boost 1.81 uses these three without including them.
#include <boost/optional.hpp>
#include <boost/type_traits.hpp>
#include <utility>

#include <boost/asio/io_context.hpp>
#include <boost/process/v2/default_launcher.hpp>
#include <boost/process/v2/process.hpp>
#include <boost/process/v2/stdio.hpp>

#include <spdlog/spdlog.h>

#include <array>
#include <string>
#include <vector>

namespace judge::sandbox {

namespace bp = boost::process::v2;

struct ChildProcess::State {
    boost::asio::io_context context;
    bp::process process;

    State(const fs::path& executable, int standard_input) : process(launch(executable, standard_input)) {}

    bp::process launch(const fs::path& executable, int standard_input) {
        // Set on the launcher, since bp::process_environment does not link in Boost 1.81's header-only form.
        constexpr std::array<const char*, 1> no_variables{nullptr};
        bp::default_process_launcher launcher;
        launcher.env = no_variables.data();
        return launcher(context, executable.native(), std::vector<std::string>{},
                        bp::process_stdio{.in = standard_input, .out = nullptr, .err = {}});
    }
};

ChildProcess::ChildProcess(const fs::path& executable, int standard_input)
    : state_(std::make_unique<State>(executable, standard_input)) {}

ChildProcess::~ChildProcess() {
    const pid_t pid = id();
    boost::system::error_code error;
    state_->process.wait(error);
    // The portable exit code does not tell a signal from an exit.
    const int status = state_->process.native_exit_code();
    if (!error && WIFSIGNALED(status)) {
        spdlog::debug("process {} was ended by signal {}", pid, WTERMSIG(status));
    }
    // Or Boost would signal a process id that is no longer ours.
    state_->process.detach();
}

pid_t ChildProcess::id() const {
    return state_->process.id();
}

}  // namespace judge::sandbox
