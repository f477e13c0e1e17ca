#pragma once

#include "judge/cli/contest_commands.hpp"
#include "judge/worker/nats.hpp"

// What the server and the worker have in common.
namespace judge::service {

// From now on each step is logged with its time, as "text" or as "json".
void log_as_service(const std::string& format);
void wait_for_stop(const std::stop_token& stop);

enum class MissingToken { make, refuse };
worker::NatsOptions nats_options(const cli::BrokerArguments& arguments, MissingToken missing);

}  // namespace judge::service
