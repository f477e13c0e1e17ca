#pragma once

#include <nats/nats.h>

#include <memory>
#include <string>
#include <string_view>

#include "judge/worker/nats.hpp"

namespace judge::worker {

template <typename Object>
using NatsOwned = std::unique_ptr<Object, void (*)(Object*)>;

// A connection that mends itself, and the names under which one contest uses the broker.
class NatsConnection {
public:
    // Waits a while for a broker that is still starting. Throws JudgeError if there is none, or it refuses
    // us.
    NatsConnection(const NatsOptions& options, const std::stop_token& stop);

    natsConnection* get() const { return connection_.get(); }
    jsCtx* jetstream() const { return jetstream_.get(); }
    bool is_up() const;
    const std::string& token() const { return token_; }

    // They follow from the token, so contests with different ones can share a broker.
    std::string stream() const { return "JUDGE_" + contest_key_; }
    std::string subject(std::string_view ending) const {
        return "judge." + contest_key_ + "." + std::string(ending);
    }

private:
    std::string token_;
    std::string contest_key_;
    NatsOwned<natsConnection> connection_{nullptr, natsConnection_Destroy};
    NatsOwned<jsCtx> jetstream_{nullptr, jsCtx_Destroy};
};

std::string_view data_of(const NatsOwned<natsMsg>& message);
// Throws JudgeError unless it is NATS_OK.
void require_nats(natsStatus status, std::string_view action);

}  // namespace judge::worker
