#include "judge/service/contest_client.hpp"

#include <unistd.h>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "judge/base/environment.hpp"
#include "judge/base/text/text.hpp"
#include "judge/contest/time_parsing.hpp"
#include "judge/site/library/archive.hpp"
#include "judge/web/site/hosted_contest.hpp"

namespace judge::service {
namespace {

// Never from the command line, where others could see it.
std::string password_for(const std::string& username) {
    std::optional<std::string> password = environment_variable("JUDGE_PASSWORD");
    if (!password && !username.empty() && ::isatty(STDIN_FILENO) == 1) {
        // NOLINTNEXTLINE(concurrency-mt-unsafe): only this thread asks
        const char* typed = ::getpass(fmt::format("Password for {}: ", printable_line(username)).c_str());
        password = typed != nullptr ? typed : "";
    }
    return password.value_or("");
}

bool is_running_now(const Json& contest) {
    const Json start = contest.value("start_time", Json());
    if (!start.is_string()) {
        return false;
    }
    const Millis elapsed = wall_clock() - contest::parse_time(start.get<std::string>(), "start_time");
    return elapsed >= Millis(0) &&
           elapsed < contest::parse_span(contest.at("duration").get<std::string>(), "duration");
}

// The one that was named, or else the only one, or the only one that is running.
std::string contest_meant(const Json& contests, const std::string& named) {
    std::vector<std::string> ids;
    std::vector<std::string> running;
    for (const Json& contest : contests.is_array() ? contests : Json::array()) {
        ids.push_back(contest.at("id"));
        if (contests.size() > 1 && is_running_now(contest)) {
            running.push_back(ids.back());
        }
    }
    if (!named.empty()) {
        contest::require_identifier(named, "a contest's id");
        return named == "archive" && std::ranges::count(ids, named) == 0 ? site::archive_id : named;
    }
    if (ids.size() != 1 && running.size() != 1) {
        throw InputError({.code = "no-contest",
                          .message = fmt::format("the server shows you {}, of which {} running",
                                                 counted(ids.size(), "contest"), running.size()),
                          .hint = ids.empty()
                                      ? "Check --server and --user."
                                      : excerpt(fmt::format("Name one with --contest: {}.",
                                                            fmt::join(running.empty() ? ids : running, ", ")),
                                                Bytes{400})});
    }
    return ids.size() == 1 ? ids.front() : running.front();
}

}  // namespace

ContestClient::ContestClient(const cli::SubmitArguments& arguments, std::stop_token stop)
    : server_(worker::server_url(arguments.server)),
      username_(arguments.user),
      password_(password_for(username_)),
      stop_(std::move(stop)) {
    const std::string id = contest_meant(send({.url = server_ + "/api/contests"}), arguments.contest);
    contest_url_ = fmt::format("{}/api/contests/{}", server_, id);
    pages_ = server_ + (is_site_ ? web::base_of_contest(id) : "");
    site_contest_ = is_site_ ? id : "";
}

Json ContestClient::get(const std::string& path) {
    return send({.url = contest_url_ + path});
}

Json ContestClient::post(const std::string& path, const Json& body) {
    return send({.url = contest_url_ + path,
                 .method = "POST",
                 .headers = {"Content-Type: application/json"},
                 .body = json_text(body)});
}

Json ContestClient::send(worker::HttpRequest request) {
    request.username = username_;
    request.password = password_;
    request.use_netrc = password_.empty();
    const worker::HttpReply reply = http_.send(request, stop_);
    is_site_ = is_site_ || reply.headers.contains("judge-site");
    Json answer = Json::parse(reply.body, nullptr, false);
    if (reply.status / 100 == 2 && !answer.is_discarded()) {
        return answer;
    }
    answer = answer.is_object() ? answer : Json::object();
    Diagnostic refusal{.code = reply.status == 401 ? "not-logged-in" : "refused",
                       .message = answer.value("message", fmt::format("{} is no Contest API (status {})",
                                                                      request.url, reply.status)),
                       .hint = answer.value("hint", "Check the address given with --server.")};
    if (reply.status == 401) {
        refusal.hint = "Give --user and JUDGE_PASSWORD, or put the login in ~/.netrc.";
    }
    if (reply.status >= 500) {
        throw JudgeError(refusal);
    }
    throw InputError(refusal);
}

}  // namespace judge::service
