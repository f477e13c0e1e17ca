#include "judge/worker/http_client.hpp"

#include <curl/curl.h>

#include <fmt/format.h>

#include <thread>

#include "judge/base/environment.hpp"
#include "judge/base/text/text.hpp"

namespace judge::worker {
namespace {

constexpr std::chrono::seconds wait_for_server{20};

struct Transfer {
    const HttpRequest& request;
    const std::stop_token& stop;
    HttpReply reply{};
    bool has_enough = false;
    std::exception_ptr failure{};
};

std::size_t take_header(char* data, std::size_t /*one*/, std::size_t size, void* context) {
    HttpReply& reply = static_cast<Transfer*>(context)->reply;
    const std::string_view line(data, size);
    if (line.starts_with("HTTP/")) {
        reply = {.status = std::strtol(std::string(line.substr(line.find(' ') + 1)).c_str(), nullptr, 10)};
    } else if (const std::size_t colon = line.find(':'); colon != std::string_view::npos) {
        reply.headers[lower_case(line.substr(0, colon))] = trimmed(line.substr(colon + 1));
    }
    return size;
}

std::size_t take_body(char* data, std::size_t /*one*/, std::size_t size, void* context) {
    Transfer& transfer = *static_cast<Transfer*>(context);
    try {
        if (transfer.request.take && transfer.reply.status == 200) {
            transfer.has_enough = !transfer.request.take({data, size});
        } else {
            transfer.reply.body.append(data, size);
        }
    } catch (...) {
        transfer.failure = std::current_exception();
    }
    return transfer.has_enough || transfer.failure ? 0 : size;
}

int check_stop(void* context, curl_off_t /*to_get*/, curl_off_t /*got*/, curl_off_t /*to_send*/,
               curl_off_t /*sent*/) {
    return static_cast<Transfer*>(context)->stop.stop_requested() ? 1 : 0;
}

CURL* new_curl() {
    static const CURLcode started = curl_global_init(CURL_GLOBAL_DEFAULT);
    CURL* curl = started == CURLE_OK ? curl_easy_init() : nullptr;
    if (curl == nullptr) {
        throw std::runtime_error("libcurl does not start");
    }
    return curl;
}

// Returns the status, which is 200 or 404. With an empty `destination` the content is dropped.
long fetch_with_retries(const std::string& server, const std::string& token, const std::string& hash,
                        const fs::path& destination, const std::stop_token& stop) {
    const auto deadline = std::chrono::steady_clock::now() + wait_for_server;
    for (;;) {
        try {
            const Descriptor file = destination.empty() ? memory_file() : create_file(destination, 0644);
            const auto write = [&](std::string_view piece) {
                write_all(file.get(), piece);
                return true;
            };
            const long status = HttpClient()
                                    .send({.url = fmt::format("{}/worker/files/{}", server, hash),
                                           .headers = {"Authorization: Bearer " + token},
                                           .take = write},
                                          stop)
                                    .status;
            if (status == 200 || status == 404) {
                return status;
            }
            if (status == 401) {
                throw InputError({.code = "wrong-token",
                                  .message = server + " does not accept this token",
                                  .hint = "Give the worker a copy of the server's --worker-token-file."});
            }
            throw JudgeError({.code = unreachable_server,
                              .message = fmt::format("{} answers with status {}", server, status),
                              .hint = "Check that --server names the judge's server."});
        } catch (const JudgeError&) {
            if (std::chrono::steady_clock::now() > deadline) {
                throw;
            }
        }
        fs::remove(destination);
        std::this_thread::sleep_for(std::chrono::milliseconds(200));
        if (stop.stop_requested()) {
            throw Cancelled();
        }
    }
}

}  // namespace

HttpClient::HttpClient() : curl_(new_curl(), curl_easy_cleanup) {}

HttpReply HttpClient::send(const HttpRequest& request, const std::stop_token& stop) {
    CURL* curl = curl_.get();
    Transfer transfer{.request = request, .stop = stop};
    std::unique_ptr<curl_slist, void (*)(curl_slist*)> headers(nullptr, curl_slist_free_all);
    for (const std::string& header : request.headers) {
        headers.reset(curl_slist_append(headers.release(), header.c_str()));
    }
    curl_easy_reset(curl);
    curl_easy_setopt(curl, CURLOPT_URL, request.url.c_str());
    curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(curl, CURLOPT_PATH_AS_IS, 1L);
    curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, request.method.c_str());
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers.get());
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, 5L);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 1L);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, 60L);
    curl_easy_setopt(curl, CURLOPT_NETRC, request.use_netrc ? 1L : 0L);
    if (const std::optional<std::string> authority = environment_variable("SSL_CERT_FILE")) {
        curl_easy_setopt(curl, CURLOPT_CAINFO, authority->c_str());
    }
    if (request.method != "GET") {
        // Or curl would send it again by itself if a kept connection died, and a submission would count
        // twice.
        curl_easy_setopt(curl, CURLOPT_FRESH_CONNECT, 1L);
        curl_easy_setopt(curl, CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(request.body.size()));
        curl_easy_setopt(curl, CURLOPT_POSTFIELDS, request.body.c_str());
    }
    for (const auto& [option, text] :
         {std::pair{CURLOPT_USERNAME, &request.username}, {CURLOPT_PASSWORD, &request.password}}) {
        curl_easy_setopt(curl, option, text->empty() ? nullptr : text->c_str());
    }
    curl_easy_setopt(curl, CURLOPT_HEADERFUNCTION, take_header);
    curl_easy_setopt(curl, CURLOPT_HEADERDATA, &transfer);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, take_body);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, &transfer);
    curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, check_stop);
    curl_easy_setopt(curl, CURLOPT_XFERINFODATA, &transfer);
    curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
    const CURLcode outcome = curl_easy_perform(curl);
    if (transfer.failure) {
        std::rethrow_exception(transfer.failure);
    }
    if (outcome == CURLE_ABORTED_BY_CALLBACK) {
        throw Cancelled();
    }
    if (outcome != CURLE_OK && !transfer.has_enough) {
        throw JudgeError(
            {.code = unreachable_server,
             .message = fmt::format("no answer from {}: {}", request.url, curl_easy_strerror(outcome)),
             .hint = outcome == CURLE_PEER_FAILED_VERIFICATION
                         ? "To trust its certificate, name its authority's file in SSL_CERT_FILE."
                         : "Check the address, and that the server is running."});
    }
    return std::move(transfer.reply);
}

