#include "judge/sandbox/helper/pulse_sender.hpp"

#include <sys/socket.h>

#include "judge/sandbox/helper/usage.hpp"

namespace judge::sandbox {

void PulseSender::send_if_due(const std::vector<pid_t>& processes, Seconds cpu_time) {
    const auto now = std::chrono::steady_clock::now();
    if (now - last_.taken < std::chrono::milliseconds(10)) {
        return;
    }
    const bool waiting = !any_ready_to_run(processes);
    // Only from one sighting to the next, so that doubt counts in the program's favour.
    const Seconds more = waiting && last_.waiting ? now - last_.taken : Seconds{};
    last_ = {.taken = now, .cpu_time = cpu_time, .waited = last_.waited + more, .waiting = waiting};
    // A judge that is not listening must not keep us from the limits. The next pulse makes up for a lost one.
    const std::string bytes = encode(Reply{.pulse = last_});
    ::send(socket_, bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
}

}  // namespace judge::sandbox
