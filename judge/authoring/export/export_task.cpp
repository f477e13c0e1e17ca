#include "judge/authoring/export/export_task.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/package/names.hpp"

namespace judge::authoring {
namespace {

constexpr std::string_view run_cms_checker = R"sh(cat >"$3/output"
"$(dirname "$0")/checker" "$1" "$2" "$3/output" >"$3/share" 2>>"$3/judgemessage.txt" || exit 1
read -r share <"$3/share"
rm "$3/output" "$3/share"
awk -v share="$share" -v file="$3/score_multiplier.txt" 'BEGIN {
    if (share !~ /^[0-9.][0-9.eE+-]*$/ || share + 0 > 1) exit 1
    if (share + 0 == 0) exit 43
    if (share + 0 < 1) print share > file
    exit 42
}'
)sh";
// With the checker's arguments, and the highest exit code that is a rejection.
constexpr std::string_view run_exiting_checker = R"sh(cat >"$3/output"
"$(dirname "$0")/checker" {} >>"$3/judgemessage.txt" 2>&1
status=$?
rm "$3/output"
[ $status = 0 ] && exit 42
[ $status -le {} ] && exit 43
exit 1
)sh";

// Tests in a row that are worth the same, and their group. In a package all of a group's tests are.
std::vector<TestGroup> in_equal_parts(const package::PackageWriter& writer, const TestGroup& subtask) {
    const bool has_shares = writer.problem.checker_protocol == Protocol::cms;
    if (subtask.score_rule == ScoreRule::most) {
        writer.refuse(fmt::format("a subtask that is scored by its best test, as {} is", subtask.name));
    }
    if (subtask.score_rule == ScoreRule::least) {
        return {{.tests = subtask.tests,
                 .score_rule = has_shares ? ScoreRule::least : ScoreRule::pass_fail,
                 .stops_at_failure = true,
                 .max_score = subtask.max_score,
                 .accept_score = subtask.max_score}};
    }
    if (subtask.test_scores.empty()) {
        return {
            {.tests = subtask.tests, .max_score = subtask.max_score, .accept_score = subtask.accept_score}};
    }
    std::vector<TestGroup> parts;
    for (std::size_t at = 0; at < subtask.tests.size(); ++at) {
        if (parts.empty() || parts.back().accept_score != subtask.test_scores[at]) {
            parts.push_back({.max_score = 0, .accept_score = subtask.test_scores[at]});
        }
        parts.back().tests.push_back(subtask.tests[at]);
        parts.back().max_score += subtask.test_scores[at];
    }
    return parts;
}

class TaskReshaper {
public:
    TaskReshaper(package::PackageWriter& writer, const Problem& task) : writer_(writer), task_(task) {}

    std::vector<TestCase> tests;

    TestGroup samples() {
        TestGroup group{
            .name = "sample", .score_rule = ScoreRule::pass_fail, .max_score = 0, .accept_score = 0};
        for (const TestCase& test : task_.tests) {
            if (test.is_sample() && test.stand_ins.shown_input.empty()) {
                add_copy(test, group);
            } else if (test.is_sample()) {
                writer_.notes.push_back(fmt::format(
                    "The test {} is no sample there, since teams may not see its files.", test.name));
            }
        }
        return group;
    }

    void add_subtask(const TestGroup& subtask, TestGroup& secret) {
        const std::vector<std::string> required = folders_required_by(subtask);
        for (TestGroup part : in_equal_parts(writer_, subtask)) {
            const std::size_t digits = std::to_string(task_.tests.size()).size();
            part.name = fmt::format("secret/{:0{}}-{}", secret.groups.size() + 1,
                                    std::max<std::size_t>(digits, 2), package::plain_file_name(subtask.name));
            part.required = required;
            for (const std::size_t test : std::exchange(part.tests, {})) {
                add_copy(task_.tests[test], part);
            }
            if (part.score_rule == ScoreRule::pass_fail) {
                pass_fail_folders_[subtask.name] = part.name;
            }
            secret.groups.push_back(std::move(part));
        }
    }

private:
    std::vector<std::string> folders_required_by(const TestGroup& subtask) const {
        std::vector<std::string> folders;
        for (const std::string& name : subtask.required) {
            if (!pass_fail_folders_.contains(name)) {
                writer_.refuse(
                    fmt::format("a subtask that requires one with partial scores, as {} requires {}",
                                subtask.name, name));
            }
            folders.push_back(pass_fail_folders_.at(name));
        }
        return folders;
    }

    void add_copy(TestCase test, TestGroup& group) {
        const std::string own = fs::path(test.name).filename();
        // The number keeps the order, but submitted outputs go by the test's own name.
        const std::string number =
            fmt::format("{:0{}}-", group.tests.size() + 1, std::to_string(task_.tests.size()).size());
        test.name = fmt::format("{}/{}{}", group.name, task_.submit_answer ? "" : number, own);
        test.marked_sample = false;
        test.stand_ins = {};
        test.full_feedback.reset();
        group.tests.push_back(tests.size());
        tests.push_back(std::move(test));
    }

    package::PackageWriter& writer_;
    const Problem& task_;
    std::map<std::string, std::string> pass_fail_folders_;  // by subtask
};

}  // namespace

void require_exportable_task(const package::PackageWriter& writer) {
    const Problem& problem = writer.problem;
    const Protocol protocol = problem.checker_protocol;
    for (const auto& [is_lacking, feature] : {
             std::pair{problem.manager.has_value(), "a communication task's manager"},
             {problem.has_two_steps, "a task in two steps"},
             {std::ranges::any_of(problem.tests, &TestCase::has_own_limits),
              "limits that differ from test to test"},
             {!problem.submission_prelude.empty(), "DMOJ's signature grader, which edits the submission"},
             {protocol == Protocol::lemon || protocol == Protocol::syzoj,
              "the scores of a Lemon or SYZOJ checker"},
             {protocol == Protocol::dmoj && problem.interactive, "an interactor of DMOJ's default type"},
             {protocol == Protocol::cms && writer.legacy, "the shares of a test that a CMS checker gives"},
         }) {
        if (is_lacking) {
            writer.refuse(feature);
        }
    }
    package::require_expressible(writer);
}

void arrange_task_as_package(package::PackageWriter& writer, Problem& problem) {
    const TestGroup whole = problem.scoring.value_or(TestGroup{});
    TaskReshaper reshaper(writer, problem);
    TestGroup samples = reshaper.samples();
    TestGroup secret{.name = "secret", .max_score = whole.max_score};
    for (const TestGroup& subtask : whole.groups) {
        reshaper.add_subtask(subtask, secret);
    }
    problem.scoring =
        TestGroup{.groups = {std::move(samples), std::move(secret)}, .max_score = whole.max_score};
    problem.tests = std::move(reshaper.tests);
    if (!std::exchange(problem.input_validators, {}).empty()) {
        writer.notes.emplace_back(
            "The input validators are left out, as they are called in the task's own way.");
    }
}

std::string task_checker_script(Protocol protocol) {
    constexpr int any_exit_code = 125;  // above it a shell tells of signals and missing programs
    switch (protocol) {
        case Protocol::cms:
            return std::string(run_cms_checker);
        case Protocol::hustoj:
            return fmt::format(run_exiting_checker, R"("$1" "$2" "$3/output")", any_exit_code);
        case Protocol::qduoj:
            return fmt::format(run_exiting_checker, R"("$1" "$3/output")", any_exit_code);
        default:
            return fmt::format(run_exiting_checker, R"("$1" "$3/output" "$2")", 1);
    }
}

}  // namespace judge::authoring
