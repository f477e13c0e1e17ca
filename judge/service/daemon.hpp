#pragma once

#include "judge/cli/options/contest_commands.hpp"
#include "judge/worker/nats/nats.hpp"

// What the server and the worker have in common.
namespace judge::service {

// Within the directory of a contest or of a site.
constexpr const char* default_data_folder = "judge-data";

// Throws InputError if a submission could read it, or if this user cannot reach it.
void require_private_path(const fs::path& path);

// From now on each step is logged with its time, as "text" or as "json".
void log_as_service(const std::string& format);
// False if the stop came first.
bool rest(const std::stop_token& stop, Millis span);

enum class MissingToken { make, refuse };
worker::NatsOptions nats_options(const cli::BrokerArguments& arguments, MissingToken missing);

}  // namespace judge::service
