#include "judge/sandbox/helper/supervision/supervisor.hpp"

#include <poll.h>
#include <sys/socket.h>
#include <sys/stat.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <stdexcept>

#include "judge/base/files/system_call.hpp"
#include "judge/sandbox/helper/supervision/capture.hpp"
#include "judge/sandbox/helper/supervision/memory_death.hpp"
#include "judge/sandbox/helper/supervision/timekeeper.hpp"
#include "judge/sandbox/helper/supervision/usage.hpp"
#include "judge/sandbox/helper/supervision/written_files.hpp"

namespace judge::sandbox {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

// A program that flushes every line would pay for waking us each time, so we let small writes gather.
constexpr std::size_t small_write = 4096;
constexpr Clock::duration gathering_time = 300us;
// How many times its limits a program may spend ready to run before we blame the machine.
constexpr int patience = 20;

// Whether the judge, and not this helper, is at the other end of the program's stdout.
bool is_live(const RunRequest& request) {
    return request.interactive_core || request.attached;
}

Descriptor program_input(const RunRequest& request, Descriptor& given) {
    struct stat status{};
    const bool is_file = ::fstat(given.get(), &status) == 0 && S_ISREG(status.st_mode);
    return is_live(request) && !is_file ? std::move(given) : sealed_input(given.get());
}

class Supervisor {
public:
    Supervisor(const RunRequest& request, const Confinement& confinement, RunFiles& files, int socket)
        : request_(request),
          confinement_(confinement),
          input_(program_input(request, files.input)),
          output_(files.output.get(), files.likely_output.get()),
          errors_(files.errors.get()),
          written_(request.writable ? std::optional(WrittenFiles(request.directory)) : std::nullopt),
          start_(Clock::now()),
          program_(request, confinement,
                   {input_.get(), is_live(request) ? files.output.get() : output_.program_end(),
                    request.attached ? files.errors.get() : errors_.program_end()}),
          socket_(socket),
          time_(request.limits) {
        if (is_live(request)) {
            // Who sees the end of a pipe, and when, is up to the judge.
            input_.close();
            files.output.close();
        }
    }

    // False if interrupted.
    bool watch(std::array<int, 2> interruptions) {
        const auto readable = [](int fd) { return pollfd{.fd = fd, .events = POLLIN, .revents = 0}; };
        std::array events{readable(interruptions[0]), readable(interruptions[1]),
                          readable(program_.exit_notice()), readable(output_.readable()),
                          readable(errors_.readable())};
        const Clock::duration interval = request_.limits.processes > 1 ? 10ms : 2ms;
        Clock::time_point next_check = start_ + interval;
        bool gathering = false;
        while (!exceeded_) {
            const Clock::duration until_check = rest_before(next_check);
            const timespec timeout{
                .tv_sec = 0,
                .tv_nsec = (gathering ? std::min(gathering_time, until_check) : until_check) / 1ns};
            events[3].revents = events[4].revents = 0;
            checked(retry_interrupted(
                        [&] { return ::ppoll(events.data(), gathering ? 3 : 5, &timeout, nullptr); }),
                    "wait for the program");
            if (events[0].revents != 0 || events[1].revents != 0) {
                return false;
            }
            if (events[2].revents != 0) {
                break;
            }
            const std::size_t moved = (gathering || events[3].revents != 0 ? output_.pump() : 0) +
                                      (gathering || events[4].revents != 0 ? errors_.pump() : 0);
            gathering = moved > 0 && moved < small_write;
            if (streamed() > request_.limits.output) {
                exceeded_ = Limit::output;
            } else if (Clock::now() >= next_check) {
                exceeded_ = check_limits();
                next_check = Clock::now() + interval;
            }
        }
        return true;
    }

