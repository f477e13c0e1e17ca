#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <deque>

#include "judge/base/parallel.hpp"
#include "judge/base/text/text.hpp"
#include "tests/benchmark/benchmark.hpp"
#include "tests/benchmark/big_contest.hpp"
#include "tests/benchmark/timetable.hpp"

namespace judge::benchmark {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t load_teams = 1000;
constexpr std::size_t load_seconds = 60;

double sample_seconds(const test::Rig& rig, const std::string& id) {
    rig.verdict(id);
    return rig.get("judge", "~/submissions/" + id + "/report")["report"]["tests"][0]["cpu_seconds"];
}

}  // namespace

void measure_load() {
    allow_many_sockets();
    test::Rig rig(load_teams);
    write_twelve_problems(rig);
    rig.start();
    rig.wait_for_empty_queue();
    rig.stop(SIGTERM);
    add_submissions(rig, 10'000, true);
    rig.start();
    const auto steps = static_cast<long>(
        5e7 * 0.6 / sample_seconds(rig, rig.submit("team1", busy_solution(50'000'000, 0), "p1")));
    const double idle_seconds = sample_seconds(rig, rig.submit("team1", busy_solution(steps, 0), "p1"));

    std::deque<test::RawSocket> pages;
    while (pages.size() < 2000) {
        pages.emplace_back(rig.port).send("GET /events?board HTTP/1.1\r\n\r\n");
        pages.back().read_until("retry");
    }
    std::vector<std::string> cookies(load_teams);
    std::array<std::atomic<bool>, load_teams> is_in{};
    std::vector<std::string> submitted(2 * load_seconds);
    const std::array paths{
        "/scoreboard/table", "/scoreboard/table", "/scoreboard/table?page=2", "/scoreboard/table?page=7",
        "/scoreboard/table", "/scoreboard",       "/problems/kings",          "/problems",
        "/team/submissions", "~/scoreboard"};
    Timetable timetable{std::chrono::seconds(load_seconds)};
    parallel_for(3, 3, [&](std::size_t part) {
        if (part == 0) {
            timetable.run("logins", load_teams, 16, [&](std::size_t team) {
                cookies[team] = rig.log_in(fmt::format("team{}", team + 1));
                is_in.at(team) = true;
                return 303;
            });
        } else if (part == 1) {
            timetable.run("submissions", submitted.size(), 4, [&](std::size_t index) {
                submitted[index] =
                    rig.submit(fmt::format("team{}", index + 1), busy_solution(steps, index + 1),
                               fmt::format("p{}", index % 11 + 1));
                return 201;
            });
        } else {
            timetable.run("pages", 500 * load_seconds, 64, [&](std::size_t index) {
                const std::size_t team = index * 7919 % (index * load_teams / (500 * load_seconds) + 1);
                return rig
                    .send("", "GET", paths.at(index % paths.size()), "",
                          {is_in.at(team) ? cookies[team] : "Cookie: none", "Accept-Encoding: gzip"})
                    .status;
            });
        }
    });
    timetable.print();
    std::size_t accepted = 0;
    double slowest_seconds = 0;
    for (const std::string& id : submitted) {
        accepted += rig.verdict(id) == "AC" ? 1U : 0U;
        slowest_seconds = std::max(slowest_seconds, sample_seconds(rig, id));
    }
    const auto alive = std::ranges::count_if(pages, [](const test::RawSocket& page) {
        return contains(page.read_until("event: board"), "event: board");
    });
    fmt::print("{} of {} live connections were told of changes; the server's peak memory was {}\n", alive,
               pages.size(), to_text(peak_memory_of(*rig.server)));
    fmt::print(
        "{} of {} were accepted; that solution takes {:.2f} s of its 1 s when idle, and took at most {:.2f} "
        "s\n",
        accepted, submitted.size(), idle_seconds, slowest_seconds);
}

void measure_latency() {
    test::Rig rig;
    rig.scratch.write("cup/problems.yaml", "- id: kings\n");
    rig.start();
    const std::string cookie = rig.log_in("team1");
    const test::RawSocket events(rig.port);
    events.send("GET /events HTTP/1.1\r\n" + cookie + "\r\n\r\n");
    int round = 0;
    const auto new_source = [&] {
        return fmt::format("{}// {} {}\n",
                           read_file(JUDGE_SOURCE_DIR "/reference/kings/accepted/rising_cells.cpp"),
                           rig.scratch.path().native(), ++round);
    };
    rig.verdict(rig.submit("team1", new_source(), "kings"));
    const auto graded = [&] {
        const std::string file = rig.scratch.write(fmt::format("{}.cpp", round), new_source());
        return time_of([&] { test::output_of(test::judge_words({"grade", "kings", file})); });
    };
    // As the page's script does: wait to be told, then ask for the page.
    const auto served = [&] {
        return time_of([&] {
            const std::string id = rig.submit("team1", new_source(), "kings");
            do {
                events.read_until("event: update");
            } while (
                contains(rig.send("", "GET", "/team/submission/" + id, "", {cookie}).body, "It is stored."));
        });
    };
    const std::vector<Seconds> times =
        race({{.name = "grade", .measure = graded}, {.name = "served", .measure = served}}, 15);
    fmt::print("judge grade {:.0f} ms; from sending until the page has the verdict {:.0f} ms; {:+.0f} ms\n",
               1e3 * times[0].count(), 1e3 * times[1].count(), 1e3 * (times[1] - times[0]).count());
}

}  // namespace judge::benchmark
