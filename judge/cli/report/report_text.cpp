#include "judge/cli/report/report_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "judge/base/text/text.hpp"
#include "judge/cli/report/side_by_side.hpp"
#include "judge/grading/score/group_grade.hpp"

namespace judge::cli {
namespace {

struct Totals {
    std::size_t passed = 0;
    std::size_t unchecked = 0;  // with no answer, and no failure
    Seconds slowest{};
    Bytes largest{};
};

bool is_only_shown(const TestResult& test) {
    return test.state == TestState::unchecked && test.verdict == Verdict::accepted;
}

// By a rule of the problem, such as that against lookup tables, so the tests that it passed count for
// nothing.
bool was_disqualified(const GradeReport& report) {
    return report.verdict != Verdict::accepted && !report.flags.empty();
}

Totals totals_of(const GradeReport& report) {
    Totals totals;
    for (const TestResult& test : report.tests) {
        totals.passed += test.verdict == Verdict::accepted && !is_only_shown(test) ? 1 : 0;
        totals.unchecked += is_only_shown(test) ? 1 : 0;
        totals.slowest = std::max(totals.slowest, test.cpu_time);
        totals.largest = std::max(totals.largest, test.memory);
    }
    return totals;
}

std::string in_seconds(Seconds time) {
    return fmt::format("{:.3f} s", time.count());
}

std::string in_mebibytes(Bytes size) {
    return fmt::format("{:.1f} MiB",
                       static_cast<double>(size.count) / static_cast<double>(mebibytes(1).count));
}

std::string test_line(const Console& console, const TestResult& test, std::size_t width) {
    std::string line = fmt::format(
        "  {} {:<{}}  {:>8} CPU  {:>8} wall  {:>9}",
        is_only_shown(test) ? console.styled(Style::odd, "?  ")
                            : console.styled(test.verdict, fmt::format("{:<3}", code_of(test.verdict))),
        test.name, width, in_seconds(test.cpu_time), in_seconds(test.wall_time), in_mebibytes(test.memory));
    if (test.runs.size() > 1) {
        std::vector<std::string> times(test.runs.size());
        std::ranges::transform(test.runs, times.begin(), in_seconds);
        line += fmt::format("  close to the limit, so rerun: {}", fmt::join(times, ", "));
    }
    return line + "\n";
}

// Quiet passes are left out when there are too many to read.
std::string test_lines(const Console& console, const GradeReport& report, bool lists_all) {
    constexpr std::size_t most_listed = 10;
    const Seconds slowest = totals_of(report).slowest;
    std::vector<const TestResult*> shown;
    std::size_t width = 0;
    bool slowest_shown = report.verdict != Verdict::accepted;
    for (const TestResult& test : report.tests) {
        const bool is_slowest = !slowest_shown && test.cpu_time == slowest;
        if (lists_all || is_only_shown(test) || report.tests.size() <= most_listed ||
            test.verdict != Verdict::accepted || test.runs.size() > 1 || is_slowest) {
            shown.push_back(&test);
            width = std::max(width, test.name.size());
        }
        slowest_shown = slowest_shown || is_slowest;
    }
    std::string lines;
    for (const TestResult* test : shown) {
        lines += test_line(console, *test, width);
    }
    if (const std::size_t hidden = report.tests.size() - shown.size(); hidden > 0) {
        lines +=
            console.styled(Style::dim, fmt::format("  and {} passed", counted(hidden, "other test"))) + "\n";
    }
    return lines;
}

// "40 of 100"
std::string share_text(double score, double most) {
    return grading::score_text(score) + (std::isfinite(most) ? " of " + grading::score_text(most) : "");
}

// "scored 40 of 100; "
std::string score_clause(const GradeReport& report) {
    return report.score ? fmt::format("scored {}; ", share_text(*report.score, report.max_score)) : "";
}

std::string group_lines(const Console& console, const std::vector<GroupResult>& groups) {
    std::size_t width = 0;
    for (const GroupResult& group : groups) {
        width = std::max(width, group.name.size());
    }
    std::string lines = groups.empty() ? "" : "\n" + console.styled(Style::bold, "Groups") + "\n";
    for (const GroupResult& group : groups) {
        lines += fmt::format(
            "  {} {:<{}}  {}{}\n",
            group.verdict ? console.styled(*group.verdict, fmt::format("{:<3}", code_of(*group.verdict)))
                          : "-  ",
            printable_line(group.name), width, share_text(group.score, group.max_score),
            group.verdict ? "" : ", " + printable_line(group.message));
    }
    return lines;
}

std::string test_details(const Console& console, const TestResult& test, std::size_t error_lines) {
    std::string text;
    if (test.excerpts) {
        text += text_block(console, "Input of " + test.name, test.excerpts->input);
        if (!test.excerpts->transcript.empty()) {
            constexpr std::size_t whole = 100;  // it is cut already
            text += text_block(console, "Transcript (< from the interactor, > from the solution)",
                               test.excerpts->transcript, whole);
        }
        if (test.difference && test.difference->differing_lines > 0) {
            text += side_by_side(console, *test.difference, output_columns());
        } else if (test.state == TestState::unchecked) {
            constexpr std::size_t most_lines = 100;
            text += text_block(console, "Output, with no answer to compare with", test.excerpts->output,
                               most_lines);
        } else if (test.verdict == Verdict::wrong_answer &&
                   (test.excerpts->transcript.empty() || !test.excerpts->expected.empty())) {
            text += text_block(console, "Expected", test.excerpts->expected);
            text += text_block(console, "Output", test.excerpts->output);
        }
        if (!test.excerpts->errors.empty()) {
            const std::vector<std::string_view> lines = lines_of(test.excerpts->errors);
            const auto end = std::span(lines).last(std::min(error_lines, lines.size()));
            text += text_block(console, "End of stderr", fmt::to_string(fmt::join(end, "\n")), error_lines);
        }
    }
    if (!test.team_message.empty()) {
        text += text_block(console, "Message for the team", test.team_message);
    }
    return test.hint.empty() ? text : text + text_block(console, "Hint", test.hint);
}

std::string all_details(const Console& console, const GradeReport& report, bool shows_every_failure) {
    constexpr std::size_t most_detailed = 10;
    const std::size_t error_lines = shows_every_failure ? 30 : 10;
    std::string text;
    std::size_t failures = 0;
    std::size_t unchecked = 0;
    for (const TestResult& test : report.tests) {
        if (is_only_shown(test) && ++unchecked <= most_detailed) {
            text += test_details(console, test, error_lines);
            text += test.message.empty() ? "" : fmt::format("\n{}: {}\n", test.name, printable(test.message));
        } else if (test.verdict != Verdict::accepted &&
                   ++failures <= (shows_every_failure ? most_detailed : 1)) {
            if (shows_every_failure) {
                text += fmt::format(
                    "\n{}: {}\n",
                    console.styled(test.verdict, fmt::format("{} on {}", code_of(test.verdict), test.name)),
                    printable(test.message));
            }
            text += test_details(console, test, error_lines);
        }
    }
    const std::size_t left = (shows_every_failure ? failures - std::min(failures, most_detailed) : 0) +
                             unchecked - std::min(unchecked, most_detailed);
    return left == 0 ? text
                     : fmt::format(
                           "{}\n{}\n", text,
                           console.styled(Style::dim,
                                          fmt::format("Add --test NAME to see one of the other {}.", left)));
}

// "3/5 passed"
std::string tally_text(const GradeReport& report, const Totals& totals) {
    if (was_disqualified(report)) {
        return "rejected, so no test counts";
    }
    if (totals.unchecked == report.tests_total) {
        return "nothing was checked";
    }
    return fmt::format("{}/{} passed{}", totals.passed, report.tests_total - totals.unchecked,
                       totals.unchecked > 0 ? fmt::format(", {} not checked", totals.unchecked) : "");
}

// A flag that led to the verdict is in its message already.
std::string suspicions(const GradeReport& report) {
    std::vector<std::string> texts;
    texts.reserve(report.flags.size());
    for (const Flag& flag : report.flags) {
        texts.push_back(
            fmt::format("flagged for the jury ({}): {}", flag.code, printable_line(flag.message)));
    }
    return report.verdict == Verdict::accepted ? fmt::to_string(fmt::join(texts, "; ")) : "";
}

std::string row_details(const GradeReport& report) {
    std::string flagged = suspicions(report);
    if (report.verdict == Verdict::accepted && !report.score && totals_of(report).unchecked == 0) {
        return flagged;
    }
    return score_clause(report) + printable_line(report.message) + (flagged.empty() ? "" : "; " + flagged);
}

}  // namespace

std::string text_block(const Console& console, std::string_view title, std::string_view text,
                       std::size_t most_lines) {
    std::string block = "\n" + console.styled(Style::bold, title) + "\n";
    const std::string plain = replace_all(text, "\r\n", "\n");
    const std::vector<std::string_view> lines = lines_of(plain);
    for (const std::string_view line : std::span(lines).first(std::min(most_lines, lines.size()))) {
        block += "  " + printable(excerpt(line, Bytes{400})) + "\n";
    }
    if (lines.empty() || lines.size() > most_lines) {
        block += "  " + console.styled(Style::dim, lines.empty() ? "(nothing)" : "…") + "\n";
    }
    return block;
}

std::string full_report(const Console& console, const GradeReport& report, const ReportStyle& style) {
    const Compilation& compilation = report.compilation;
    std::string text = fmt::format(
        "{} on {} ({}, {})\n", console.styled(Style::bold, printable_line(report.submission_name)),
        printable_line(report.problem_id), to_text(report.limits.time), to_text(report.limits.memory));
    text += style.settings.empty() ? "" : console.styled(Style::dim, style.settings) + "\n";
    text += test_lines(console, report, style.shows_every_test) + group_lines(console, report.groups);
    if (!compilation.log.empty()) {
        text += text_block(console, "Compiler", compilation.log, compilation.ok ? 10 : 40);
    }
    text += all_details(console, report, style.shows_every_test);
    const Totals totals = totals_of(report);
    const bool was_checked = report.verdict != Verdict::accepted || totals.unchecked < report.tests_total;
    const std::string verdict = fmt::format("{} ({})", name_of(report.verdict), code_of(report.verdict));
    text += fmt::format(
        "\n{}: {}\n",
        was_checked ? console.styled(report.verdict, verdict) : console.styled(Style::odd, "Not checked"),
        score_clause(report) + printable(report.message));
    if (const std::string flagged = suspicions(report); !flagged.empty()) {
        text += console.styled(Style::odd, flagged) + "\n";
    }
    if (compilation.ok) {
        text += console.styled(Style::dim,
                               fmt::format("{}; at most {} and {}; isolation: {}", tally_text(report, totals),
                                           in_seconds(totals.slowest), in_mebibytes(totals.largest),
                                           fmt::join(report.isolation, ", "))) +
                "\n";
    }
    return text;
}

std::string settings_line(const Problem& problem, bool has_users_checker) {
    std::vector<std::string> assumed;
    if (problem.assumed.time_limit) {
        assumed.push_back(to_text(problem.limits.time) + " (--time-limit)");
    }
    if (problem.assumed.memory_limit) {
        assumed.push_back(to_text(problem.limits.memory) + " (--memory-limit)");
    }
    if (problem.assumed.checker) {
        assumed.emplace_back("checker tokens, which ignores spacing and case (--checker)");
    }
    if (has_users_checker && !problem.output_validators.empty()) {
        assumed.push_back(
            fmt::format("{} convention for {} (--checker-protocol)",
                        problem.checker_protocol == Protocol::testlib ? "testlib's" : "the ICPC's",
                        printable_line(problem.checker_place().filename().native())));
    }
    return assumed.empty() ? "" : fmt::format("Assumed: {}", fmt::join(assumed, ", "));
}

std::string explanation_line(const authoring::Explanation& explanation) {
    return printable_line(Diagnostic{.code = {},
                                     .message = explanation.message,
                                     .hint = {},
                                     .file = explanation.file,
                                     .line = explanation.line}
                              .located_message());
}

std::string explanation_report(const Console& console, const authoring::Explanation& explanation) {
    std::string text = fmt::format(
        "\n{}\n  {}\n", console.styled(Style::bold, "Why it fails " + printable_line(explanation.test)),
        explanation_line(explanation));
    if (explanation.line > 0) {
        text += fmt::format("  {:>4} | {}\n", explanation.line, printable_line(explanation.source_line));
    }
    if (explanation.is_shrunk) {
        constexpr std::size_t most_lines = 30;
        text += text_block(console, "Smallest failing input found", explanation.input, most_lines) +
                text_block(console, "Expected", explanation.expected.value_or(""), most_lines) +
                text_block(console, "Output", explanation.output.value_or(""), most_lines);
    }
    return text;
}

std::string table_heading(const Console& console, std::size_t width) {
    return console.styled(Style::bold, fmt::format("{:<{}}  Verdict  {:>9}  {:>8}  {:>10}  Details", "Source",
                                                   width, "Passed", "CPU", "Memory")) +
           "\n";
}

std::string table_row(const Console& console, std::string_view source, std::size_t width,
                      const GradeReport& report) {
    const Totals totals = totals_of(report);
    const bool ran = !report.tests.empty();
    const std::string row = fmt::format(
        "{:<{}}  {}  {:>9}  {:>8}  {:>10}  {}", printable_line(source), width,
        console.styled(report.verdict, fmt::format("{:<7}", code_of(report.verdict))),
        was_disqualified(report) ? "rejected"
                                 : fmt::format("{}/{}", totals.passed, report.tests_total - totals.unchecked),
        ran ? in_seconds(totals.slowest) : "-", ran ? in_mebibytes(totals.largest) : "-",
        row_details(report));
    return row.substr(0, row.find_last_not_of(' ') + 1) + "\n";
}

std::string unusable_row(const Console& console, std::string_view source, std::size_t width,
                         std::string_view why) {
    return fmt::format("{:<{}}  {}  {:>9}  {:>8}  {:>10}  {}\n", printable_line(source), width,
                       console.styled(Style::odd, "error  "), "-", "-", "-", printable_line(why));
}

}  // namespace judge::cli
