#include <fmt/format.h>

#include <algorithm>
#include <csignal>
#include <deque>

#include "judge/base/codecs/crypto.hpp"
#include "judge/base/codecs/sha256.hpp"
#include "judge/base/parallel.hpp"
#include "judge/base/text/text.hpp"
#include "tests/benchmark/benchmark.hpp"
#include "tests/benchmark/big_contest.hpp"
#include "tests/benchmark/timetable.hpp"

namespace judge::benchmark {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t crowd_teams = 10'000;
constexpr std::size_t arriving_teams = 1000;
constexpr std::size_t crowd_pages_a_second = 1000;

std::string crowd_cookie(std::size_t index) {
    return fmt::format("Cookie: judge_session=team{}", index % crowd_teams + 1);
}

// Each team gets a session, and the costly hash of one password, which the server must check for each anew.
void write_crowd_logins(const test::Rig& rig) {
    const std::string hash = hash_password("password-of-all");
    contest::Contest(rig.scratch / "cup/judge-data")
        .write(contest::the_server(), [&](contest::Transaction& transaction) {
            for (contest::Account account : transaction.state.accounts.all()) {
                if (account.type == "team") {
                    account.password_hash = hash;
                    transaction.put(account);
                    transaction.put(contest::Session{.id = sha256(account.username),
                                                     .account_id = account.id,
                                                     .expires = transaction.now + 1h});
                }
            }
        });
}

// About four in ten are what the open scoreboards ask for when they are told of a change.
void ask_for_pages(const test::Rig& rig, Timetable& timetable, std::chrono::seconds length) {
    const std::array paths{"/scoreboard/table",
                           "/problems",
                           "/scoreboard/table?page=2",
                           "/problems/kings",
                           "/scoreboard/table",
                           "/team/submissions",
                           "/problems/p3",
                           "/scoreboard/table?team_id=t",
                           "/scoreboard",
                           "/team/clarifications"};
    timetable.run("pages", crowd_pages_a_second * static_cast<std::size_t>(length.count()), 128,
                  [&](std::size_t index) {
                      const std::size_t team = index / paths.size() * 7919 + index;
                      std::string path = paths.at(index % paths.size());
                      path += path.ends_with("=t") ? std::to_string(team % crowd_teams + 1) : "";
                      return rig
                          .send("", "GET", index % 500 == 499 ? "~/scoreboard" : path, "",
                                {crowd_cookie(team), "Accept-Encoding: gzip"})
                          .status;
                  });
}

void log_in_at_once(const test::Rig& rig, Timetable& timetable) {
    const auto start = std::chrono::steady_clock::now();
    std::deque<test::RawSocket> sockets;
    while (sockets.size() < arriving_teams) {
        const std::string form = fmt::format("username=team{}&password=password-of-all", sockets.size() + 1);
        sockets.emplace_back(rig.port).send(
            fmt::format("POST /login HTTP/1.1\r\nContent-Length: {}\r\n\r\n{}", form.size(), form));
    }
    // They are answered in about this order.
    for (const test::RawSocket& socket : sockets) {
        const long status = std::stol(socket.read_until("\r\n\r\n").substr(9, 3));
        timetable.add("logins", std::chrono::steady_clock::now() - start, status);
    }
}

long submit_in_crowd(const test::Rig& rig, std::size_t index) {
    const std::string cookie = crowd_cookie(index * 83);
    const std::string csrf = Digest().add("forms").add(cookie.substr(cookie.find('=') + 1)).hex();
    return rig
        .send_form("", "/team/submit",
                   {{.name = "csrf", .content = csrf},
                    {.name = "problem_id", .content = fmt::format("p{}", index % 11 + 1)},
                    {.name = "language_id", .content = "cpp"},
                    {.name = "source", .content = busy_solution(10'000'000, index)}},
                   {cookie})
        .status;
}

}  // namespace

void measure_crowd() {
    allow_many_sockets();
    test::Rig rig(0);
    write_twelve_problems(rig);
    write_many_teams(rig, crowd_teams);
    rig.start();
    rig.wait_for_empty_queue();
    rig.stop(SIGTERM);
    add_submissions(rig, 10 * crowd_teams, true);
    write_crowd_logins(rig);
    rig.start();
    std::deque<test::RawSocket> streams;
    while (streams.size() < crowd_teams) {
        const std::string cookie = crowd_cookie(streams.size());
        streams.emplace_back(rig.port).send("GET /events?board HTTP/1.1\r\n" + cookie + "\r\n\r\n");
        streams.back().read_until("retry");
    }
    for (const bool has_logins : {false, true}) {
        const std::chrono::seconds length = has_logins ? 30s : 60s;
        Timetable timetable(length);
        parallel_for(3, 3, [&](std::size_t part) {
            if (part == 0) {
                ask_for_pages(rig, timetable, length);
            } else if (part == 1) {
                timetable.run(
                    "submissions", 4 * static_cast<std::size_t>(length.count()), 8,
                    [&](std::size_t index) { return submit_in_crowd(rig, index + (has_logins ? 1000 : 0)); });
            } else if (has_logins) {
                log_in_at_once(rig, timetable);
            }
        });
        fmt::print("{} teams, each with an open event stream{}\n", crowd_teams,
                   has_logins ? fmt::format(", while {} log in at the same moment", arriving_teams) : "");
        timetable.print();
    }
    const auto told = std::ranges::count_if(streams, [](const test::RawSocket& it) {
        return contains(it.read_until("event: board"), "event: board");
    });
    fmt::print("{} of {} streams were told of changes; the server's peak memory was {}\n", told,
               streams.size(), to_text(peak_memory_of(*rig.server)));
}

}  // namespace judge::benchmark
