#include "judge/cli/report/verify_text.hpp"

#include <fmt/ranges.h>

#include "judge/authoring/verify/bounds/bounds_report.hpp"
#include "judge/authoring/verify/verify_report.hpp"
#include "judge/base/text/text.hpp"
#include "judge/cli/report/report_text.hpp"

namespace judge::cli {
namespace {

std::string matrix_row(const Console& console, const authoring::SolutionReport& solution, std::size_t width) {
    constexpr std::size_t cells_a_group = 10;
    constexpr std::size_t cells_a_line = 40;
    const auto reused = std::ranges::count(solution.cells, true, &authoring::Cell::reused);
    std::string reuse = reused == std::ssize(solution.cells) ? "all" : std::to_string(reused);
    const std::string start =
        fmt::format("{} {:<{}}  {:<7} {:>7}  {:>6}  ",
                    solution.status == authoring::Status::unexpected ? console.styled(Style::bad, "!") : " ",
                    solution.name, width, result_text(solution),
                    solution.cells.empty() ? "" : fmt::format("{:.2f} s", slowest_time(solution).count()),
                    reused == 0 ? "-" : reuse);
    std::string cells;
    for (std::size_t column = 0; column < solution.cells.size(); ++column) {
        if (column > 0 && column % cells_a_group == 0) {
            cells += column % cells_a_line == 0 ? "\n" + std::string(width + 29, ' ') : " ";
        }
        const Verdict verdict = solution.cells[column].verdict;
        const std::string letter(1, authoring::letter_of(verdict));
        if (solution.cells[column].skipped) {
            cells += console.styled(Style::dim, "-");
        } else {
            cells += verdict == Verdict::accepted ? letter : console.styled(verdict, letter);
        }
    }
    return start + cells + "\n";
}

std::string matrix_text(const Console& console, const authoring::Verification& report) {
    std::size_t width = std::string_view("Solution").size();
    for (const authoring::SolutionReport& solution : report.solutions) {
        width = std::max(width, solution.name.size());
    }
    std::string text =
        console.styled(
            Style::dim,
            fmt::format("  {:<{}}  Verdict Slowest  Reused  Tests in order (. is AC, - not needed)",
                        "Solution", width)) +
        "\n";
    for (const authoring::SolutionReport& solution : report.solutions) {
        text += matrix_row(console, solution, width);
    }
    return text;
}

std::string paragraph(const std::vector<std::string>& lines) {
    std::string text = "\n";
    for (const std::string& line : lines) {
        text += (&line == lines.data() ? "" : "  ") + printable_line(line) + "\n";
    }
    return text;
}

std::string finding_text(const Console& console, const authoring::Finding& finding) {
    const Diagnostic& diagnostic = finding.diagnostic;
    const Style style = finding.severity == authoring::Severity::error ? Style::bad : Style::odd;
    std::string text =
        fmt::format("\n{} {}\n  {}\n",
                    console.styled(style, fmt::format("{}[{}]", word_for(finding.severity), diagnostic.code)),
                    printable_line(authoring::place_text(diagnostic)), printable_line(diagnostic.message));
    if (finding.input) {
        const std::string block = text_block(console, "Input", *finding.input);
        for (const std::string_view line : lines_of(std::string_view(block).substr(1))) {
            text += fmt::format("  {}\n", line);
        }
    }
    return text + "  " + console.styled(Style::dim, "Hint: " + printable_line(diagnostic.hint)) + "\n";
}

}  // namespace

std::string verification_text(const Console& console, const authoring::Verification& report) {
    const std::string id = printable_line(report.problem_id);
    std::string text =
        fmt::format("{} ({}): {} on {}\n\n", console.styled(Style::bold, printable_line(report.problem_name)),
                    id, counted(report.solutions.size(), "solution"), counted(report.tests.size(), "test"));
    text += matrix_text(console, report) + paragraph(timing_lines(report.timing));
    if (report.bounds) {
        text += paragraph(bounds_lines(*report.bounds));
    }
    if (report.exhaustive) {
        text += paragraph(exhaustive_lines(*report.exhaustive));
    }
    if (report.mutation) {
        text += paragraph(mutation_lines(*report.mutation));
    }
    if (report.quick) {
        text += paragraph(
            {"Only the solutions' labels were checked. Without --quick, the inputs and the rest are too."});
    }
    for (const authoring::Finding& finding : report.findings.all) {
        text += finding_text(console, finding);
    }
    return text + "\n" +
           console.styled(report.ok ? Style::good : Style::bad, id + " " + outcome_line(report)) + "\n";
}

}  // namespace judge::cli
