#include <fmt/format.h>

#include <csignal>
#include <thread>

#include "judge/base/codecs/sha256.hpp"
#include "judge/base/parallel.hpp"
#include "judge/base/text/text.hpp"
#include "judge/contest/accounts/members.hpp"
#include "judge/contest/rules/schedule.hpp"
#include "judge/site/contests/founding.hpp"
#include "judge/site/library/archive.hpp"
#include "judge/site/people/users.hpp"
#include "tests/benchmark/benchmark.hpp"
#include "tests/benchmark/big_contest.hpp"
#include "tests/benchmark/timetable.hpp"
#include "tests/server/harness/site_rig.hpp"

namespace judge::benchmark {
namespace {

using namespace std::chrono_literals;

// Ten contests with a thousand users each are judged in full, and the others are copies of them.
constexpr std::size_t site_users = 10'000;
constexpr std::size_t original_contests = 10;
constexpr std::size_t site_contests = 200;
constexpr std::size_t running_contests = 5;
constexpr std::size_t users_of_contest = site_users / original_contests;
constexpr int contest_submissions = 4500;
constexpr int archive_submissions = 100'000;

std::string site_cookie(std::size_t user) {
    return fmt::format("Cookie: judge_session=u{}", user);
}

// One of those who took part in it.
std::size_t user_in_contest(std::size_t contest, std::size_t index) {
    return contest % original_contests * users_of_contest + index * 7919 % users_of_contest;
}

void write_site_files(const test::SiteRig& rig) {
    std::string published;
    std::string used;
    for (int number = 1; number <= 108; ++number) {
        const std::string folder = rig.scratch.write_sum_package(fmt::format("club/problems/p{}", number));
        replace_file(fs::path(folder) / "problem.yaml",
                     fmt::format("problem_format_version: 2025-09\nname: Sum {}\nlimits: {{time_limit: 1}}\n",
                                 number));
        (number <= 8 ? used : published) +=
            fmt::format("- {{id: p{}{}}}\n", number, number <= 8 ? "" : ", published: true");
    }
    rig.scratch.write("club/problems.yaml", published);
    for (std::size_t number = 0; number < original_contests; ++number) {
        rig.write_site_contest(fmt::format("c{}", number), 1h, "upsolving: true\n", used);
    }
}

void add_site_work(const fs::path& data, const std::string& id, std::size_t first_user, std::size_t users,
                   int submissions) {
    contest::Contest open(site::contest_directory_in(data, id));
    contest::MemberRequest request;
    for (std::size_t user = first_user; user < first_user + users; ++user) {
        request.members.push_back({.user_id = fmt::format("u{}", user),
                                   .username = fmt::format("u{}", user),
                                   .name = fmt::format("User {}", user)});
    }
    open.write(contest::the_server(), [&](contest::Transaction& it) { contest::add_members(it, request); });
    const Time start =
        open.read({}, [](const contest::View& view) { return view.phases.started.value_or(view.now); });
    add_submissions(open, submissions, true, start, wall_clock() - start);
}

void end_site_contest(const fs::path& data, std::size_t number) {
    contest::Contest(site::contest_directory_in(data, fmt::format("c{}", number)))
        .write(contest::the_server(), contest::end_now);
}

void fill_site(const fs::path& data) {
    const std::string hash = generate_password().hash;
    site::Site(data).write([&](const site::Sql& sql) {
        for (std::size_t user = 0; user < site_users; ++user) {
            const std::string id = site::insert_user(sql, {.username = fmt::format("u{}", user),
                                                           .type = site::UserType::user,
                                                           .password_hash = hash})
                                       .id;
            sql.run("INSERT INTO sessions VALUES (?, ?, ?)", sha256(id), id, Time(sql.now + 1h));
        }
        sql.run("UPDATE contests SET is_stale = 1");
    });
    parallel_for(original_contests + 1, 2, [&](std::size_t part) {
        if (part == 0) {
            add_site_work(data, site::archive_id, 0, site_users, archive_submissions);
        } else {
            add_site_work(data, fmt::format("c{}", part - 1), (part - 1) * users_of_contest, users_of_contest,
                          contest_submissions);
        }
    });
    for (std::size_t number = original_contests; number < site_contests; ++number) {
        site::adopt_contest(data,
                            site::contest_directory_in(data, fmt::format("c{}", number % original_contests)),
                            fmt::format("c{}", number));
        end_site_contest(data, number);
    }
    for (std::size_t number = running_contests; number < original_contests; ++number) {
        end_site_contest(data, number);
    }
}

long ask_for_site_page(const test::Rig& rig, std::size_t contest, std::size_t index) {
    const std::array pages{"scoreboard", "problems", "problems/p3", "team/submissions"};
    return rig
        .send("", "GET", fmt::format("/contests/c{}/{}", contest, pages.at(index % pages.size())), "",
              {site_cookie(user_in_contest(contest, index))})
        .status;
}

void use_site(const test::Rig& rig) {
    constexpr std::size_t seconds = 60;
    Timetable timetable{std::chrono::seconds(seconds)};
    parallel_for(4, 4, [&](std::size_t part) {
        if (part == 0) {
            timetable.run("running", 150 * seconds, 32, [&](std::size_t index) {
                return ask_for_site_page(rig, index % running_contests, index);
            });
        } else if (part == 1) {
            timetable.run("site's own", 50 * seconds, 16, [&](std::size_t index) {
                const std::array pages{"/", "/archive", "/archive/problems/p50", "/archive/team/submissions",
                                       "/archive?q=sum+7"};
                return rig
                    .send("", "GET", pages.at(index % pages.size()), "",
                          {site_cookie(index * 7919 % site_users)})
                    .status;
            });
        } else if (part == 2) {
            timetable.run("finished", 2 * (site_contests - running_contests), 8, [&](std::size_t index) {
                return ask_for_site_page(rig, running_contests + index % (site_contests - running_contests),
                                         index);
            });
        } else {
            timetable.run("submissions", 2 * seconds, 4, [&](std::size_t index) {
                const std::size_t user = user_in_contest(index % running_contests, index);
                return rig
                    .send_form("", fmt::format("/contests/c{}/team/submit", index % running_contests),
                               {{.name = "csrf",
                                 .content = Digest().add("forms").add(fmt::format("u{}", user)).hex()},
                                {.name = "problem_id", .content = "p1"},
                                {.name = "language_id", .content = "cpp"},
                                {.name = "source", .content = busy_solution(10'000'000, index)}},
                               {site_cookie(user)})
                    .status;
            });
        }
    });
    timetable.print();
}

}  // namespace

void measure_site() {
    test::SiteRig rig;
    rig.contest_id = "c0";
    write_site_files(rig);
    rig.start();
    rig.wait_for_empty_queue();
    rig.stop(SIGTERM);
    fill_site(rig.scratch / "club/judge-data");
    const auto start = [&](const char* when) {
        const Seconds time = time_of([&] {
            rig.start();
            rig.get("", "/api/contests");
        });
        fmt::print("start {}: {:.2f} s, with {} in memory\n", when, time.count(),
                   to_text(memory_of(*rig.server)));
    };
    fmt::print("{} contests, {} users, {} submissions\n", site_contests, site_users,
               site_contests * contest_submissions + archive_submissions);
    start("as from a backup, which opens every contest");
    rig.stop(SIGTERM);
    start("after a stop");
    use_site(rig);
    fmt::print("the server's peak memory was {}\n", to_text(peak_memory_of(*rig.server)));
    std::this_thread::sleep_for(65s);
    fmt::print("a minute after the last request it had {}\n", to_text(memory_of(*rig.server)));
    for (rig.contest_id = "c0"; rig.contest_id != fmt::format("c{}", running_contests);
         ++rig.contest_id.back()) {
        rig.submit("ada", test::sum_solution, "p1");
    }
    rig.stop(SIGKILL);
    start("after a kill");
}

}  // namespace judge::benchmark
