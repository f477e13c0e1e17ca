#pragma once

#include "judge/sandbox/slot.hpp"

namespace judge::sandbox {

// One of the two programs of a dialogue, as the judge sees it through its helper. It is ended at the latest
// on destruction, which leaves the helper ready for another run.
class InteractiveSide {
public:
    // Fills in the outcome of `result` when the program ends, and writes to its `errors`.
    InteractiveSide(Slot& slot, RunRequest request, int input, int output, RunResult& result);
    InteractiveSide(const InteractiveSide&) = delete;
    InteractiveSide& operator=(const InteractiveSide&) = delete;
    ~InteractiveSide();

    bool is_running() const { return running_; }
    // Readable when there is something to receive; -1 after the end.
    int readable() const { return running_ ? slot_.readable() : -1; }
    // Takes in a pulse, or the end.
    void receive();
    const Pulse& pulse() const { return pulse_; }

    // Ends it, and waits for that. With a `limit` it is to blame; without, it gets no exit status.
    void halt(std::optional<Limit> limit);

private:
    Slot& slot_;
    RunResult& result_;
    Pulse pulse_;
    bool running_ = true;
};

}  // namespace judge::sandbox
