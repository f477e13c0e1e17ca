#pragma once

#include <functional>
#include <variant>

#include "judge/cli/commands/commands.hpp"
#include "judge/cli/testing/overrides.hpp"

// The commands for contests are in a program of their own, so that grading does not load SQLite, NATS and
// TLS.
namespace judge::cli {

struct BrokerArguments {
    std::string url;
    std::string credentials;
    std::string authority;
    std::string certificate;
    std::string key;
    std::string token_file;
};

struct ServeArguments {
    std::string contest;
    std::string listen = "127.0.0.1:8080";
    std::string data;
    std::optional<std::size_t> slots;
    BrokerArguments broker;
    bool behind_proxy = false;
    std::string reset_password;
    std::string log_format = "text";
};

struct WorkerArguments {
    std::string server;
    std::optional<std::size_t> slots;
    BrokerArguments broker;
    std::string name;
    std::string log_format = "text";
};

struct SubmitArguments {
    std::string problem;
    std::vector<std::string> sources;
    std::string server = "http://127.0.0.1:8080";
    std::string contest;
    std::string user;
    std::string language;
    bool no_wait = false;
};

struct ScoreboardArguments {
    std::string feed;
    bool frozen = false;
};

struct BackupArguments {
    std::string data;
    std::string destination;
};

struct AdoptArguments {
    std::string site;
    std::string contest;
    std::string data;
    std::string id;
};

struct PingArguments {
    std::string server = "127.0.0.1:8080";
};

struct ClassArguments {
    std::string problem;
    std::string download;
    std::string output;
    std::string gradebook;
    std::string column;
    std::string encoding;
    std::string language;
    std::vector<std::string> base;
    bool reveal = false;
    bool explain = false;
    bool rejudge = false;
    std::optional<double> search_seconds;
    Overrides overrides;
};

struct SimilarArguments {
    std::vector<std::string> directories;
    std::vector<std::string> base;
    std::string html;
    bool all = false;
    std::optional<double> threshold;
    std::string language;
};

struct ListenArguments {
    std::string directory = ".";
    std::optional<std::uint16_t> port;
};

using ContestCommand =
    std::variant<ClassArguments, SimilarArguments, ServeArguments, WorkerArguments, SubmitArguments,
                 ScoreboardArguments, BackupArguments, AdoptArguments, PingArguments, ListenArguments>;
using ContestRunner = std::function<ExitCode(const Invocation&, const ContestCommand&)>;

}  // namespace judge::cli
