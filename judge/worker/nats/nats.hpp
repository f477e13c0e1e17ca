#pragma once

#include <memory>

#include "judge/base/files/files.hpp"
#include "judge/queue/transport.hpp"

// The job queue through NATS JetStream. Tickets go through a work-queue stream with one consumer a pool;
// statuses and results are plain messages.
namespace judge::worker {

struct NatsOptions {
    std::string url{};  // may hold a user and a password, or a token
    fs::path credentials{};
    fs::path authority{};  // to trust
    fs::path certificate{};
    fs::path key{};
    std::string token{};  // the workers'
};

// Throws JudgeError unless the broker lets us in and has JetStream.
void require_broker(const NatsOptions& options, const std::stop_token& stop);

// For the server.
std::unique_ptr<queue::JobQueue> open_nats_queue(const NatsOptions& options, queue::QueueListener& listener,
                                                 Millis lease, const std::stop_token& stop);
std::unique_ptr<queue::WorkerLink> open_nats_link(const NatsOptions& options, const std::stop_token& stop);

}  // namespace judge::worker
