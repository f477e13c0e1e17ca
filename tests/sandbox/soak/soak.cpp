// judge-soak [MODE [RUNS [SEED]]]: grades misbehaving programs at random, killing a helper now and then.
// Fails on a wrong verdict, or on a process, descriptor, mount or cgroup that is left.
#include <unistd.h>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <random>

#include "judge/base/parallel.hpp"
#include "judge/base/text/text.hpp"
#include "tests/sandbox/harness/probe_runner.hpp"
#include "tests/support/command.hpp"

namespace judge::test {
namespace {

// One kill a round, as a run is repeated only once.
constexpr std::size_t round_size = 100;

struct Holdings {
    std::size_t descriptors = 0;
    std::size_t mounts = 0;

    friend bool operator==(const Holdings&, const Holdings&) = default;
};

Holdings holdings_of(pid_t process) {
    const fs::path directory = fmt::format("/proc/{}", process);
    return {.descriptors = sorted_entries(directory / "fd").size(),
            .mounts = lines_of(read_file(directory / "mountinfo")).size()};
}

class Soak {
public:
    explicit Soak(unsigned seed) : random_(seed), probes_(limit_probes()) {}

    std::size_t run(std::size_t runs) {
        const Holdings before = holdings_of(::getpid());
        {
            ProbeRunner bench;
            fmt::print("Isolation: {}\n", fmt::join(bench.pool.isolation(), ", "));
            bench.grade({.command = "limits nothing"});
            require_idle_helpers_drop_cgroups();
            const Holdings fresh_server = holdings_of(processes_named("judge-sandbox", ::getpid()).at(1));
            for (std::size_t done = 0; done < runs; done += round_size) {
                run_round(bench, std::min(round_size, runs - done));
                check_between_rounds(bench, fresh_server);
            }
        }
        require(descendants_of(::getpid()).empty(), "a process is left");
        require(run_cgroups_of(::getpid()).empty(), "a cgroup is left");
        require(holdings_of(::getpid()) == before, "the judge holds more descriptors or mounts");
        fmt::print("{} runs, {} helpers killed, {} faults\n", runs, kills_, faults_.load());
        return faults_;
    }

private:
    void require(bool holds, std::string_view fault) {
        if (!holds) {
            ++faults_;
            fmt::print("FAULT: {}\n", fault);
        }
    }

    void require_idle_helpers_drop_cgroups() {
        require(eventually([] { return run_cgroups_of(::getpid()).empty(); }),
                "an idle helper keeps a cgroup");
    }

    const Probe& pick() {
        while (true) {
            const Probe& probe = probes_[random_() % probes_.size()];
            if (!probe.is_slow || random_() % 10 == 0) {
                return probe;
            }
        }
    }

    void run_round(ProbeRunner& bench, std::size_t count) {
        std::vector<const Probe*> chosen(count);
        std::ranges::generate(chosen, [this] { return &pick(); });
        const std::size_t victim = random_();
        parallel_for(count, bench.pool.slots(), [&](std::size_t index) {
            if (index == count / 2) {
                const std::vector<pid_t> helpers = processes_named("judge-sandbox", ::getpid());
                kills_ += ::kill(helpers.at(victim % helpers.size()), SIGKILL) == 0 ? 1 : 0;
            }
            const TestResult result = bench.grade(*chosen[index]);
            require(result.verdict == chosen[index]->expected,
                    fmt::format("{} got {}: {}", result.name, code_of(result.verdict), result.message));
        });
    }

    void check_between_rounds(const ProbeRunner& bench, Holdings fresh_server) {
        require(processes_named("probe", ::getpid()).empty(), "a program outlived its run");
        require_idle_helpers_drop_cgroups();
        require(sorted_entries(bench.cache.scratch()).size() == 1, "a directory outlived its run");
        const std::vector<pid_t> helpers = processes_named("judge-sandbox", ::getpid());
        require(helpers.size() <= 2 * bench.pool.slots(), "a replaced helper is still running");
        for (const pid_t helper : helpers) {
            // A server closes a run's files just after it has replied.
            require(eventually([&] {
                        const Holdings held = holdings_of(helper);
                        return held.descriptors <= fresh_server.descriptors + 2 &&
                               held.mounts <= fresh_server.mounts;
                    }),
                    "a helper gathers descriptors or mounts");
        }
    }

    std::mt19937 random_;
    std::vector<Probe> probes_;
    std::atomic<std::size_t> faults_ = 0;
    int kills_ = 0;
};

}  // namespace
}  // namespace judge::test

int main(int argc, char** argv) {
    using namespace judge::test;
    try {
        const Mode mode(argc > 1 ? argv[1] : "native");
        if (!mode.obstacle().empty()) {
            fmt::print("Skipped: {}\n", mode.obstacle());
            return skipped_exit_code;
        }
        Soak soak(argc > 3 ? static_cast<unsigned>(std::stoul(argv[3])) : 1);
        return soak.run(argc > 2 ? std::stoul(argv[2]) : 10'000) == 0 ? 0 : 1;
    } catch (const std::exception& error) {
        fmt::print(stderr, "usage: judge-soak [MODE [RUNS [SEED]]]: {}\n", error.what());
        return 2;
    }
}
