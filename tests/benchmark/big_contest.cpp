#include "tests/benchmark/big_contest.hpp"

#include <fmt/format.h>

#include <random>

#include "judge/base/text/text.hpp"
#include "judge/contest/contest.hpp"
#include "judge/contest/jobs/results.hpp"
#include "judge/contest/rules/submitting.hpp"
#include "judge/package/archive/archive_writer.hpp"

namespace judge::benchmark {

void write_twelve_problems(const test::Rig& rig) {
    std::string list = "- id: kings\n";
    for (int number = 1; number <= 11; ++number) {
        rig.scratch.write_sum_package(fmt::format("cup/problems/p{}", number));
        list += fmt::format("- id: p{}\n", number);
    }
    rig.scratch.write("cup/problems.yaml", list);
}

std::string typical_report() {
    return test::output_of(test::judge_words(
        {"grade", "kings", JUDGE_SOURCE_DIR "/reference/kings/accepted/rising_cells.cpp", "--json"}));
}

void add_submissions(const test::Rig& rig, int count, bool judged) {
    using namespace std::chrono_literals;
    constexpr int batch = 1000;
    contest::Contest cup(rig.scratch / "cup/judge-data");
    std::mt19937 random(1);
    const std::string zip = package::zipped({{"a.cpp", std::string(test::sum_solution)}});
    const Time first = wall_clock() - 55min;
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
                                                  .time = first + Millis(50min) * index / count}));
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

Bytes peak_memory_of(const test::Command& process) {
    const std::string status = read_file(fmt::format("/proc/{}/status", process.id()));
    return kibibytes(std::stoull(status.substr(status.find("VmHWM:") + 6)));
}

}  // namespace judge::benchmark
