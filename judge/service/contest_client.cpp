#include "judge/service/contest_client.hpp"

#include <unistd.h>

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "judge/base/environment.hpp"
#include "judge/base/text/text.hpp"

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

}  // namespace

ContestClient::ContestClient(const cli::SubmitArguments& arguments, std::stop_token stop)
    : server_(worker::server_url(arguments.server)),
      username_(arguments.user),
      password_(password_for(username_)),
      stop_(std::move(stop)) {
    const Json contests = send({.url = server_ + "/api/contests"});
    if (!contests.is_array() || contests.size() != 1) {
        throw InputError({.code = "no-contest",
                          .message = server_ + " does not have exactly one contest",
                          .hint = "Check the address given with --server."});
    }
    contest_url_ = fmt::format("{}/api/contests/{}", server_, contests[0].at("id").get<std::string>());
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
