#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "judge/base/time.hpp"
#include "judge/contest/request_error.hpp"

// What the HTTP server and the site say to each other.
namespace judge::web {

using contest::ErrorKind;
using contest::RequestError;

constexpr Bytes small_body = kibibytes(64);
constexpr Bytes largest_head = kibibytes(16);

struct Request {
    std::string method{};
    std::string path{};  // still encoded, as is the query
    std::string query{};
    std::map<std::string, std::string> headers{};  // by lower-case name
    std::string_view body{};
    std::shared_ptr<const void> body_owner{};
    std::string address{};
    Time received{};

    std::string header(const std::string& name) const {
        const auto found = headers.find(name);
        return found == headers.end() ? "" : found->second;
    }
    bool only_reads() const { return method == "GET" || method == "HEAD"; }
};

struct Chunk {
    enum class Then { more, wait, end };

    std::string data;
    Then then = Then::end;
};

// A body that is not there all at once.
struct Stream {
    // Called off the network's thread whenever the last piece has gone out; after Then::wait, only once one
    // of the topics has news. Without it, what is published to the topics is sent as it is.
    std::function<Chunk()> pull{};
    std::vector<std::string> topics{};
    std::string keep_alive{};  // sent in a long silence
    std::optional<Bytes> size{};
    bool yields = false;                  // its connection, when the server has none left
    std::shared_ptr<const void> keeps{};  // alive, for as long as the stream is
};

struct Response {
    int status = 200;
    std::vector<std::pair<std::string, std::string>> headers{};
    std::shared_ptr<const std::string> body{};
    std::optional<Stream> stream{};

    Response& set(std::string name, std::string value) {
        std::erase_if(headers, [&](const auto& header) { return header.first == name; });
        headers.emplace_back(std::move(name), std::move(value));
        return *this;
    }
};

// Each has threads of its own, so that readers are held up neither by the disk, nor by a wave of logins, nor
// by those who wait for a worker.
enum class ThreadPool { reading, writing, hashing, waiting };

class Handler {
public:
    virtual ~Handler() = default;

    // These two are called on the network's thread, and must be quick.
    virtual ThreadPool pool_of(const Request& request) = 0;
    virtual Response refusal(const Request& request, const std::exception& error) = 0;
    // Asked before a body that may be larger than `small_body` is read. Returns how large it may be.
    virtual Bytes admit(const Request& request) = 0;
    virtual Response respond(const Request& request) = 0;
};

struct HttpCounters {
    std::atomic<std::size_t> connections = 0;
    std::atomic<std::size_t> streams = 0;
    std::atomic<std::uint64_t> responses = 0;
    std::atomic<std::uint64_t> refusals = 0;  // 4xx
    std::atomic<std::uint64_t> errors = 0;    // 5xx
};

}  // namespace judge::web
