#include "judge/web/api/server_replies.hpp"

#include <nlohmann/json.hpp>

#include "judge/web/http/replies.hpp"

namespace judge::web {

Response api_information(const RequestFields& /*call*/) {
    return json_reply({{"version", "2026-01"},
                       {"version_url", "https://ccs-specs.icpc.io/2026-01/contest_api"},
                       {"provider", {{"name", "judge"}, {"version", JUDGE_VERSION}}}});
}

Response health_reply(const RequestFields& call, const std::string& data_trouble) {
    call.server.require_health(data_trouble);
    return reply("ok\n", "text/plain");
}

Response worker_file(const RequestFields& call) {
    const std::string& hash = call.path("hash");
    const std::optional<contest::JobBlob> blob = call.server.judging.find_blob(hash);
    if (!blob) {
        contest::refuse_missing("file", hash);
    }
    const auto* file = std::get_if<fs::path>(&*blob);
    return file != nullptr ? file_reply(*file, hash) : reply(std::get<std::string>(*blob), "application/zip");
}

Response take_worker_file(const RequestFields& call) {
    call.server.judging.test_files.put(call.path("hash"), call.request.body);
    return {.status = 204};
}

}  // namespace judge::web
