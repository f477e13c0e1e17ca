#include "judge/grading/score/scorer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "judge/grading/run/package_program.hpp"
#include "judge/grading/score/test_scheduler.hpp"

namespace judge::grading {
namespace {

bool uses_grader(const TestGroup& group) {
    return group.grader_arguments || std::ranges::any_of(group.groups, uses_grader);
}

bool is_above(double value, double bound) {
    return value > bound + 1e-9 * std::max(1.0, std::abs(bound));
}

// Shares of a maximum must add up to it exactly.
double rounded(double score) {
    return std::stod(score_text(score));
}

// What a validator did against the rules on scores, which only the legacy format lacks, as a clause, or
// nothing.
std::string misreport(const ReportedScore& reported, std::optional<double> most, bool is_pass_fail) {
    if (is_pass_fail && (reported.points || reported.multiplier)) {
        return "gave a score in a pass-fail group";
    }
    if (reported.points &&
        (*reported.points < 0 || is_above(*reported.points, most.value_or(unbounded_score)))) {
        return fmt::format("gave the score {}, outside 0 to {}", score_text(*reported.points),
                           score_text(most.value_or(unbounded_score)));
    }
    return {};
}

// One pass over the groups, in judging order.
struct Tally {
    JudgeContext& context;
    const Problem& problem;
    const toolchain::Executable* grader;
    std::span<TestResult> tests;
    std::span<TestResult> static_tests;
    bool keeps_score;
    Scoresheet sheet{};
    std::set<std::string> passed_whole{};
    std::optional<Grade> judge_error{};

    bool follows_new_rules() const {
        return !problem.has_legacy_groups && problem.format != PackageFormat::polygon;
    }

    std::optional<double> bound_on_points(const TestGroup& group, std::optional<double> most) const {
        if (problem.points_are_percent) {
            return 100;
        }
        // A Polygon test that states no points leaves them to the checker.
        return group.max_score == unbounded_score && most == 0.0 && problem.format == PackageFormat::polygon
                   ? std::nullopt
                   : most;
    }

    void give_score(TestResult& test, const TestGroup& group, std::optional<double> most) const {
        const ReportedScore& reported = test.reported;
        if (test.verdict != Verdict::accepted) {
            test.score = problem.has_legacy_groups ? group.reject_score : 0;
            return;
        }
        // Samples have no score of their own, whatever a validator that cannot tell them apart says.
        if (follows_new_rules() && !problem.is_olympiad_task() && group.name == "sample") {
            test.score = 0;
            return;
        }
        std::string fault = problem.has_legacy_groups ? ""
                                                      : misreport(reported, bound_on_points(group, most),
                                                                  group.score_rule == ScoreRule::pass_fail);
        if (!most && !reported.points) {
            fault = "accepted without writing score.txt, which this group needs";
        }
        if (!fault.empty()) {
            test.verdict = Verdict::judge_error;
            test.message = "the validator " + fault;
        } else if (reported.points) {
            test.score = *reported.points * (problem.points_are_percent ? most.value_or(0) / 100 : 1);
        } else {
            const double earned = most.value_or(0) * reported.multiplier.value_or(1);
            test.score = group.rounds_down && reported.multiplier ? std::floor(rounded(earned)) : earned;
        }
    }

    Grade noted(Grade grade) {
        if (grade.verdict == Verdict::judge_error && !judge_error) {
            judge_error = grade;
        }
        return grade;
    }

    Grade grade_test(TestResult& test, const TestGroup& group, std::optional<double> most) {
        if (keeps_score) {
            give_score(test, group, most);
        }
        if (test.verdict == Verdict::accepted) {
            return {.score = test.score.value_or(0)};
        }
        const std::string message = fmt::format("{}: {}", test.name, test.message);
        sheet.message = sheet.message.empty() && group.counts ? message : sheet.message;
        return noted({.verdict = test.verdict, .score = test.score.value_or(0), .message = message});
    }

    // A test that is in several groups shows the score that it has in the first.
    Grade grade_member(const TestGroup& group, std::size_t place) {
        const std::size_t index = group.tests[place];
        TestResult& test = tests[index];
        const std::optional<double> earlier = test.score;
        Grade grade = grade_test(test, group,
                                 group.test_scores.empty() ? group.accept_score : group.test_scores[place]);
        test.score = sheet.reached[index] ? earlier : test.score;
        sheet.reached[index] = true;
        return grade;
    }

