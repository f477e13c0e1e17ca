#include "judge/sandbox/channel.hpp"

#include <sys/socket.h>

#include <array>
#include <cstring>
#include <stdexcept>

#include "judge/base/files/system_call.hpp"

namespace judge::sandbox {
namespace {

constexpr std::size_t most_descriptors = 4;

struct alignas(cmsghdr) ControlBuffer {
    std::array<char, CMSG_SPACE(most_descriptors * sizeof(int))> bytes{};
};

bool peer_has_gone() {
    return errno == EPIPE || errno == ECONNRESET;
}

}  // namespace

bool send_packet(int socket, std::string_view bytes, std::span<const int> descriptors) {
    iovec data{.iov_base = const_cast<char*>(bytes.data()), .iov_len = bytes.size()};
    msghdr message{};
    message.msg_iov = &data;
    message.msg_iovlen = 1;
    ControlBuffer control;
    if (descriptors.size() > most_descriptors) {
        throw std::logic_error("too many descriptors for one packet");
    }
    if (!descriptors.empty()) {
        message.msg_control = control.bytes.data();
        message.msg_controllen = CMSG_SPACE(descriptors.size_bytes());
        cmsghdr* header = CMSG_FIRSTHDR(&message);
        header->cmsg_level = SOL_SOCKET;
        header->cmsg_type = SCM_RIGHTS;
        header->cmsg_len = CMSG_LEN(descriptors.size_bytes());
        std::memcpy(CMSG_DATA(header), descriptors.data(), descriptors.size_bytes());
    }
    const ssize_t sent = retry_interrupted([&] { return ::sendmsg(socket, &message, MSG_NOSIGNAL); });
    if (sent < 0 && peer_has_gone()) {
        return false;
    }
    return checked(sent, "talk to the sandbox") > 0;
}

std::optional<Packet> receive_packet(int socket) {
    const ssize_t size = retry_interrupted([&] { return ::recv(socket, nullptr, 0, MSG_PEEK | MSG_TRUNC); });
    if (size == 0 || (size < 0 && peer_has_gone())) {
        return std::nullopt;
    }
    Packet packet;
    packet.bytes.resize(static_cast<std::size_t>(checked(size, "listen to the sandbox")));
    iovec data{.iov_base = packet.bytes.data(), .iov_len = packet.bytes.size()};
    ControlBuffer control;
    msghdr message{};
    message.msg_iov = &data;
    message.msg_iovlen = 1;
    message.msg_control = control.bytes.data();
    message.msg_controllen = control.bytes.size();
    const ssize_t received = retry_interrupted([&] { return ::recvmsg(socket, &message, MSG_CMSG_CLOEXEC); });
    if (received < 0 && peer_has_gone()) {
        return std::nullopt;
    }
    checked(received, "listen to the sandbox");
    if (const cmsghdr* header = CMSG_FIRSTHDR(&message)) {
        for (std::size_t offset = 0; CMSG_LEN(offset) < header->cmsg_len; offset += sizeof(int)) {
            int fd = -1;
            std::memcpy(&fd, CMSG_DATA(header) + offset, sizeof fd);
            packet.descriptors.emplace_back(fd);
        }
    }
    if ((message.msg_flags & MSG_CTRUNC) != 0) {
        throw std::system_error(EMFILE, std::generic_category(), "cannot pass files to the sandbox");
    }
    return packet;
}

}  // namespace judge::sandbox
