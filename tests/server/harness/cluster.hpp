#pragma once

#include "tests/server/harness/rig.hpp"

namespace judge::test {

// A real nats-server, a rig's server that uses it, and workers of one slot each.
class Cluster {
public:
    explicit Cluster(Rig& the_rig) : rig(the_rig) {}

    void start_broker(const std::vector<std::string>& options = {});
    void start_server(std::vector<std::string> options = {});
    std::unique_ptr<Command> new_worker(const std::string& name, const std::vector<std::string>& options = {},
                                        const std::vector<std::string>& launcher = {},
                                        const std::string& host = "127.0.0.1") const;
    // Returns once the server has heard from it.
    void add_worker(const std::string& name, const std::vector<std::string>& options = {});
    std::string nats_url(const std::string& host = "127.0.0.1") const;
    std::string state_of(const std::string& worker_name) const;

    Rig& rig;
    int broker_port = free_port();
    std::string url_start = "nats://";
    CommandOptions worker_options{.directory = rig.scratch.path()};
    std::unique_ptr<Command> broker;
    std::map<std::string, std::unique_ptr<Command>> workers;
};

struct FaultRun {
    std::vector<std::string> verdicts;  // of each submission in turn, all its judgements joined
    std::map<std::string, int> faults;
};

// Submits programs of several kinds to a cluster, and with `every` above 0 causes a fault after each so many.
// The kinds of fault take turns in an order that the seed shuffles. Cutting a worker off needs root, as it is
// done in network namespaces of our own.
FaultRun run_with_faults(int submissions, int every, unsigned seed);
// What the program with this index deserves.
std::string deserved_verdict(int index);

}  // namespace judge::test
