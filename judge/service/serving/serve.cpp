#include "judge/base/environment.hpp"
#include "judge/service/serving/server_setup.hpp"
#include "judge/site/import/site_definition.hpp"
#include "judge/site/library/archive.hpp"

namespace judge::service {
namespace {

fs::path data_directory(const cli::ServeArguments& arguments) {
    if (!arguments.data.empty() || !arguments.contest.empty()) {
        return arguments.data.empty() ? fs::path(arguments.contest) / default_data_folder
                                      : fs::path(arguments.data);
    }
    const fs::path home = environment_variable("HOME").value_or(".");
    return fs::path(environment_variable("XDG_STATE_HOME").value_or(home / ".local/state")) /
           "judge/practice";
}

}  // namespace

ExitCode run(const Invocation& invocation, const cli::ServeArguments& arguments) {
    log_as_service(arguments.log_format);
    const fs::path data = data_directory(arguments);
    std::error_code unreachable;
    const bool holds_site = fs::exists(site::site_database_in(data), unreachable) ||
                            fs::exists(site::contest_directory_in(data, site::archive_id), unreachable);
    if (arguments.contest.empty() ? holds_site : site::is_site_directory(arguments.contest)) {
        return serve_site(invocation, arguments, data);
    }
    if (holds_site) {
        throw InputError({.code = "other-contest",
                          .message = "the data directory holds a site, and not a single contest",
                          .hint = "Serve the site's directory, or give the contest another with --data.",
                          .file = data});
    }
    return serve_contest(invocation, arguments, data);
}

}  // namespace judge::service
