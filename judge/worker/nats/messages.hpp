#pragma once

#include "judge/queue/job.hpp"

// What goes through a broker: JSON, compressed, and sealed with the workers' token. So whoever else can reach
// the broker reads no test and forges no verdict.
namespace judge::worker {

std::string encoded(const contest::Ticket& ticket, std::string_view token);
std::string encoded(const contest::WorkerStatus& status, std::string_view token);
std::string encoded(const contest::JobResult& result, std::string_view token);

// These return false for anything else.
bool decode(std::string_view message, std::string_view token, contest::Ticket& ticket);
bool decode(std::string_view message, std::string_view token, contest::WorkerStatus& status);
bool decode(std::string_view message, std::string_view token, contest::JobResult& result);

}  // namespace judge::worker
