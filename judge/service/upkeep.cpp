#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "judge/base/text/json.hpp"
#include "judge/base/text/text.hpp"
#include "judge/contest/storage/store.hpp"
#include "judge/service/commands.hpp"
#include "judge/service/daemon.hpp"
#include "judge/worker/http_client.hpp"

namespace judge::service {

ExitCode run(const Invocation& invocation, const cli::BackupArguments& arguments) {
    require_private_path(arguments.destination);
    contest::back_up(arguments.data, arguments.destination);
    if (invocation.console.wants_json()) {
        invocation.console.print_json({{"backup", arguments.destination}});
    } else {
        invocation.console.print(
            printable(fmt::format("Copied. To restore: judge serve --data {}\n", arguments.destination)));
    }
    return ExitCode::success;
}

ExitCode run(const Invocation& invocation, const cli::PingArguments& arguments) {
    const std::string server = worker::server_url(arguments.server);
    const std::string url = replace_each(server, {{"//0.0.0.0:", "//127.0.0.1:"}, {"//[::]:", "//[::1]:"}});
    const worker::HttpReply reply = worker::HttpClient().send(
        {.url = url + "/health", .headers = {"Accept: application/json"}}, invocation.stop);
    if (reply.status != 200) {
        const Json body = Json::parse(reply.body, nullptr, false);
        const std::string cause = body.contains("message") && body["message"].is_string()
                                      ? ": " + body["message"].get<std::string>()
                                      : "";
        throw JudgeError({.code = worker::unreachable_server,
                          .message = fmt::format("{} answers with status {}{}", url, reply.status,
                                                 printable_line(excerpt(cause, Bytes{300}))),
                          .hint = "Check the address, and the server's log."});
    }
    if (invocation.console.wants_json()) {
        invocation.console.print_json({{"answers", url}});
    } else {
        invocation.console.print(printable(url + " answers\n"));
    }
    return ExitCode::success;
}

}  // namespace judge::service
