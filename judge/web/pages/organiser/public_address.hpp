#pragma once

#include "judge/web/request_context.hpp"

namespace judge::web {

// Where teams reach the server.
struct PublicAddress {
    std::string url;
    bool is_doubtful = false;  // the request came over loopback, and so tells nothing of the teams' way
};

// As the sender of the request reached it, through whatever proxy. In place of a loopback address it has
// this machine's on the network, if the server listens there.
PublicAddress public_address(const RequestFields& call);

}  // namespace judge::web
