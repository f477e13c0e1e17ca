#pragma once

#include <nlohmann/json.hpp>

#include "judge/base/time.hpp"
#include "judge/worker/http_client.hpp"
#include "tests/support/command.hpp"
#include "tests/support/scratch.hpp"

namespace judge::test {

using namespace std::chrono_literals;
using Reply = worker::HttpReply;

// On loopback.
int free_port();
// Throws if it fails.
std::string output_of(const std::vector<std::string>& words);
void wait_until(const std::function<bool()>& condition, const std::string& what);

struct FormPart {
    std::string name;
    std::string content;
    std::string filename{};
};

// The contest "cup" in a directory, and a real server for it.
//
// It has the problem sum (A), the teams t1, t2, …, and the accounts admin, judge, staff, team1, team2, …,
// each with the password "password-NAME". A user of "" is a visitor. Methods that expect success throw
// without it.
class Rig {
public:
    explicit Rig(int teams = 2);

    // Five hours long, the last one frozen.
    void write_contest(Millis since_start, const std::string& more_yaml = "") const;
    // On the same port each time. Returns what it printed.
    nlohmann::json start(const std::vector<std::string>& options = {});
    CommandResult stop(int signal);

    // `path` starts at the server, or with "~" at the contest in the API.
    Reply send(const std::string& user, const std::string& method, const std::string& path,
               const std::string& body = "", const std::vector<std::string>& headers = {}) const;
    Reply send_form(const std::string& user, const std::string& path, const std::vector<FormPart>& parts,
                    std::vector<std::string> headers = {}) const;
    nlohmann::json get(const std::string& user, const std::string& path) const;
    nlohmann::json call(const std::string& user, const std::string& method, const std::string& path,
                        const nlohmann::json& body = nlohmann::json::object()) const;
    // Returns the header that carries the session.
    std::string log_in(const std::string& user) const;
    // As far as it goes now.
    std::vector<nlohmann::json> feed(const std::string& user, const std::string& query = "") const;

    // As DOMjudge's client does. Returns the id.
    std::string submit(const std::string& user, std::string_view source,
                       const std::string& problem = "sum") const;
    // Waits for it.
    std::string verdict(const std::string& submission) const;
    void wait_for_empty_queue() const;
    // Of a package in the scratch directory.
    std::string archive_of(const std::string& folder) const;

    std::string url() const { return "http://127.0.0.1:" + std::to_string(port); }

    Scratch scratch;
    std::string directory = "cup";   // that is served
    std::string contest_id = "cup";  // for which "~" stands
    int port = 0;
    std::string host = "127.0.0.1";
    std::string program = JUDGE_BIN_DIR "/judge";
    std::vector<std::string> launcher;  // words before the command
    std::unique_ptr<Command> server;
};

// A connection over which anything can be said.
class RawSocket {
public:
    explicit RawSocket(int port);

    void send(std::string_view bytes) const;
    // Until this has come, or the server has closed.
    std::string read_until(std::string_view text = "\x7F") const;
    int get() const { return socket_.get(); }

private:
    Descriptor socket_;
};

}  // namespace judge::test
