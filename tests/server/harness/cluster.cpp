#include "tests/server/harness/cluster.hpp"

#include <fmt/format.h>

#include "judge/base/text/text.hpp"

namespace judge::test {

void Cluster::start_broker(const std::vector<std::string>& options) {
    std::vector<std::string> words{
        "/usr/sbin/nats-server", "-js", "-a", rig.host, "-p", std::to_string(broker_port), "-sd",
        rig.scratch / "broker"};
    words.insert(words.end(), options.begin(), options.end());
    broker.reset();
    broker = std::make_unique<Command>(words, CommandOptions{.directory = rig.scratch.path()});
    wait_until([&] { return contains(broker->err(), "Server is ready"); }, "the broker");
}

std::string Cluster::nats_url(const std::string& host) const {
    return fmt::format("{}{}:{}", url_start, host, broker_port);
}

void Cluster::start_server(std::vector<std::string> options) {
    options.insert(options.end(), {"--nats", nats_url(), "--worker-token-file", "token"});
    rig.start(options);
}

std::unique_ptr<Command> Cluster::new_worker(const std::string& name, const std::vector<std::string>& options,
                                             const std::vector<std::string>& launcher,
                                             const std::string& host) const {
    std::vector<std::string> words =
        judge_words({"worker", "--nats", nats_url(host), "--server", fmt::format("{}:{}", host, rig.port),
                     "--token-file", "token", "--slots", "1", "--name", name});
    words.insert(words.begin(), launcher.begin(), launcher.end());
    words.insert(words.end(), options.begin(), options.end());
    return std::make_unique<Command>(words, worker_options);
}

void Cluster::add_worker(const std::string& name, const std::vector<std::string>& options) {
    const Command& started = *(workers[name] = new_worker(name, options));
    wait_until([&] { return !state_of(name).empty() || !is_running(started.id()); }, "the worker " + name);
    if (!is_running(started.id())) {
        throw std::runtime_error("the worker did not start: " + started.err());
    }
}

std::string Cluster::state_of(const std::string& worker_name) const {
    const nlohmann::json status = rig.get("admin", "~/status");
    for (const nlohmann::json& worker : status["workers"]) {
        if (worker["name"] == worker_name) {
            return worker["state"];
        }
    }
    return {};
}

}  // namespace judge::test
