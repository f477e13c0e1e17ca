// The two programs talk straight through pipes. The judge keeps ends of its own, and so decides what each
// learns of the other's death:
//
//   - It keeps both read ends, so nobody gets SIGPIPE, and empties a pipe whose reader has gone.
//   - It keeps the program's write end, so the partner sees the end of its input only when we let it. After a
//     failure of the program that is once the partner has done all it can with what it was sent. So whether
//     the partner "was first" follows from what was said, and not from who got the core.
//
// Only a run that is counted or listened to goes through relays in the judge.
#include "judge/sandbox/interactive/interactive_run.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <memory>

#include "judge/base/files/system_call.hpp"
#include "judge/sandbox/interactive/interactive_side.hpp"
#include "judge/sandbox/interactive/relay.hpp"

namespace judge::sandbox {
namespace {

using Moment = std::chrono::steady_clock::time_point;

// Pulses in a row that must find the partner waiting. A few show that it has nothing left to do. Many are
// asked of one that has closed its output, and so is likely to be on its way out, or before it is blamed.
constexpr std::size_t few_pulses = 5;
constexpr std::size_t many_pulses = 100;
// How many times its wall limits a dialogue may take before we blame the machine.
constexpr int dialogue_patience = 20;
// A relayed program that has lost its partner and then slept for this long is waiting for an answer.
constexpr Seconds longest_pause{0.2};
constexpr Bytes most_kept_unread = kibibytes(4);
// By a relay that only listens, so that a side that talks without end is held up as it is by a pipe.
constexpr Bytes most_held_for_listener = kibibytes(64);

Pipe roomy_pipe() {
    Pipe pipe = make_pipe();
    // As in other judges, so that a side may write much before it reads. A user's quota may refuse it.
    ::fcntl(pipe.write_end.get(), F_SETPIPE_SZ, static_cast<int>(mebibytes(1).count));
    // Opening /dev/stdin or /dev/stdout checks the pipe's mode, and the programs may be another user.
    checked(::fchmod(pipe.write_end.get(), 0666), "prepare a pipe");
    return pipe;
}

// Only once the reader has gone, since it shares the mode that we set. Valid until the thread's next call.
std::string_view drain_some(const Pipe& pipe) {
    thread_local std::array<char, 65536> block;
    checked(::fcntl(pipe.read_end.get(), F_SETFL, O_NONBLOCK), "prepare a pipe");
    const ssize_t count = ::read(pipe.read_end.get(), block.data(), block.size());
    return {block.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0))};
}

bool has_no_writer(const Pipe& pipe) {
    pollfd state{.fd = pipe.read_end.get(), .events = 0, .revents = 0};
    return ::poll(&state, 1, 0) > 0;
}

class InteractiveRun {
public:
    InteractiveRun(const InteractiveRequest& request, Slot& program_slot, Slot& partner_slot,
                   InteractiveResult& result)
        : request_(request),
          result_(result),
          relay_(request.most_relayed || request.listener ? relay_for(Speaker::program) : nullptr),
          partner_relay_(request.listener ? relay_for(Speaker::partner) : nullptr),
          partner_(partner_slot, request.partner, to_partner_.read_end.get(),
                   partner_relay_ ? partner_relay_->writers_end() : to_program_.write_end.get(),
                   result.partner),
          program_(program_slot, request.program, to_program_.read_end.get(),
                   relay_ ? relay_->writers_end() : to_partner_.write_end.get(), result.program) {
        if (!relay_) {
            to_program_.write_end.close();
        }
    }

    void hold(const std::stop_token& stop) {
        while (program_.is_running() || partner_.is_running()) {
            take_next_events(stop);
            if (request_.most_relayed) {
                mind_relay();
            } else if (partner_relay_) {
                mind_listener();
            }
            if (program_.is_running()) {
                mind_program();
            }
            if (!program_.is_running() && partner_.is_running()) {
                mind_partner();
            }
        }
        while (pump_relays() || take_unread() || (partner_relay_ && !drain_some(to_program_).empty())) {
        }
        if ((may_finish_ || request_.most_relayed) && sent_too_much() && !result_.program.exceeded) {
            result_.program.exceeded = Limit::output;
        }
    }

private:
    std::unique_ptr<Relay> relay_for(Speaker speaker) {
        const bool is_program = speaker == Speaker::program;
        const bool is_counted = is_program && request_.most_relayed;
        return std::make_unique<Relay>(roomy_pipe(),
                                       is_program ? to_partner_.write_end : to_program_.write_end,
                                       is_counted ? std::nullopt : std::optional(most_held_for_listener),
                                       [this, speaker](std::string_view piece) {
                                           if (request_.listener && (speaker == Speaker::partner || !told_)) {
                                               request_.listener(speaker, piece);
                                           }
                                       });
    }

    bool pump_relays() {
        const bool moved = relay_ && relay_->pump();
        return (partner_relay_ && partner_relay_->pump()) || moved;
    }

