#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "judge/base/text/json.hpp"
#include "judge/base/text/text.hpp"
#include "judge/contest/storage/backup.hpp"
#include "judge/service/commands.hpp"
#include "judge/service/daemon.hpp"
#include "judge/site/contests/founding.hpp"
#include "judge/site/import/site_definition.hpp"
#include "judge/site/storage/site_backup.hpp"
#include "judge/worker/http_client.hpp"

namespace judge::service {

ExitCode run(const Invocation& invocation, const cli::BackupArguments& arguments) {
    require_private_path(arguments.destination);
    std::error_code unreachable;
    if (fs::exists(site::site_database_in(arguments.data), unreachable)) {
        site::back_up_site(arguments.data, arguments.destination);
    } else {
        contest::back_up(arguments.data, arguments.destination);
    }
    if (invocation.console.wants_json()) {
        invocation.console.print_json({{"backup", arguments.destination}});
    } else {
        invocation.console.print(
            printable(fmt::format("Copied. To restore: judge serve --data {}\n", arguments.destination)));
    }
    return ExitCode::success;
}

ExitCode run(const Invocation& invocation, const cli::AdoptArguments& arguments) {
    if (!site::is_site_directory(arguments.site)) {
        throw InputError({.code = "broken-site",
                          .message = "this is not a site's directory",
                          .hint = "Put a site.yaml into it, with a line such as `name: Coding Club`.",
                          .file = arguments.site});
    }
    const fs::path site_data =
        arguments.data.empty() ? fs::path(arguments.site) / default_data_folder : fs::path(arguments.data);
    require_private_path(site_data);
    fs::path contest_data = arguments.contest;
    if (contest_data.filename() == contest::database_in({})) {
        contest_data = fs::absolute(contest_data).parent_path();
    } else if (fs::is_directory(contest_data / default_data_folder)) {
        contest_data /= default_data_folder;
    }
    const std::string id = site::adopt_contest(site_data, contest_data, arguments.id);
    if (invocation.console.wants_json()) {
        invocation.console.print_json({{"adopted", id}});
    } else {
        invocation.console.print(printable(fmt::format(
            "The site has a copy of the contest, at /contests/{}/. The original is unchanged.\n", id)));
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
