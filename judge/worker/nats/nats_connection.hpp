#pragma once

#include <nats/nats.h>

#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <thread>

#include "judge/worker/nats/nats.hpp"

namespace judge::worker {

template <typename Object>
using NatsOwned = std::unique_ptr<Object, void (*)(Object*)>;

// One connection of libnats. It reconnects by itself, but closes for good when the broker has turned it away
// twice, or has sent an error that it does not know.
struct NatsSession {
    NatsOwned<natsConnection> connection{nullptr, natsConnection_Destroy};
    NatsOwned<jsCtx> jetstream{nullptr, jsCtx_Destroy};

    natsConnection* get() const { return connection.get(); }
    bool is_up() const { return natsConnection_Status(get()) == NATS_CONN_STATUS_CONNECTED; }
};

// A connection that mends itself, and the names under which one contest uses the broker. Thread-safe.
class NatsConnection {
public:
    // Waits a while for a broker that is still starting. Throws JudgeError if there is none, or it refuses
    // us.
    NatsConnection(const NatsOptions& options, const std::stop_token& stop);

    // Another takes its place once it has closed, without its subscriptions.
    std::shared_ptr<const NatsSession> session() const;
    std::optional<queue::Outage> outage() const;
    const std::string& token() const { return token_; }

    // They follow from the token, so contests with different ones can share a broker.
    std::string stream() const { return "JUDGE_" + contest_key_; }
    std::string subject(std::string_view ending) const {
        return "judge." + contest_key_ + "." + std::string(ending);
    }

private:
    natsStatus connect();
    std::optional<queue::Outage> mend();
    void keep_up(const std::stop_token& stop);

    std::string token_;
    std::string contest_key_;
    NatsOwned<natsOptions> settings_;
    mutable std::mutex mutex_;
    std::shared_ptr<const NatsSession> session_;
    std::optional<queue::Outage> outage_;
    std::jthread keeper_;
};

std::string_view data_of(const NatsOwned<natsMsg>& message);
// Throws JudgeError unless it is NATS_OK.
void require_nats(natsStatus status, std::string_view action);

}  // namespace judge::worker
