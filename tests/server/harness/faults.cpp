#include <fcntl.h>
#include <sched.h>

#include <fmt/format.h>

#include <algorithm>
#include <csignal>
#include <random>
#include <thread>

#include "tests/server/harness/cluster.hpp"

namespace judge::test {
namespace {

// Two network namespaces of our own, joined by a cable: this thread moves into the near one.
class Cable {
public:
    Cable() : home_(open_file("/proc/thread-self/ns/net", O_RDONLY)), exists_(::unshare(CLONE_NEWNET) == 0) {
        if (!exists_) {
            return;
        }
        far_ = std::make_unique<Command>(std::vector<std::string>{"unshare", "--net", "sleep", "7200"});
        wait_until([&] { return name_of_process(far_->id()) == "sleep"; }, "the far namespace");
        output_of({"sh", "-ec",
                   "ip link set lo up; ip link add near type veth peer name far netns $0; ip address add "
                   "192.0.2.1/24 dev near; "
                   "ip link set near up; nsenter -t $0 -n sh -ec 'ip address add 192.0.2.2/24 dev far; ip "
                   "link set far up'",
                   std::to_string(far_->id())});
    }
    Cable(const Cable&) = delete;
    Cable& operator=(const Cable&) = delete;
    ~Cable() { ::setns(home_.get(), CLONE_NEWNET); }

    bool exists() const { return exists_; }
    std::vector<std::string> far_launcher() const {
        return {"nsenter", "-t", std::to_string(far_->id()), "-n"};
    }

private:
    Descriptor home_;
    bool exists_;
    std::unique_ptr<Command> far_;
};

// Each is new to the compiler, so that its job takes a while.
std::string varied_program(int index, const std::string& salt) {
    const std::array answers{
        "a + b", "a - b", "a + b", "(std::abort(), 0)", "a + b", "undeclared", "(usleep(300000), a + b)"};
    return fmt::format(
        "// {} {}\n#include <cstdio>\n#include <cstdlib>\n#include <unistd.h>\n"
        "int main() {{ long a, b; std::scanf(\"%ld %ld\", &a, &b); std::printf(\"%ld\\n\", long({})); }}\n",
        salt, index, answers.at(static_cast<std::size_t>(index % 7)));
}

class Saboteur {
public:
    Saboteur(Cluster& cluster, const Cable& cable, unsigned seed)
        : cluster_(cluster), cable_(cable), random_(seed) {
        start_worker("near");
        start_worker("far");
    }

    std::string strike() {
        if (deck_.empty()) {
            deck_ = {"worker killed", "worker stopped", "broker killed", "broker killed with its store",
                     "server killed", "worker cut off"};
            deck_.resize(deck_.size() - (cable_.exists() ? 0 : 1));
            std::ranges::shuffle(deck_, random_);
        }
        std::string fault = deck_.back();
        deck_.pop_back();
        std::this_thread::sleep_for(random_() % 150 * 1ms);
        const std::string victim = random_() % 2 == 0 ? "near" : "far";
        // On both sides of the two seconds after which a lease lapses.
        const Millis outage = 1000ms + random_() % 2000 * 1ms;
        if (fault == "worker killed") {
            start_worker(victim);
        } else if (fault == "worker stopped") {
            ::kill(cluster_.workers[victim]->id(), SIGSTOP);
            std::this_thread::sleep_for(outage);
            ::kill(cluster_.workers[victim]->id(), SIGCONT);
        } else if (fault == "server killed") {
            cluster_.rig.stop(SIGKILL);
            cluster_.start_server();
        } else if (fault == "worker cut off") {
            output_of({"ip", "link", "set", "near", "down"});
            std::this_thread::sleep_for(outage);
            output_of({"ip", "link", "set", "near", "up"});
        } else {
            cluster_.broker.reset();
            if (fault.ends_with("store")) {
                fs::remove_all(cluster_.rig.scratch / "broker");
            }
            cluster_.start_broker();
        }
        return fault;
    }

private:
    void start_worker(const std::string& name) {
        cluster_.workers.erase(name);
        cluster_.workers[name] = name == "far" && cable_.exists()
                                     ? cluster_.new_worker(name, {}, cable_.far_launcher(), "192.0.2.1")
                                     : cluster_.new_worker(name);
    }

    Cluster& cluster_;
    const Cable& cable_;
    std::mt19937 random_;
    std::vector<std::string> deck_;
};

}  // namespace

std::string deserved_verdict(int index) {
    return std::array{"AC", "WA", "AC", "RTE", "AC", "CE", "AC"}.at(static_cast<std::size_t>(index % 7));
}

FaultRun run_with_faults(int submissions, int every, unsigned seed) {
    const Cable cable;
    Rig rig(3);
    // Only the cable's two ends can reach the near namespace.
    rig.host = cable.exists() ? "0.0.0.0" : rig.host;
    rig.write_contest(1h, "limits: {worker_silence_seconds: 2, submissions_per_minute: 100000}\n");
    Cluster cluster(rig);
    cluster.start_broker();
    cluster.start_server();
    Saboteur saboteur(cluster, cable, seed);
    rig.wait_for_empty_queue();
    FaultRun run;
    for (int index = 0; index < submissions; ++index) {
        // The queue is kept short, so that faults meet jobs at every stage.
        if (index >= 12) {
            rig.verdict(std::to_string(index - 11));
        }
        rig.submit(fmt::format("team{}", index % 3 + 1), varied_program(index, rig.scratch.path()));
        if (every > 0 && index % every == every - 1) {
            ++run.faults[saboteur.strike()];
        }
    }
    rig.wait_for_empty_queue();
    run.verdicts.resize(rig.get("admin", "~/submissions").size());
    for (const nlohmann::json& judgement : rig.get("admin", "~/judgements")) {
        run.verdicts.at(std::stoul(judgement["submission_id"].get<std::string>()) - 1) +=
            judgement["judgement_type_id"].get<std::string>();
    }
    return run;
}

}  // namespace judge::test
