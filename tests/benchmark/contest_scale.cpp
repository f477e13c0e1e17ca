#include <fmt/format.h>

#include <csignal>
#include <thread>

#include "judge/base/text/text.hpp"
#include "judge/queue/stored_report.hpp"
#include "judge/worker/nats/nats.hpp"
#include "tests/benchmark/benchmark.hpp"
#include "tests/benchmark/big_contest.hpp"

namespace judge::benchmark {
namespace {

queue::Outcome instant_outcome(const queue::Job& job, const JudgingReport& report) {
    if (std::holds_alternative<queue::Grade>(job)) {
        return queue::Done<queue::Grade>{.report = report};
    }
    return std::visit([]<typename Kind>(const Kind&) -> queue::Outcome { return queue::Done<Kind>{}; }, job);
}

// It is simulated: it runs nothing, and returns the same report at once.
void work_instantly(queue::WorkerLink& link, const JudgingReport& report, int number,
                    const std::stop_token& stop) {
    queue::WorkerStatus status{.id = std::to_string(number),
                               .name = "simulated",
                               .slots = 1,
                               .languages = {{.id = "cpp"}},
                               .toolchains = {{"cpp", "none"}}};
    link.announce(status);
    while (!stop.stop_requested()) {
        const std::optional<queue::Ticket> ticket = link.take(status.pool(), stop);
        status.attempts = {ticket ? ticket->attempt : ""};
        link.announce(status);
        while (ticket && !stop.stop_requested() &&
               !link.deliver({.attempt = ticket->attempt, .outcome = instant_outcome(ticket->job, report)})) {
        }
    }
}

}  // namespace

void measure_growth() {
    fmt::print(
        "teams  submissions  restart  scoreboard page  API scoreboard  jury's list  whole feed  peak "
        "memory\n");
    for (const int teams : {1000, 3000, 10'000}) {
        test::Rig rig(0);
        write_twelve_problems(rig);
        write_many_teams(rig, teams);
        rig.start({"--slots", "0"});
        rig.stop(SIGTERM);
        add_submissions(rig, 10 * teams, true);
        const double restart = time_of([&] {
                                   rig.start({"--slots", "0"});
                                   rig.get("", "/api");
                               }).count();
        rig.get("judge", "~/account");
        const auto milliseconds = [&](const char* user, const char* path) {
            return 1e3 * time_of([&] { rig.send(user, "GET", path); }).count();
        };
        const std::array times{milliseconds("", "/scoreboard"), milliseconds("", "~/scoreboard"),
                               milliseconds("judge", "/jury/submissions?verdict=AC"),
                               milliseconds("", "~/event-feed?stream=false")};
        fmt::print("{:>5} {:>12} {:>6.2f} s {:>13.0f} ms {:>12.0f} ms {:>9.0f} ms {:>8.0f} ms {:>12}\n",
                   teams, 10 * teams, restart, times[0], times[1], times[2], times[3],
                   to_text(peak_memory_of(*rig.server)));
    }
}

void measure_results() {
    constexpr int count = 10'000;
    test::Rig rig(0);
    write_twelve_problems(rig);
    write_many_teams(rig, 1000);
    rig.start({"--slots", "0"});
    rig.stop(SIGTERM);
    add_submissions(rig, count, false);
    test::Cluster cluster(rig);
    cluster.start_broker();
    cluster.start_server();
    rig.get("admin", "~/account");
    const auto report = queue::read_stored<JudgingReport>(typical_report());
    const auto link = worker::open_nats_link(
        {.url = cluster.nats_url(), .token = std::string(trimmed(read_file(rig.scratch / "token")))}, {});
    std::vector<std::jthread> workers;
    const Seconds time = time_of([&] {
        for (int number = 0; number < 16; ++number) {
            workers.emplace_back(
                [&, number](const std::stop_token& stop) { work_instantly(*link, report, number, stop); });
        }
        while (!contains(rig.send("admin", "GET", "/metrics").body,
                         fmt::format("judge_verdict_latency_seconds_count {}\n", count))) {
            std::this_thread::sleep_for(std::chrono::milliseconds(100));
        }
    });
    fmt::print(
        "16 simulated instant workers, through NATS: {} results of 80 tests in {:.1f} s, {:.0f} a second\n",
        count, time.count(), count / time.count());
}

void measure_workers() {
    constexpr int count = 24;
    test::Rig rig;
    rig.write_contest(std::chrono::hours(1), "limits: {submissions_per_minute: 100000}\n");
    rig.scratch.write("cup/problems.yaml", "- id: kings\n");
    test::Cluster cluster(rig);
    cluster.start_broker();
    cluster.start_server();
    cluster.add_worker("first");
    int serial = 0;
    const auto judge_many = [&](int submissions) {
        const std::string source = read_file(JUDGE_SOURCE_DIR "/reference/kings/accepted/rising_cells.cpp");
        for (int index = 0; index < submissions; ++index) {
            rig.submit("team1", fmt::format("{}// {} {}\n", source, rig.scratch.path().native(), ++serial),
                       "kings");
        }
        while (rig.get("admin", "~/judgements").size() < static_cast<std::size_t>(serial)) {
            std::this_thread::sleep_for(std::chrono::milliseconds(100));
        }
    };
    judge_many(1);
    const auto one = [&] { return time_of([&] { judge_many(count); }); };
    const auto two = [&] {
        cluster.add_worker(fmt::format("second {}", serial));
        const auto second = cluster.workers.extract(fmt::format("second {}", serial));
        const Seconds time = one();
        ::kill(second.mapped()->id(), SIGTERM);
        second.mapped()->wait();
        return time;
    };
    const std::vector<Seconds> times =
        race({{.name = "one", .measure = one}, {.name = "two", .measure = two}}, 3);
    fmt::print("new solutions of kings a second: one worker {:.2f}, two {:.2f}; {:.2f} times\n",
               count / times[0].count(), count / times[1].count(), times[0] / times[1]);
}

void measure_faults() {
    constexpr int count = 1000;
    const test::FaultRun quiet = test::run_with_faults(count, 0, 0);
    const test::FaultRun faulty = test::run_with_faults(count, 10, 2);
    int differing = 0;
    for (int index = 0; index < count; ++index) {
        const auto place = static_cast<std::size_t>(index);
        differing += faulty.verdicts.at(place) != quiet.verdicts.at(place) ||
                             quiet.verdicts[place] != test::deserved_verdict(index)
                         ? 1
                         : 0;
    }
    for (const auto& [fault, times] : faulty.faults) {
        fmt::print("{:>3} times: {}\n", times, fault);
    }
    fmt::print("of {} submissions, {} were lost, judged twice or judged otherwise than in the quiet run\n",
               faulty.verdicts.size(), differing);
    if (differing > 0) {
        throw std::runtime_error("faults changed verdicts");
    }
}

}  // namespace judge::benchmark
