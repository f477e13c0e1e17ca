#include <fmt/format.h>

#include <mutex>
#include <thread>

#include "judge/base/text/text.hpp"
#include "judge/worker/nats/messages.hpp"
#include "judge/worker/nats/nats_connection.hpp"

namespace judge::worker {
namespace {

class NatsLink final : public queue::WorkerLink {
public:
    NatsLink(const NatsOptions& options, const std::stop_token& stop) : nats_(options, stop) {}

    // A pull of its own each time, so that nothing has to be mended after the broker has lost the consumer.
    std::optional<queue::Ticket> take(const std::string& pool, const std::stop_token& /*stop*/) override {
        const auto start = std::chrono::steady_clock::now();
        const std::shared_ptr<const NatsSession> session = nats_.session();
        // Nothing answers a pull until the server has heard of this pool, so the first ones give up sooner.
        std::call_once(first_pull_, [&] { first_pull_time_ = start; });
        const Millis patience(start - first_pull_time_ < std::chrono::seconds(1) ? 200 : 1000);
        const NatsOwned<natsMsg> message = pull(*session, pool, patience);
        queue::Ticket ticket;
        if (!message || natsMsg_GetReply(message.get()) == nullptr) {
            std::this_thread::sleep_until(start + std::chrono::milliseconds(100));
            return std::nullopt;
        }
        // From here on it is the server's lease that looks after the job.
        natsConnection_PublishString(session->get(), natsMsg_GetReply(message.get()), "+ACK");
        return decode(data_of(message), nats_.token(), ticket) ? std::optional(ticket) : std::nullopt;
    }

    void announce(const queue::WorkerStatus& status) override {
        const std::string message = encoded(status, nats_.token());
        const std::shared_ptr<const NatsSession> session = nats_.session();
        if (session->is_up()) {
            natsConnection_Publish(session->get(), nats_.subject("status").c_str(), message.data(),
                                   static_cast<int>(message.size()));
        }
    }

    bool deliver(const queue::JobResult& result) override {
        const std::shared_ptr<const NatsSession> session = nats_.session();
        if (!session->is_up()) {
            return false;
        }
        const std::string message = encoded(result, nats_.token());
        if (const auto most = static_cast<std::size_t>(natsConnection_GetMaxPayload(session->get()));
            message.size() > most && result.outcome) {
            return deliver(
                {.attempt = result.attempt,
                 .worker = result.worker,
                 .failure = "its result is larger than the broker's max_payload of " + to_text(Bytes{most})});
        }
        natsMsg* reply = nullptr;
        const natsStatus status =
            natsConnection_Request(&reply, session->get(), nats_.subject("results").c_str(), message.data(),
                                   static_cast<int>(message.size()), 2000);
        const NatsOwned<natsMsg> owned(reply, natsMsg_Destroy);
        return status == NATS_OK && data_of(owned) == "done";
    }

private:
    NatsOwned<natsMsg> pull(const NatsSession& session, const std::string& pool, Millis patience) const {
        natsInbox* inbox = nullptr;
        natsSubscription* subscription = nullptr;
        natsMsg* message = nullptr;
        if (session.is_up() && natsInbox_Create(&inbox) == NATS_OK &&
            natsConnection_SubscribeSync(&subscription, session.get(), inbox) == NATS_OK) {
            const std::string next = "$JS.API.CONSUMER.MSG.NEXT." + nats_.stream() + "." + pool;
            const std::string request =
                fmt::format(R"({{"batch":1,"expires":{}}})", std::chrono::nanoseconds(patience / 2).count());
            natsConnection_PublishRequestString(session.get(), next.c_str(), inbox, request.c_str());
            natsSubscription_NextMsg(&message, subscription, patience.count());
        }
        const NatsOwned<natsInbox> owned_inbox(inbox, natsInbox_Destroy);
        const NatsOwned<natsSubscription> owned_subscription(subscription, natsSubscription_Destroy);
        return {message, natsMsg_Destroy};
    }

    NatsConnection nats_;
    std::once_flag first_pull_;
    std::chrono::steady_clock::time_point first_pull_time_;
};

}  // namespace

std::unique_ptr<queue::WorkerLink> open_nats_link(const NatsOptions& options, const std::stop_token& stop) {
    return std::make_unique<NatsLink>(options, stop);
}

}  // namespace judge::worker
