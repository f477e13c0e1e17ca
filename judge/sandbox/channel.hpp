#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "judge/base/files/descriptor.hpp"

namespace judge::sandbox {

struct Packet {
    std::string bytes;
    std::vector<Descriptor> descriptors;
};

// Whole messages, each with up to three descriptors, over a SOCK_SEQPACKET socket.
// False if the other end has gone.
bool send_packet(int socket, std::string_view bytes, std::span<const int> descriptors = {});
// Nothing if the other end has gone.
std::optional<Packet> receive_packet(int socket);

}  // namespace judge::sandbox
