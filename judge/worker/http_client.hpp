#pragma once

#include <functional>
#include <map>
#include <memory>
#include <stop_token>
#include <string>
#include <vector>

#include "judge/worker/package_cache.hpp"

namespace judge::worker {

// The code of the JudgeError for a server that does not answer.
constexpr const char* unreachable_server = "unreachable-server";

struct HttpRequest {
    std::string url;
    std::string method = "GET";
    std::vector<std::string> headers{};
    std::string body{};
    std::string username{};
    std::string password{};
    bool use_netrc = false;
    // Given the body of a 200 piece by piece, in place of the reply. If it returns false, the transfer ends.
    std::function<bool(std::string_view)> take{};
};

struct HttpReply {
    long status = 0;
    std::map<std::string, std::string> headers{};  // by lower-case name
    std::string body{};
};

// Keeps its connection between requests. One thread at a time.
class HttpClient {
public:
    HttpClient();

    // Throws JudgeError if there is no answer, and Cancelled after a stop.
    HttpReply send(const HttpRequest& request, const std::stop_token& stop = {});

private:
    std::unique_ptr<void, void (*)(void*)> curl_;
};

// "host:8080/api/" becomes "http://host:8080".
std::string server_url(std::string_view given);

// For a worker. It waits a while for a server that is away.
Fetch fetch_from(const std::string& server, const std::string& token);
// For a worker. It tries only once.
Upload upload_to(const std::string& server, const std::string& token);
// Waits as `fetch_from` does, and throws InputError if the token is refused.
void require_access(const std::string& server, const std::string& token, const std::stop_token& stop);

}  // namespace judge::worker
