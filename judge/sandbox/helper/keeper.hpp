#pragma once

#include "judge/sandbox/protocol.hpp"

namespace judge::sandbox {

// Starts the server with the most isolation that works, and returns when it and all that it started are gone.
void keep_server(int socket, const Setup& setup);

}  // namespace judge::sandbox
