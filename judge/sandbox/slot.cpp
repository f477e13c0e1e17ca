#include "judge/sandbox/slot.hpp"

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <spdlog/spdlog.h>

#include <array>
#include <chrono>
#include <thread>

#include "judge/base/files/system_call.hpp"
#include "judge/sandbox/channel.hpp"

namespace judge::sandbox {

HelperLost::HelperLost()
    : JudgeError({.code = "sandbox-lost",
                  .message = "the sandbox's helper process was killed",
                  .hint = "Check whether the machine is out of memory, then try again."}) {}

Slot::Slot(const fs::path& helper, Setup setup) : setup_(std::move(setup)) {
    if (::access(helper.c_str(), X_OK) != 0) {
        throw JudgeError({.code = "broken-installation",
                          .message = "the sandbox's helper is missing",
                          .hint = "Install judge again; the program does not work copied on its own.",
                          .file = helper});
    }
    std::array<int, 2> ends{};
    checked(::socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()), "make a socket pair");
    socket_ = Descriptor(ends[0]);
    helper_.emplace(helper, Descriptor(ends[1]).get());
    spdlog::debug("started sandbox helper {}", helper_->id());
    try {
        greet();
    } catch (...) {
        shut_down();
        throw;
    }
}

Slot::~Slot() {
    shut_down();
}

void Slot::greet() {
    send_packet(socket_.get(), encode(setup_));
    const std::optional<Packet> packet = receive_packet(socket_.get());
    if (!packet) {
        throw HelperLost();
    }
    auto greeting = decode<Greeting>(packet->bytes);
    if (!greeting.failure.empty()) {
        throw JudgeError(
            {.code = "no-sandbox",
             .message = "programs cannot be run safely here: " + greeting.failure,
             .hint = "judge needs Linux 5.14 or later with Landlock or user namespaces, and "
                     "JUDGE_DISABLE must leave one of them on. `judge doctor` shows how to get them."});
    }
    layers_ = std::move(greeting.layers);
}

void Slot::shut_down() noexcept {
    // The socket ends only once both of the helper's processes have cleared up and gone.
    ::shutdown(socket_.get(), SHUT_WR);
    char unread = 0;
    // NOLINTNEXTLINE(clang-analyzer-unix.BlockInCriticalSection): it misses that the pool has unlocked
    while (retry_interrupted([&] { return ::recv(socket_.get(), &unread, 1, 0); }) > 0) {
    }
    helper_.reset();
    // The cgroup exists only if both were killed, and then the program may still be dying.
    for (int tries = 0; setup_.cgroup != CgroupVersion::none && tries < 1000; ++tries) {
        if (::rmdir(setup_.cgroup_path.c_str()) == 0 || errno != EBUSY) {
            break;
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
}

bool Slot::is_alive() const {
    pollfd idle{.fd = socket_.get(), .events = POLLIN, .revents = 0};
    return ::poll(&idle, 1, 0) == 0;
}

void Slot::start(const RunRequest& request, int output, int errors) {
    std::vector descriptors{output, errors, request.input, request.likely_output};
    std::erase_if(descriptors, [](int descriptor) { return descriptor < 0; });
    if (!send_packet(socket_.get(), encode(request), descriptors)) {
        throw HelperLost();
    }
}

Reply Slot::receive() {
    const std::optional<Packet> packet = receive_packet(socket_.get());
    if (!packet) {
        throw HelperLost();
    }
    auto reply = decode<Reply>(packet->bytes);
    if (!reply.failure.empty()) {
        Diagnostic diagnostic = diagnose(std::system_error(reply.failure_errno, std::generic_category()));
        diagnostic.message = reply.failure;
        throw JudgeError(diagnostic);
    }
    return reply;
}

void Slot::cancel() const noexcept {
    ::send(socket_.get(), cancel_message.data(), cancel_message.size(), MSG_NOSIGNAL);
}

Reply Slot::run(const RunRequest& request, int output, int errors, const std::stop_token& stop) {
    start(request, output, errors);
    const std::stop_callback on_stop(stop, [this] { cancel(); });
    Reply reply = receive();
    if (reply.cancelled) {
        throw Cancelled{};
    }
    return reply;
}

}  // namespace judge::sandbox
