#include "judge/worker/nats/messages.hpp"

#include <spdlog/spdlog.h>

#include <nlohmann/json.hpp>

#include "judge/base/codecs/crypto.hpp"
#include "judge/base/codecs/gzip.hpp"
#include "judge/base/text/json.hpp"

namespace judge::worker {
namespace {

// A worker and a server of different versions must not misread each other.
constexpr int protocol_version = 1;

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

std::string encoded(const contest::Ticket& ticket, std::string_view token) {
    return sealed_message({{"attempt", ticket.attempt},
                           {"kind", ticket.kind},
                           {"problem_id", ticket.problem_id},
                           {"package_hash", ticket.package_hash},
                           {"time_limit_ms", ticket.time_limit ? Json(ticket.time_limit->count()) : Json()},
                           {"source_hash", ticket.source_hash},
                           {"language", ticket.language},
                           {"entry_point", ticket.entry_point}},
                          token);
}

bool decode(std::string_view message, std::string_view token, contest::Ticket& ticket) {
    return open_message(message, token, [&](const Json& it) {
        ticket = {.attempt = it.at("attempt"),
                  .kind = it.at("kind"),
                  .problem_id = it.at("problem_id"),
                  .package_hash = it.at("package_hash"),
                  .source_hash = it.at("source_hash"),
                  .language = it.at("language"),
                  .entry_point = it.at("entry_point")};
        if (const Json& limit = it.at("time_limit_ms"); !limit.is_null()) {
            ticket.time_limit = Millis(limit.get<std::int64_t>());
        }
    });
}

std::string encoded(const contest::WorkerStatus& status, std::string_view token) {
    Json languages = Json::array();
    for (const contest::Language& language : status.languages) {
        languages.push_back({{"id", language.id},
                             {"code", language.code},
                             {"name", language.name},
                             {"extensions", language.extensions},
                             {"toolchain", status.toolchains.at(language.id)}});
    }
    return sealed_message({{"id", status.id},
                           {"name", status.name},
                           {"slots", status.slots},
                           {"languages", languages},
                           {"isolation", status.isolation},
                           {"probe_ms", status.probe_time.count()},
                           {"attempts", status.attempts},
                           {"trouble", status.trouble},
                           {"leaving", status.leaving}},
                          token);
}

bool decode(std::string_view message, std::string_view token, contest::WorkerStatus& status) {
    return open_message(message, token, [&](const Json& it) {
        status = {.id = it.at("id"),
                  .name = it.at("name"),
                  .slots = it.at("slots"),
                  .isolation = it.at("isolation"),
                  .probe_time = Millis(it.at("probe_ms").get<std::int64_t>()),
                  .attempts = it.at("attempts"),
                  .trouble = it.at("trouble"),
                  .leaving = it.at("leaving")};
        for (const Json& language : it.at("languages")) {
            status.languages.push_back({.id = language.at("id"),
                                        .code = language.at("code"),
                                        .name = language.at("name"),
                                        .extensions = language.at("extensions")});
            status.toolchains[status.languages.back().id] = language.at("toolchain");
        }
    });
}

std::string encoded(const contest::JobResult& result, std::string_view token) {
    return sealed_message({{"attempt", result.attempt},
                           {"worker", result.worker},
                           {"report", result.report},
                           {"failure", result.failure},
                           {"handed_back", result.handed_back}},
                          token);
}

bool decode(std::string_view message, std::string_view token, contest::JobResult& result) {
    return open_message(message, token, [&](const Json& it) {
        result = {.attempt = it.at("attempt"),
                  .worker = it.at("worker"),
                  .report = it.at("report"),
                  .failure = it.at("failure"),
                  .handed_back = it.at("handed_back")};
    });
}

}  // namespace judge::worker
