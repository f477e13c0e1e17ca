#pragma once

#include "judge/contest/accounts/people.hpp"
#include "judge/service/commands.hpp"
#include "judge/service/daemon.hpp"
#include "judge/service/slots.hpp"
#include "judge/web/services.hpp"

namespace judge::service {

// What `judge serve` needs whether it serves one contest or a site. Whatever can fail comes before any
// passwords are made, since they are shown only once.
class ServerSetup {
public:
    // Takes the address and the slots.
    ServerSetup(const Invocation& invocation, const cli::ServeArguments& arguments);

    // Once the data directory is there. Waits for the broker, if there is one.
    web::ServiceOptions connect(const fs::path& data);
    web::HttpServer& http() { return http_; }

    struct Greeting {
        std::string kind = "contest";
        std::string name{};
        fs::path data{};
        std::vector<contest::Credentials> generated{};
        bool is_first_start = false;
    };

    // `more` is further fields for --json.
    void greet(const Greeting& greeting, const Json& more) const;
    // Until the invocation's stop. `tick` is called every `web::tick_interval`, and `before_stopping` before
    // the requests under way are waited for.
    void serve(web::ServerServices& server, web::Handler& router, const contest::Settings& limits,
               const std::function<void()>& tick, const std::function<void()>& before_stopping);

private:
    const Invocation& invocation_;
    const cli::ServeArguments& arguments_;
    web::HttpServer http_;
    std::optional<Slots> slots_;
    worker::NatsOptions nats_;
};

ExitCode serve_contest(const Invocation& invocation, const cli::ServeArguments& arguments,
                       const fs::path& data);
ExitCode serve_site(const Invocation& invocation, const cli::ServeArguments& arguments, const fs::path& data);

}  // namespace judge::service
