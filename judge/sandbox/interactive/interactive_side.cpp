#include "judge/sandbox/interactive/interactive_side.hpp"

#include <spdlog/spdlog.h>

namespace judge::sandbox {

InteractiveSide::InteractiveSide(Slot& slot, RunRequest request, int input, int output, RunResult& result)
    : slot_(slot), result_(result) {
    pulse_.taken = std::chrono::steady_clock::now();
    request.input = input;
    slot_.start(request, output, result_.errors.get());
}

InteractiveSide::~InteractiveSide() {
    try {
        halt(std::nullopt);
    } catch (const std::exception& error) {
        spdlog::debug("while ending a side of a dialogue: {}", error.what());
    }
}

void InteractiveSide::receive() {
    running_ = false;  // and stays so if the helper reports a failure
    const Reply reply = slot_.receive();
    if (reply.pulse) {
        running_ = true;
        pulse_ = *reply.pulse;
        return;
    }
    static_cast<Outcome&>(result_) = reply.outcome;
    if (reply.cancelled) {
        result_.exit_code.reset();
        result_.signal.reset();
    }
    pulse_.taken = std::chrono::steady_clock::now();
    pulse_.is_asleep = true;
}

void InteractiveSide::halt(std::optional<Limit> limit) {
    if (!running_) {
        return;
    }
    slot_.cancel();
    while (running_) {
        receive();
    }
    result_.exceeded = result_.exceeded ? result_.exceeded : limit;
}

}  // namespace judge::sandbox
