#include "judge/sandbox/attached/attached_run.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <thread>

#include "judge/base/files/system_call.hpp"
#include "judge/sandbox/attached/streams.hpp"
#include "judge/sandbox/interactive/interactive_side.hpp"
#include "judge/sandbox/memory_errors.hpp"

namespace judge::sandbox {
namespace {

constexpr std::chrono::milliseconds longest_attached_wait{50};
// A program that flushes every line would pay for waking us each time, so we let small writes gather.
constexpr Bytes small_attached_write = kibibytes(2);
constexpr std::chrono::microseconds attached_gathering_time{300};

class AttachedRun {
public:
    AttachedRun(Slot& slot, const RunRequest& request, const Attachment& attachment)
        : request_(request),
          attachment_(attachment),
          input_(attachment.input, attachment.as_terminal),
          output_(output_stream(attachment.as_terminal)),
          errors_(attachment.on_errors ? output_stream(false) : Stream{}),
          result_(with_errors_to(attachment.on_errors ? errors_ : output_)),
          program_(slot, request, input_.program_end(), output_.theirs.get(), result_) {}

    Outcome follow(const std::stop_token& stop) {
        while (program_.is_running()) {
            if (stop.stop_requested()) {
                throw Cancelled{};
            }
            step();
            if (const std::optional<Limit> limit = crossed_limit()) {
                program_.halt(limit);
            }
        }
        while (pass_output_on()) {
        }
        if (!result_.exceeded && written_ > request_.limits.output) {
            result_.exceeded = Limit::output;
        }
        if (!result_.exceeded && result_.exit_code != 0 && has_memory_error(request_.runtime, last_errors_)) {
            result_.exceeded = Limit::memory;
        }
        return static_cast<const Outcome&>(result_);
    }

private:
    static RunResult with_errors_to(const Stream& stream) {
        RunResult result;
        result.errors =
            Descriptor(checked(::fcntl(stream.theirs.get(), F_DUPFD_CLOEXEC, 0), "connect stderr"));
        return result;
    }

    void step() {
        const auto awaited = [](int fd, short event) {
            return pollfd{.fd = fd, .events = event, .revents = 0};
        };
        std::array events{awaited(program_.readable(), POLLIN), awaited(input_.readable(), POLLIN),
                          awaited(input_.writable(), POLLOUT), awaited(output_.ours.get(), POLLIN),
                          awaited(errors_.ours.get(), POLLIN)};
        const bool is_idle = program_.pulse().is_asleep && !input_.keeps_program_waiting();
        const auto start = std::chrono::steady_clock::now();
        checked(retry_interrupted([&] {
                    return ::poll(events.data(), events.size(),
                                  static_cast<int>(longest_attached_wait.count()));
                }),
                "wait for the program");
        // Counted here, so that neither a slow reader of the output nor Ctrl-Z costs the program anything.
        if (is_idle) {
            idle_ += std::min<Seconds>(std::chrono::steady_clock::now() - start, longest_attached_wait);
        }
        if (events[0].revents != 0) {
            program_.receive();
        }
        if (events[1].revents != 0 && program_.is_running()) {
            input_.take();
        }
        if (events[2].revents != 0) {
            input_.pass_on();
        }
        const Bytes before = written_;
        if (pass_output_on() && written_ < before + small_attached_write) {
            std::this_thread::sleep_for(attached_gathering_time);
        }
    }

    std::optional<Limit> crossed_limit() const {
        const RunLimits& limits = request_.limits;
        if (written_ > limits.output) {
            return Limit::output;
        }
        if (idle_ > limits.wall_time || program_.pulse().offered > most_offered(limits)) {
            return Limit::wall_time;
        }
        return std::nullopt;
    }

    // Returns whether there was any.
    bool pass_output_on() {
        const Bytes before = written_;
        const std::string_view output = read_from(output_);
        if (!output.empty()) {
            attachment_.on_output(output);
        }
        const std::string_view errors = attachment_.on_errors ? read_from(errors_) : output;
        if (!errors.empty() && attachment_.on_errors) {
            attachment_.on_errors(errors);
        }
        last_errors_ += errors;
        if (last_errors_.size() > 2 * searched_for_memory_errors.count) {
            last_errors_.erase(0, last_errors_.size() - searched_for_memory_errors.count);
        }
        return written_ > before;
    }

    // Counts all that it reads, and leaves out what is past the limit.
    std::string_view read_from(const Stream& stream) {
        const ssize_t count = ::read(stream.ours.get(), block_.data(), block_.size());
        if (count < 0 && errno == EAGAIN) {
            return {};
        }
        const auto size = static_cast<std::size_t>(checked(count, "read the program's output"));
        const std::uint64_t room =
            request_.limits.output.count - std::min(written_, request_.limits.output).count;
        written_ += Bytes{size};
        return {block_.data(), std::min<std::size_t>(size, room)};
    }

    const RunRequest& request_;
    const Attachment& attachment_;
    InputFeed input_;
    Stream output_;
    Stream errors_;
    RunResult result_;
    InteractiveSide program_;

    std::array<char, 65536> block_{};
    Bytes written_;
    Seconds idle_{};  // asleep, and not for want of input
    std::string last_errors_;
};

}  // namespace

Outcome run_attached(Slot& slot, RunRequest request, const Attachment& attachment,
                     const std::stop_token& stop) {
    request.attached = true;
    return AttachedRun(slot, request, attachment).follow(stop);
}

}  // namespace judge::sandbox
