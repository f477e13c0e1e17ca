#pragma once

#include "judge/base/text/json.hpp"
#include "judge/cli/options/contest_commands.hpp"
#include "judge/worker/http_client.hpp"

namespace judge::service {

// Talks to the one contest of a server that has the Contest API. A refusal is an InputError in its words.
class ContestClient {
public:
    ContestClient(const cli::SubmitArguments& arguments, std::stop_token stop);

    // `path` starts at the contest.
    Json get(const std::string& path);
    Json post(const std::string& path, const Json& body);
    // What the addresses of the contest's pages start with.
    const std::string& pages() const { return pages_; }
    // Empty unless the server has several contests.
    const std::string& site_contest() const { return site_contest_; }

private:
    Json send(worker::HttpRequest request);

    std::string server_;
    std::string contest_url_;
    std::string pages_;
    std::string site_contest_;
    bool is_site_ = false;
    std::string username_;
    std::string password_;
    std::stop_token stop_;
    worker::HttpClient http_;
};

}  // namespace judge::service
