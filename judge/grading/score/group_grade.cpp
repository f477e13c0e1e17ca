#include "judge/grading/score/group_grade.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "judge/base/text/text.hpp"
#include "judge/grading/check/validator_protocol.hpp"
#include "judge/grading/run/execution.hpp"
#include "judge/grading/run/package_program.hpp"
#include "judge/sandbox/repeat.hpp"

namespace judge::grading {
namespace {

constexpr std::array worst_first{Verdict::judge_error,
                                 Verdict::run_time_error,
                                 Verdict::memory_limit_exceeded,
                                 Verdict::time_limit_exceeded,
                                 Verdict::output_limit_exceeded,
                                 Verdict::wrong_answer,
                                 Verdict::accepted};

double combined_score(const TestGroup& group, std::span<const Grade> members) {
    if (members.empty()) {
        return 0;
    }
    switch (group.score_rule) {
        case ScoreRule::pass_fail:
            return std::ranges::all_of(members, &Grade::accepted) ? group.max_score : 0;
        case ScoreRule::least:
            return std::ranges::min(members, {}, &Grade::score).score;
        case ScoreRule::most:
            return std::ranges::max(members, {}, &Grade::score).score;
        case ScoreRule::sum:
        case ScoreRule::average:
            break;
    }
    long double sum = 0;
    for (const Grade& member : members) {
        sum += member.score;
    }
    return static_cast<double>(group.score_rule == ScoreRule::sum ? sum : sum / members.size());
}

// Graders know only AC, WA, TLE and RTE.
std::string_view code_for_grader(Verdict verdict) {
    return code_of(coarsened(verdict));
}

Grade read_grade(const std::string& printed, std::span<const Grade> members) {
    const std::vector<std::string> words = split(printed, " \t\r\n");
    const auto* const verdict = std::ranges::find(worst_first, words.empty() ? "" : words.front(), code_of);
    const std::optional<double> score = parse_score(words.size() == 2 ? words.back() : "");
    if (verdict == worst_first.end() || *verdict == Verdict::judge_error || !score) {
        return {.verdict = Verdict::judge_error,
                .message =
                    fmt::format(R"(the grader printed "{}" instead of a verdict and a score, like "AC 10")",
                                as_one_line(printed))};
    }
    const double counted = *verdict == Verdict::accepted ? *score : 0;
    const auto cause = std::ranges::find(members, words.front(),
                                         [](const Grade& member) { return code_for_grader(member.verdict); });
    if (cause == members.end()) {
        return {.verdict = *verdict, .score = counted, .message = "the grader gave " + words.front()};
    }
    return {.verdict = cause->verdict, .score = counted, .message = cause->message};
}

}  // namespace

Grade combine_grades(const TestGroup& group, std::span<const Grade> members) {
    auto cause = std::ranges::find_if_not(members, &Grade::accepted);
    if (group.verdict_rule == VerdictRule::worst_error) {
        cause = std::ranges::min_element(
            members, {}, [](const Grade& member) { return std::ranges::find(worst_first, member.verdict); });
    }
    const bool is_forgiven = group.verdict_rule == VerdictRule::always_accept ||
                             (group.accepted_if_any_is && std::ranges::any_of(members, &Grade::accepted));
    Grade grade = cause == members.end() || is_forgiven ? Grade() : *cause;
    grade.score = combined_score(group, members);
    return grade;
}

Grade ask_grader(JudgeContext& context, const toolchain::Executable& grader, const TestGroup& group,
                 std::span<const Grade> members) {
    std::string lines;
    for (const Grade& member : members) {
        lines += fmt::format("{} {}\n", code_for_grader(member.verdict), member.score);
    }
    const Descriptor input = memory_file(lines);
    const TestCase call{.name = group.name,
                        .arguments = group.grader_arguments.value_or(std::vector<std::string>())};
    const sandbox::RunLimits limits = package_program_limits();
    const sandbox::RunResult run = sandbox::repeat_if_killed([&] {
        ProgramPlace place(context, grader, call, limits, false);
        place.request.input = input.get();
        return context.runner.run(place.request, context.stop);
    });
    if (!run.succeeded()) {
        return {.verdict = Verdict::judge_error,
                .message = fmt::format("the grader {}: {}", describe_failure(run, limits),
                                       as_one_line(last_errors(run)))};
    }
    return read_grade(read_up_to(run.output.get(), kibibytes(1)), members);
}

std::string score_text(double score) {
    return fmt::format("{:.12g}", score);
}

}  // namespace judge::grading