    Reply conclude() {
        Outcome outcome = program_.finish();
        outcome.wall_time = Clock::now() - start_;
        outcome.peak_memory = std::max(outcome.peak_memory, peak_.memory);
        while (output_.pump() + errors_.pump() > 0) {
        }
        outcome.exceeded = exceeded_ ? exceeded_ : crossed_between_checks(outcome);
        return {.outcome = outcome, .output_was_likely = output_.finish()};
    }

private:
    Clock::duration rest_before(Clock::time_point moment) const {
        return time_.is_trying_core() ? 0ms : std::max<Clock::duration>(moment - Clock::now(), 0ms);
    }

    Bytes streamed() const { return output_.total() + errors_.total(); }

    bool wrote_too_much() const {
        const std::optional<Bytes> in_files = written_ ? written_->size() : Bytes{};
        return !in_files || streamed() + *in_files > request_.limits.output;
    }

    std::optional<Limit> check_limits() {
        const RunLimits& limits = request_.limits;
        const std::vector<pid_t> processes =
            limits.processes > 1 ? descendants(limits.processes) : std::vector{program_.id()};
        const Usage usage = measure(processes);
        peak_.memory = std::max(peak_.memory, usage.memory);
        peak_.address_space = std::max(peak_.address_space, usage.address_space);
        peak_.stack = std::max(peak_.stack, usage.stack);
        // Reading untouched memory costs page tables and nothing else.
        if (usage.memory > limits.memory || usage.page_tables > limits.memory) {
            return Limit::memory;
        }
        if (usage.processes > limits.processes) {
            return Limit::processes;
        }
        if (usage.threads > limits.threads) {
            return Limit::threads;
        }
        if (usage.cpu_time > limits.cpu_time) {
            return Limit::cpu_time;
        }
        if (wrote_too_much()) {
            return Limit::output;
        }
        if (!time_.look(processes, usage.cpu_time)) {
            return std::nullopt;
        }
        if (is_live(request_)) {
            send_pulse();  // the judge keeps the wall limit, as only it sees what the program waits for
            return std::nullopt;
        }
        return waited_too_long() ? std::optional(Limit::wall_time) : std::nullopt;
    }

    // A judge that is not listening must not keep us from the limits. The next pulse makes up for a lost one.
    void send_pulse() const {
        const std::string bytes = encode(Reply{.pulse = Pulse{time_.spent(), Clock::now()}});
        ::send(socket_, bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
    }

    // One that is computing is left to the CPU limit.
    bool waited_too_long() const {
        const RunLimits& limits = request_.limits;
        const TimeSpent& spent = time_.spent();
        if ((spent.is_asleep && spent.charged() > limits.wall_time) || spent.offered > most_offered(limits)) {
            return true;
        }
        if (spent.ready > patience * longest_time_in(limits)) {
            throw std::runtime_error("the machine is too busy to run the program");
        }
        return false;
    }

    std::optional<Limit> crossed_between_checks(const Outcome& outcome) const {
        if (outcome.peak_memory > request_.limits.memory ||
            died_for_memory(request_, confinement_, outcome, peak_) ||
            (!request_.attached && reported_memory_error(request_, outcome, errors_.destination()))) {
            return Limit::memory;
        }
        if (outcome.cpu_time > request_.limits.cpu_time) {
            return Limit::cpu_time;
        }
        if (wrote_too_much() || (request_.writable && outcome.signal == SIGXFSZ)) {
            return Limit::output;
        }
        return std::nullopt;
    }

    const RunRequest& request_;
    const Confinement& confinement_;
    Descriptor input_;
    Capture output_;
    Capture errors_;
    std::optional<WrittenFiles> written_;
    Clock::time_point start_;
    RunningProgram program_;

    int socket_;
    Timekeeper time_;
    std::optional<Limit> exceeded_;
    Usage peak_;
};

}  // namespace

Reply supervise(const RunRequest& request, const Confinement& confinement, RunFiles files,
                std::array<int, 2> interruptions) {
    Supervisor supervisor(request, confinement, files, interruptions[0]);
    const bool cancelled = !supervisor.watch(interruptions);
    if (cancelled && !is_live(request)) {
        return {.cancelled = true};
    }
    Reply reply = supervisor.conclude();
    reply.cancelled = cancelled;
    return reply;
}

}  // namespace judge::sandbox
