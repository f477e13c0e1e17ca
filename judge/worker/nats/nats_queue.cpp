#include <spdlog/spdlog.h>

#include <atomic>
#include <set>
#include <thread>

#include "judge/base/diagnostic.hpp"
#include "judge/worker/nats/messages.hpp"
#include "judge/worker/nats/nats_connection.hpp"

namespace judge::worker {
namespace {

class NatsQueue final : public queue::JobQueue {
public:
    NatsQueue(const NatsOptions& options, queue::QueueListener& listener, Millis lease,
              const std::stop_token& stop)
        : nats_(options, stop), offering_on_(nats_.session()), listener_(listener), lease_(lease) {
        // What an earlier run offered would only be done in vain.
        js_DeleteStream(offering_on_->jetstream.get(), nats_.stream().c_str(), nullptr, nullptr);
        make_stream();
        listen("status", &NatsQueue::take_status);
        listen("results", &NatsQueue::take_result);
        require_nats(natsConnection_FlushTimeout(offering_on_->get(), 2000), "subscribe");
    }

    bool offer(const std::string& pool, const queue::Ticket& ticket) override {
        const std::string message = encoded(ticket, nats_.token());
        try {
            if (const auto session = nats_.session(); std::exchange(offering_on_, session) != session) {
                pools_.clear();
            }
            if (!offering_on_->is_up()) {
                return false;
            }
            // A broker that has come back may have lost both.
            if (const std::uint64_t count = reconnections(); std::exchange(reconnections_, count) != count) {
                pools_.clear();
            }
            if (!pools_.contains(pool)) {
                make_stream();
                make_consumer(pool);
                pools_.insert(pool);
            }
            require_nats(
                js_Publish(nullptr, offering_on_->jetstream.get(), nats_.subject("jobs." + pool).c_str(),
                           message.data(), static_cast<int>(message.size()), nullptr, nullptr),
                "offer a job");
            return true;
        } catch (const JudgeError& error) {
            spdlog::warn("{}", error.what());
            pools_.clear();
            return false;
        }
    }

    bool was_reachable_for(Millis span) const override {
        return nats_.session()->is_up() && std::chrono::steady_clock::now() - last_down_.load() > span;
    }

    std::optional<queue::Outage> outage() const override { return nats_.outage(); }

private:
    std::uint64_t reconnections() const {
        natsStatistics* statistics = nullptr;
        std::uint64_t count = 0;
        if (natsStatistics_Create(&statistics) == NATS_OK) {
            const NatsOwned<natsStatistics> owned(statistics, natsStatistics_Destroy);
            natsConnection_GetStats(offering_on_->get(), statistics);
            natsStatistics_GetCounts(statistics, nullptr, nullptr, nullptr, nullptr, &count);
        }
        return count;
    }

    // In memory, since the database is what remembers.
    void make_stream() const {
        const std::string name = nats_.stream();
        const std::string subjects = nats_.subject("jobs.*");
        const char* only = subjects.c_str();
        jsStreamConfig stream;
        jsStreamConfig_Init(&stream);
        stream.Name = name.c_str();
        stream.Subjects = &only;
        stream.SubjectsLen = 1;
        stream.Retention = js_WorkQueuePolicy;
        stream.Storage = js_MemoryStorage;
        stream.MaxAge = stream.Duplicates = std::chrono::nanoseconds(queue::ticket_life(lease_)).count();
        require_nats(js_AddStream(nullptr, offering_on_->jetstream.get(), &stream, nullptr, nullptr),
                     "make a JetStream stream");
    }

    // A ticket that went to a worker which has just died is delivered again.
    void make_consumer(const std::string& pool) const {
        const std::string subject = nats_.subject("jobs." + pool);
        jsConsumerConfig consumer;
        jsConsumerConfig_Init(&consumer);
        consumer.Durable = pool.c_str();
        consumer.FilterSubject = subject.c_str();
        consumer.AckPolicy = js_AckExplicit;
        consumer.AckWait = std::chrono::nanoseconds(std::chrono::seconds(1)).count();
        consumer.MaxWaiting = consumer.MaxAckPending = 65'536;
        require_nats(js_AddConsumer(nullptr, offering_on_->jetstream.get(), nats_.stream().c_str(), &consumer,
                                    nullptr, nullptr),
                     "make a JetStream consumer");
    }

    NatsOwned<natsSubscription> subscribe(const NatsSession& session, const char* ending) const {
        natsSubscription* subscription = nullptr;
        natsConnection_SubscribeSync(&subscription, session.get(), nats_.subject(ending).c_str());
        return {subscription, natsSubscription_Destroy};
    }

    void listen(const char* ending, void (NatsQueue::*take)(const NatsOwned<natsMsg>&)) {
        listeners_.emplace_back([this, ending, take, session = offering_on_,
                                 subscription =
                                     subscribe(*offering_on_, ending)](const std::stop_token& stop) mutable {
            while (!stop.stop_requested()) {
                if (!subscription || session != nats_.session()) {
                    session = nats_.session();
                    subscription = subscribe(*session, ending);
                }
                natsMsg* message = nullptr;
                if (subscription && natsSubscription_NextMsg(&message, subscription.get(), 100) == NATS_OK) {
                    (this->*take)({message, natsMsg_Destroy});
                } else if (!subscription || !session->is_up()) {
                    last_down_ = std::chrono::steady_clock::now();
                    std::this_thread::sleep_for(std::chrono::milliseconds(10));
                }
            }
        });
    }

    void take_status(const NatsOwned<natsMsg>& message) {
        if (queue::WorkerStatus status; decode(data_of(message), nats_.token(), status)) {
            listener_.on_heartbeat(*this, status);
        }
    }

    void take_result(const NatsOwned<natsMsg>& message) {
        const char* reply = natsMsg_GetReply(message.get());
        if (queue::JobResult result; reply != nullptr && decode(data_of(message), nats_.token(), result)) {
            natsConnection_PublishString(nats_.session()->get(), reply,
                                         listener_.accept(result) ? "done" : "again");
        }
    }

    NatsConnection nats_;
    std::shared_ptr<const NatsSession> offering_on_;
    queue::QueueListener& listener_;
    Millis lease_;
    std::set<std::string> pools_;  // that have a consumer
    std::uint64_t reconnections_ = 0;
    std::atomic<std::chrono::steady_clock::time_point> last_down_;
    std::vector<std::jthread> listeners_;
};

}  // namespace

std::unique_ptr<queue::JobQueue> open_nats_queue(const NatsOptions& options, queue::QueueListener& listener,
                                                 Millis lease, const std::stop_token& stop) {
    return std::make_unique<NatsQueue>(options, listener, lease, stop);
}

}  // namespace judge::worker