    // Pulses keep coming, so this never waits for long.
    void take_next_events(const std::stop_token& stop) {
        const auto readable = [](int fd) { return pollfd{.fd = fd, .events = POLLIN, .revents = 0}; };
        const auto source = [&](const auto& relay) { return readable(relay ? relay->readable() : -1); };
        const auto destination = [](const auto& relay) {
            return pollfd{.fd = relay ? relay->writable() : -1, .events = POLLOUT, .revents = 0};
        };
        std::array events{readable(partner_.readable()),
                          readable(program_.readable()),
                          readable(partner_.is_running() ? -1 : to_partner_.read_end.get()),
                          readable(program_.is_running() || hung_up_ ? -1 : to_program_.read_end.get()),
                          source(relay_),
                          destination(relay_),
                          source(partner_relay_),
                          destination(partner_relay_)};
        checked(retry_interrupted([&] { return ::poll(events.data(), events.size(), -1); }),
                "wait for the sandbox");
        if (events[0].revents != 0) {
            partner_.receive();
        }
        if (events[1].revents != 0) {
            program_.receive();
            restart_quiet();
        }
        if (stop.stop_requested()) {
            throw Cancelled{};
        }
        if (events[2].revents != 0) {
            take_unread();
        }
        if (events[3].revents != 0) {
            hung_up_ = drain_some(to_program_).empty();
            restart_quiet();
        }
        if (events[0].revents != 0) {
            partner_.is_running() ? count_quiet_pulse() : after_partner();
        }
        const Seconds allowed = request_.program.limits.wall_time + request_.partner.limits.wall_time;
        if (std::max(program_.pulse().taken, partner_.pulse().taken) - start_ > dialogue_patience * allowed) {
            throw JudgeError({.code = "machine-too-busy",
                              .message = "the machine is too busy to run the program",
                              .hint = "Try again when it is quieter, or use fewer --jobs."});
        }
    }

    bool take_unread() {
        const std::string_view piece = drain_some(to_partner_);
        if (unread_ < most_kept_unread) {
            write_all(result_.program.output.get(), piece.substr(0, most_kept_unread.count - unread_.count));
        }
        unread_ += Bytes{piece.size()};
        return !piece.empty();
    }

    void restart_quiet() {
        quiet_since_ = std::chrono::steady_clock::now();
        quiet_pulses_ = 0;
    }

    void count_quiet_pulse() {
        const Pulse& pulse = partner_.pulse();
        quiet_pulses_ = pulse.is_asleep && pulse.taken > quiet_since_ ? quiet_pulses_ + 1 : 0;
    }

    void after_partner() {
        result_.partner_was_first = !told_;
        if (!told_) {
            may_finish_ = !request_.program_may_finish || request_.program_may_finish(result_.partner);
            if (!may_finish_) {
                program_.halt(std::nullopt);
            }
        }
    }

    bool sent_too_much() const {
        const Bytes limit = request_.program.limits.output;
        return request_.most_relayed
                   ? unread_ + relay_->backlog() > limit || relay_->total() > request_.most_relayed
                   : unread_ > limit;
    }

    void mind_listener() {
        if (pump_relays()) {
            restart_quiet();
        }
        if (!partner_.is_running() && partner_relay_->is_drained()) {
            to_program_.write_end.close();
        }
    }

    void mind_relay() {
        const bool moved = pump_relays();
        if (moved) {
            restart_quiet();
        }
        if (sent_too_much()) {
            program_.halt(Limit::output);
            partner_.halt(std::nullopt);
        } else if (moved || partner_.is_running()) {
            asleep_when_last_heard_ = program_.pulse().asleep;
        } else if (program_.pulse().asleep - asleep_when_last_heard_ > longest_pause) {
            program_.halt(std::nullopt);
        }
    }

    // The program does not pay for the time in which the partner computed or waited for a core.
    bool waited_too_long() const {
        const RunLimits& limits = request_.program.limits;
        const Pulse& program = program_.pulse();
        const Pulse& partner = partner_.pulse();
        return (program.is_asleep && partner.is_asleep &&
                program.charged() - partner.ready > limits.wall_time) ||
               program.offered - partner.cpu_time > most_offered(limits);
    }

    void mind_program() {
        if (sent_too_much()) {
            program_.halt(Limit::output);
        } else if (waited_too_long()) {
            program_.halt(Limit::wall_time);
            restart_quiet();
        }
    }

    void mind_partner() {
        const RunResult& program = result_.program;
        const Pulse& pulse = partner_.pulse();
        const bool deadlock = program.exceeded == Limit::wall_time;
        if (!told_) {
            const bool failed = !program.succeeded() || program.cpu_time > request_.time_limit;
            const bool has_it_all = !relay_ || relay_->is_drained();
            if ((!failed && has_it_all) || deadlock ||
                quiet_pulses_ >= (has_no_writer(to_program_) ? many_pulses : few_pulses)) {
                to_partner_.write_end.close();
                told_ = pulse;
            }
        } else if (deadlock && pulse.cpu_time > told_->cpu_time) {
            partner_.halt(std::nullopt);  // it woke, so it was waiting for the program
        } else if (deadlock ? quiet_pulses_ >= many_pulses
                            : pulse.asleep - told_->asleep > request_.partner.limits.wall_time) {
            partner_.halt(Limit::wall_time);
        }
    }

    const InteractiveRequest& request_;
    InteractiveResult& result_;
    Moment start_ = std::chrono::steady_clock::now();
    Pipe to_program_ = roomy_pipe();
    Pipe to_partner_ = roomy_pipe();
    std::unique_ptr<Relay> relay_;  // the program's
    std::unique_ptr<Relay> partner_relay_;
    InteractiveSide partner_;
    InteractiveSide program_;

    std::optional<Pulse> told_;         // the partner's last, when it was shown the end of its input
    Seconds asleep_when_last_heard_{};  // the relayed program's
    bool may_finish_ = false;
    bool hung_up_ = false;  // nothing more can come from the partner
    Bytes unread_;
    Moment quiet_since_;
    std::size_t quiet_pulses_ = 0;
};

}  // namespace

void run_interactively(const InteractiveRequest& request, Slot& program_slot, Slot& partner_slot,
                       InteractiveResult& result, const std::stop_token& stop) {
    InteractiveRun(request, program_slot, partner_slot, result).hold(stop);
}

}  // namespace judge::sandbox