std::string server_url(std::string_view given) {
    std::string url = (contains(given, "://") ? "" : "http://") + std::string(trimmed(given));
    for (const std::string_view ending : {"/", "/api"}) {
        url.resize(url.size() - (url.ends_with(ending) ? ending.size() : 0));
    }
    return url;
}

Fetch fetch_from(const std::string& server, const std::string& token) {
    return [=](const std::string& hash, const fs::path& destination, const std::stop_token& stop) {
        try {
            if (fetch_with_retries(server, token, hash, destination, stop) == 404) {
                throw std::runtime_error("the server has no file " + hash);
            }
        } catch (const InputError& error) {
            throw JudgeError(
                {.code = unreachable_server, .message = error.what(), .hint = error.diagnostic().hint});
        }
    };
}

Upload upload_to(const std::string& server, const std::string& token) {
    return [=](const std::string& hash, std::string_view content, const std::stop_token& stop) {
        const HttpReply reply = HttpClient().send(
            {.url = fmt::format("{}/worker/files/{}", server, hash),
             .method = "PUT",
             .headers = {"Authorization: Bearer " + token, "Content-Type: application/octet-stream"},
             .body = std::string(content)},
            stop);
        if (reply.status != 204) {
            throw std::runtime_error(fmt::format("the server refused a file with status {}: {}", reply.status,
                                                 excerpt(trimmed(reply.body), Bytes{300})));
        }
    };
}

void require_access(const std::string& server, const std::string& token, const std::stop_token& stop) {
    fetch_with_retries(server, token, std::string(64, '0'), {}, stop);
}

}  // namespace judge::worker
