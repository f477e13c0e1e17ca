#pragma once

#include <cstdint>

#include "judge/base/files/files.hpp"
#include "judge/web/http/http.hpp"

namespace judge::web {

struct ServerOptions {
    fs::path scratch;  // for large bodies
    std::size_t connections = 0;
    Millis idle_limit{};
};

// HTTP/1.1. One thread does all the reading and writing, and a few others call the handler.
class HttpServer {
public:
    // Takes the address at once, so that one in use is found before anything else starts. Throws InputError.
    explicit HttpServer(const std::string& host_and_port);
    ~HttpServer();

    // "http://127.0.0.1:8080"
    std::string url() const;
    // Serves until the handle is dropped, which lets the requests under way finish.
    [[nodiscard]] std::shared_ptr<void> start(Handler& handler, HttpCounters& counters,
                                              ServerOptions options);
    // From any thread.
    void publish(std::string topic, std::string data = {});

    struct Network;

private:
    std::unique_ptr<Network> network_;
};

}  // namespace judge::web
