#include "tests/benchmark/big_contest.hpp"

#include <sys/resource.h>

#include <fmt/format.h>

#include <random>

#include "judge/base/text/text.hpp"
#include "judge/contest/jobs/results.hpp"
#include "judge/contest/rules/submitting.hpp"
#include "judge/package/archive/archive_writer.hpp"

namespace judge::benchmark {
namespace {

Bytes status_size_of(const test::Command& process, const std::string& field) {
    const std::string status = read_file(fmt::format("/proc/{}/status", process.id()));
    return kibibytes(std::stoull(status.substr(status.find(field) + field.size())));
}

}  // namespace

void write_twelve_problems(const test::Rig& rig) {
    std::string list = "- id: kings\n";
    for (int number = 1; number <= 11; ++number) {
        rig.scratch.write_sum_package(fmt::format("cup/problems/p{}", number));
        list += fmt::format("- id: p{}\n", number);
    }
    rig.scratch.write("cup/problems.yaml", list);
}

void write_many_teams(const test::Rig& rig, int count) {
    std::string teams;
    std::string accounts = read_file(rig.scratch / "cup/accounts.yaml");
    for (int team = 1; team <= count; ++team) {
        teams += fmt::format(R"({0}{{"id": "t{1}", "name": "Team {1}"}})", team == 1 ? "[" : ",\n", team);
        accounts += fmt::format("- {{username: team{0}, type: team, team_id: t{0}}}\n", team);
    }
    rig.scratch.write("cup/teams.json", teams + "]");
    rig.scratch.write("cup/accounts.yaml", accounts);
}

std::string typical_report() {
    return test::output_of(test::judge_words(
        {"grade", "kings", JUDGE_SOURCE_DIR "/reference/kings/accepted/rising_cells.cpp", "--json"}));
}

void add_submissions(const test::Rig& rig, int count, bool judged) {
    using namespace std::chrono_literals;
    contest::Contest cup(rig.scratch / "cup/judge-data");
    add_submissions(cup, count, judged, wall_clock() - 55min, 50min);
}

void add_submissions(contest::Contest& cup, int count, bool judged, Time first, Millis span) {
    constexpr int batch = 1000;
    std::mt19937 random(1);
    const std::string zip = package::zipped({{"a.cpp", std::string(test::sum_solution)}});
    for (int done = 0; done < count; done += batch) {
        std::vector<contest::Number> ids;
        cup.write(contest::the_server(), [&](contest::Transaction& transaction) {
            const auto& teams = transaction.state.teams.all();
            const auto& problems = transaction.state.problems.all();
            for (int index = done; index < std::min(count, done + batch); ++index) {
                ids.push_back(
                    contest::submit(transaction, {.team_id = teams[random() % teams.size()].id,
                                                  .problem_id = problems[random() % problems.size()].id,
                                                  .language = "cpp",
                                                  .zip = zip + std::to_string(index),
                                                  .time = first + span * index / count}));
            }
        });
        cup.write(contest::the_server(), [&](contest::Transaction& transaction) {
            for (const contest::Number id : judged ? ids : std::vector<contest::Number>()) {
                const contest::Submission& submission = transaction.state.submissions.at(id);
                JudgingReport report;
                report.graded.verdict = random() % 3 == 0 ? Verdict::accepted : Verdict::wrong_answer;
                contest::record_judgement(
                    transaction,
                    {.grading = {.submission = id},
                     .revision = transaction.state.problems.at(submission.problem_id).revision(),
                     .started = transaction.now},
                    {.outcome = queue::Done<queue::Grade>{.report = report}});
            }
        });
    }
}

std::string busy_solution(long steps, std::size_t salt) {
    return fmt::format(
        "// {}\n#include <cstdio>\nunsigned t[1 << 23];\nint main() {{ long a, b; std::scanf(\"%ld %ld\", "
        "&a, &b); unsigned s = 1;\n"
        "for (long i = 0; a == 1 && i < {}; ++i) t[(s = s * 1664525 + 1013904223) >> 9] += s;\n"
        "std::printf(\"%ld\\n\", a + b + (t[0] == 7)); }}\n",
        salt, steps);
}

void allow_many_sockets() {
    rlimit files{};
    ::getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max;
    ::setrlimit(RLIMIT_NOFILE, &files);
}

Bytes memory_of(const test::Command& process) {
    return status_size_of(process, "VmRSS:");
}

Bytes peak_memory_of(const test::Command& process) {
    return status_size_of(process, "VmHWM:");
}

}  // namespace judge::benchmark
