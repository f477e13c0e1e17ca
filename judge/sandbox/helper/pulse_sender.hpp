#pragma once

#include <sys/types.h>

#include <vector>

#include "judge/sandbox/protocol.hpp"

namespace judge::sandbox {

// Tells the judge, every 10 ms, whether a side of a dialogue is waiting and how long it has waited in all.
class PulseSender {
public:
    explicit PulseSender(int socket) : socket_(socket) {}

    void send_if_due(const std::vector<pid_t>& processes, Seconds cpu_time);

private:
    int socket_;
    Pulse last_{.taken = std::chrono::steady_clock::now()};
};

}  // namespace judge::sandbox
