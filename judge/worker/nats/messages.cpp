#include "judge/worker/nats/messages.hpp"

#include <spdlog/spdlog.h>

#include <nlohmann/json.hpp>

#include "judge/base/codecs/crypto.hpp"
#include "judge/base/codecs/gzip.hpp"
#include "judge/base/text/json.hpp"
#include "judge/queue/codec.hpp"

namespace judge::worker {
namespace {

// A worker and a server of different versions must not misread each other.
constexpr int protocol_version = 2;

std::string sealed_message(Json fields, std::string_view token) {
    fields["version"] = protocol_version;
    return sealed(gzipped(json_text(fields)), token);
}

bool open_message(std::string_view message, std::string_view token,
                  const std::function<void(const Json&)>& read) {
    try {
        const std::optional<std::string> packed = unsealed(message, token);
        const Json fields = packed ? Json::parse(gunzipped(*packed)) : Json::object();
        if (fields.value("version", 0) == protocol_version) {
            read(fields);
            return true;
        }
        spdlog::warn("ignoring a message {}",
                     packed ? "from another version of judge" : "without the workers' token");
    } catch (const std::exception& error) {
        spdlog::warn("ignoring a message: {}", error.what());
    }
    return false;
}

}  // namespace

std::string encoded(const queue::Ticket& ticket, std::string_view token) {
    return sealed_message(queue::encode(ticket), token);
}

bool decode(std::string_view message, std::string_view token, queue::Ticket& ticket) {
    return open_message(message, token, [&](const Json& fields) { queue::decode(fields, ticket); });
}

std::string encoded(const queue::WorkerStatus& status, std::string_view token) {
    return sealed_message(queue::encode(status), token);
}

bool decode(std::string_view message, std::string_view token, queue::WorkerStatus& status) {
    return open_message(message, token, [&](const Json& fields) { queue::decode(fields, status); });
}

std::string encoded(const queue::JobResult& result, std::string_view token) {
    return sealed_message(queue::encode(result), token);
}

bool decode(std::string_view message, std::string_view token, queue::JobResult& result) {
    return open_message(message, token, [&](const Json& fields) { queue::decode(fields, result); });
}

}  // namespace judge::worker