    std::vector<Grade> grade_members(const TestGroup& group) {
        std::vector<Grade> grades;
        bool stopped = false;
        const auto add = [&](Grade grade) {
            stopped = stopped || (!grade.accepted() && group.stops_at_failure);
            grades.push_back(std::move(grade));
        };
        for (std::size_t index = 0; index < static_tests.size(); ++index) {
            const StaticTest& test = problem.static_tests[index];
            if (test.group == group.name || !keeps_score) {
                // One without a score of its own must neither add to a sum nor lower a least.
                const double neutral =
                    group.score_rule == ScoreRule::sum ? 0 : group.accept_score.value_or(0);
                add(grade_test(static_tests[index], group, test.max_score.value_or(neutral)));
            }
        }
        auto test = group.tests.begin();
        const auto add_tests_before = [&](std::size_t end) {
            for (; test != group.tests.end() && *test < end && !stopped; ++test) {
                if (!tests[*test].is_skipped()) {
                    add(grade_member(group, static_cast<std::size_t>(test - group.tests.begin())));
                }
            }
        };
        for (const TestGroup& member : group.groups) {
            const std::vector<std::size_t> own = tests_under(member);
            add_tests_before(own.empty() ? 0 : std::ranges::min(own));
            if (stopped) {
                pass_over(member, "an earlier failure ended its parent group");
            } else if (Grade grade = grade_group(member); member.counts) {
                add(std::move(grade));
            }
        }
        add_tests_before(tests.size());
        return grades;
    }

    void pass_over(const TestGroup& group, const std::string& reason) {
        sheet.groups.push_back(
            {.name = group.name, .max_score = group.max_score, .message = "not run: " + reason});
    }

    Grade grade_group(const TestGroup& group) {
        for (const std::string& required : group.required) {
            if (!passed_whole.contains(required)) {
                pass_over(group, "it requires " + required);
                return {.verdict = Verdict::wrong_answer, .message = group.name + " requires " + required};
            }
        }
        const std::size_t place = sheet.groups.size();
        sheet.groups.emplace_back();
        const std::vector<Grade> members = grade_members(group);
        Grade grade = group.grader_arguments && grader != nullptr && !judge_error
                          ? noted(ask_grader(context, *grader, group, members))
                          : combine_grades(group, members);
        const bool is_bound =
            follows_new_rules() || (problem.has_legacy_groups && grade.accepted() && group.counts);
        if (keeps_score && is_bound &&
            (is_above(grade.score, group.max_score) || is_above(group.min_score, grade.score))) {
            grade = noted({.verdict = Verdict::judge_error,
                           .message = fmt::format("the score of data/{} is {}, outside its range of {} to {}",
                                                  group.name, score_text(grade.score),
                                                  score_text(group.min_score), score_text(group.max_score))});
        }
        const auto passed = [&](std::size_t test) {
            const bool is_excused = problem.submit_answer && problem.tests[test].is_sample();
            const bool is_enough =
                group.partial_score_passes || tests[test].reported.multiplier.value_or(1) >= 1;
            return sheet.reached[test] ? tests[test].verdict == Verdict::accepted && is_enough : is_excused;
        };
        if (grade.accepted() && std::ranges::all_of(tests_under(group), passed)) {
            passed_whole.insert(group.name);
        }
        sheet.groups[place] = {.name = group.name,
                               .verdict = grade.verdict,
                               .score = rounded(grade.score),
                               .max_score = group.max_score,
                               .message = grade.accepted() ? "" : grade.message};
        return grade;
    }
};

}  // namespace

void Scorer::build() {
    if (problem_.scoring && uses_grader(*problem_.scoring)) {
        grader_ = build_or_blame(context_, read_tool(problem_, problem_.grader), problem_.grader);
    }
}

Scoresheet Scorer::score(const TestGroup& rules, std::span<TestResult> tests,
                         std::span<TestResult> static_tests) const {
    Tally tally{.context = context_,
                .problem = problem_,
                .grader = grader_ ? &*grader_ : nullptr,
                .tests = tests,
                .static_tests = static_tests,
                .keeps_score = problem_.scoring && tests.size() == problem_.tests.size()};
    Scoresheet& sheet = tally.sheet;
    sheet.reached.resize(tests.size());
    const Grade by_rules = tally.grade_group(rules);
    // No rule forgives a failure of the judge.
    const Grade whole = tally.judge_error.value_or(by_rules);
    sheet.verdict = whole.verdict;
    sheet.message = whole.accepted() ? sheet.message : whole.message;
    sheet.groups.erase(sheet.groups.begin());
    if (!tally.keeps_score || problem_.has_no_score) {
        sheet.groups.clear();
        for (TestResult& test : tests) {
            test.score.reset();
        }
    } else if (!tally.judge_error) {
        sheet.score = whole.accepted() || !problem_.has_legacy_groups ? rounded(whole.score) : 0;
        sheet.max_score = rules.max_score;
    }
    return std::move(sheet);
}

}  // namespace judge::grading
