#pragma once

#include <atomic>
#include <stop_token>
#include <thread>

namespace judge::cli {

// Turns Ctrl-C and its kin into a stop request, so that the work unwinds and clears up after itself. On
// destruction the process then dies of that signal, as its parent expects. Make it before any other thread.
class Interruption {
public:
    // A service gets longer to unwind, as it has requests to finish.
    enum class Kind { command, service };

    explicit Interruption(Kind kind);
    Interruption(const Interruption&) = delete;
    Interruption& operator=(const Interruption&) = delete;
    ~Interruption();

    std::stop_token token() const { return source_.get_token(); }
    // For work to which a signal is the usual end: the process then exits as it would have anyway.
    void forgive() { is_forgiven_ = true; }

private:
    void listen();

    Kind kind_;
    bool is_forgiven_ = false;
    std::stop_source source_;
    std::atomic<int> signal_ = 0;
    std::thread listener_;
};

}  // namespace judge::cli
