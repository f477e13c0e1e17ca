#pragma once

#include "judge/queue/job.hpp"
#include "judge/queue/worker_status.hpp"

// What goes through a broker: JSON, compressed, and sealed with the workers' token. So whoever else can reach
// the broker reads no test and forges no verdict.
namespace judge::worker {

std::string encoded(const queue::Ticket& ticket, std::string_view token);
std::string encoded(const queue::WorkerStatus& status, std::string_view token);
std::string encoded(const queue::JobResult& result, std::string_view token);

// These return false for anything else.
bool decode(std::string_view message, std::string_view token, queue::Ticket& ticket);
bool decode(std::string_view message, std::string_view token, queue::WorkerStatus& status);
bool decode(std::string_view message, std::string_view token, queue::JobResult& result);

}  // namespace judge::worker
