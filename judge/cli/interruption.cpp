#include "judge/cli/interruption.hpp"

#include <pthread.h>

#include <csignal>
#include <cstdlib>

namespace judge::cli {
namespace {

constexpr int work_is_over = SIGUSR1;

sigset_t watched_signals() {
    sigset_t signals;
    sigemptyset(&signals);
    for (const int signal : {SIGINT, SIGTERM, work_is_over}) {
        sigaddset(&signals, signal);
    }
    // Under nohup it is ignored, and must stay so.
    struct sigaction on_hangup{};
    if (::sigaction(SIGHUP, nullptr, &on_hangup) == 0 && on_hangup.sa_handler != SIG_IGN) {
        sigaddset(&signals, SIGHUP);
    }
    return signals;
}

[[noreturn]] void die_of(int signal) {
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, signal);
    static_cast<void>(std::signal(signal, SIG_DFL));
    ::pthread_sigmask(SIG_UNBLOCK, &only, nullptr);
    static_cast<void>(std::raise(signal));
    std::_Exit(128 + signal);  // as pid 1 of a container, signals do not kill us
}

}  // namespace

Interruption::Interruption(Kind kind) : kind_(kind) {
    const sigset_t signals = watched_signals();
    ::pthread_sigmask(SIG_BLOCK, &signals, nullptr);
    listener_ = std::thread([this] { listen(); });
}

Interruption::~Interruption() {
    ::pthread_kill(listener_.native_handle(), work_is_over);
    listener_.join();
    if (signal_ != 0 && !is_forgiven_) {
        die_of(signal_);
    }
}

void Interruption::listen() {
    const sigset_t signals = watched_signals();
    int signal = 0;
    if (::sigwait(&signals, &signal) != 0 || signal == work_is_over) {
        return;
    }
    signal_ = signal;
    source_.request_stop();
    // Work that is stuck, say reading a terminal, gets a moment. The helpers end their runs either way.
    sigset_t over;
    sigemptyset(&over);
    sigaddset(&over, work_is_over);
    const timespec grace{.tv_sec = kind_ == Kind::service ? 8 : 2, .tv_nsec = 0};
    if (::sigtimedwait(&over, nullptr, &grace) != work_is_over) {
        die_of(signal);
    }
}

}  // namespace judge::cli
