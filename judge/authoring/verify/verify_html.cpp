#include <fmt/format.h>

#include <cmath>

#include "judge/authoring/verify/bounds/bounds_report.hpp"
#include "judge/authoring/verify/verify_report.hpp"
#include "judge/base/text/text.hpp"

namespace judge::authoring {
namespace {

constexpr const char* page_start = R"html(<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
body { font: 15px/1.45 system-ui, sans-serif; color: #1c2127; background: #fff; max-width: 76em; margin: 2em auto; padding: 0 1em }
h1 { margin-bottom: 0 } h2 { font-size: 1.15em; margin-top: 1.6em } small, .note { color: #59636e; font-weight: normal }
.AC { --ink: #1a7f37; --tint: #c6ecd0 } .WA, .error { --ink: #c4202b; --tint: #ffd0d0 }
.TLE, .warning { --ink: #915d00; --tint: #ffe39c } .RTE, .MLE, .OLE, .CE, .JE { --ink: #7440c9; --tint: #e4d4ff }
b { color: var(--ink) } .scroll { overflow-x: auto } table { border-spacing: 1px }
th { font-weight: normal; text-align: left; white-space: nowrap; padding-right: .8em; background: #fff }
th:first-child { position: sticky; left: 0 } thead th { vertical-align: bottom; color: #59636e }
thead th.test { writing-mode: vertical-rl; rotate: 180deg; vertical-align: middle; padding: .3em 0; font-size: 11px }
td { min-width: 17px; text-align: center; font: bold 12px/22px monospace; color: var(--ink); background: var(--tint) }
td.bound { padding: 0 .6em; white-space: nowrap }
td.reused { background: none; box-shadow: inset 0 0 0 2px var(--tint) }
.finding { border-left: 4px solid var(--ink); padding: .1em 1em; margin: .8em 0; background: #f6f8fa; overflow-wrap: anywhere }
.finding p { margin: .4em 0 } pre { background: #fff; padding: .5em; max-height: 14em; overflow: auto }
svg { min-width: 50em; font-size: 13px } circle { fill: var(--ink); opacity: .55 } line { stroke: #e3e6ea }
line.limit { stroke: #c4202b; stroke-width: 2 } line.margin { stroke: #59636e; stroke-dasharray: 4 4 }
</style>
)html";

std::string cell_tooltip(const std::string& test, const Cell& cell) {
    return html_escaped(fmt::format("{}: {}, {}, {}{}\n{}", test, code_of(cell.verdict),
                                    to_text(cell.cpu_time), to_text(cell.memory),
                                    cell.reused ? ", reused" : "", cell.message));
}

std::string matrix_html(const Verification& report) {
    std::string html =
        "<h2>Solutions × tests</h2><div class=scroll><table><thead><tr><th>Solution<th>Verdict<th>Slowest";
    for (const std::string& test : report.tests) {
        html += "<th class=test>" + html_escaped(test);
    }
    html += "<tbody>\n";
    for (const SolutionReport& solution : report.solutions) {
        html +=
            fmt::format("<tr><th>{0}<th><b class={1}>{4}</b>{2}<th>{3}", html_escaped(solution.name),
                        solution.verdict ? code_of(*solution.verdict) : "skipped",
                        solution.status == Status::unexpected ? " <b class=error>unexpected</b>" : "",
                        solution.cells.empty() ? "" : to_text(slowest_time(solution)), result_text(solution));
        for (std::size_t column = 0; column < solution.cells.size(); ++column) {
            const Cell& cell = solution.cells[column];
            html += cell.skipped
                        ? "<td>"
                        : fmt::format(R"(<td class="{}{}" title="{}">{})", code_of(cell.verdict),
                                      cell.reused ? " reused" : "", cell_tooltip(report.tests[column], cell),
                                      letter_of(cell.verdict));
        }
        html += "\n";
    }
    return html +
           "</table></div><p class=note>A dot is AC, and a letter starts another verdict. Hollow cells were "
           "reused, and blank ones could not change the result. Point at a cell for details.";
}

std::string plot_html(const Verification& report, Seconds limit) {
    constexpr double left = 340;
    constexpr double width = 760;
    constexpr std::size_t row_height = 24;
    const TimingRules& rules = report.timing.rules;
    const Seconds least = std::min(Seconds(0.001), limit / 10);
    const Seconds most = limit * rules.limit_to_too_slow * 1.5;
    const auto x_of = [&](Seconds time) {
        return left + width * std::log(std::clamp(time, least, most) / least) / std::log(most / least);
    };
    const std::size_t bottom = row_height * (report.solutions.size() + 1);
    std::string svg = fmt::format(
        R"(<h2>CPU time against the limit</h2><div class=scroll><svg viewBox="0 0 1120 {}" role=img aria-label="Times of each solution">)",
        bottom + row_height);
    const auto rule = [&](Seconds time, const char* style, const std::string& label, std::size_t label_y) {
        svg += fmt::format(
            R"(<line class="{0}" x1="{1:.1f}" x2="{1:.1f}" y1="20" y2="{2}"/><text x="{1:.1f}" y="{3}" text-anchor="middle">{4}</text>)",
            style, x_of(time), bottom, label_y, label);
    };
    for (Seconds tick(0.001); tick <= most; tick *= 10) {
        rule(tick, "", to_text(tick), bottom + 16);
    }
    rule(limit / rules.accepted_to_limit, "margin", "", 0);
    rule(limit * rules.limit_to_too_slow, "margin", "", 0);
    rule(limit, "limit", "limit " + to_text(limit), 14);
    std::size_t y = row_height / 2;
    for (const SolutionReport& solution : report.solutions) {
        y += row_height;
        svg += fmt::format(R"(<text y="{0}" dy="4">{1}</text><line x1="{2}" x2="{3}" y1="{0}" y2="{0}"/>)", y,
                           html_escaped(excerpt(solution.name, Bytes{46})), left, left + width);
        for (std::size_t column = 0; column < solution.cells.size(); ++column) {
            const Cell& cell = solution.cells[column];
            svg += cell.skipped
                       ? ""
                       : fmt::format(
                             R"(<circle class="{}" cx="{:.1f}" cy="{}" r="4"><title>{}</title></circle>)",
                             code_of(cell.verdict), x_of(cell.cpu_time), y - 4 + column % 5 * 2,
                             cell_tooltip(report.tests[column], cell));
        }
    }
    return svg +
           "</svg></div><p class=note>One dot a test, on a logarithmic scale. The dashed lines are the "
           "margins: "
           "a solution that must be in time stays left of the first, and one that is too slow reaches the "
           "second.";
}

std::string lines_html(const std::vector<std::string>& lines) {
    std::string html = "<h2>" + html_escaped(lines.front()) + "</h2><ul>";
    for (const std::string& line : std::span(lines).subspan(1)) {
        html += "<li>" + html_escaped(line) + "\n";
    }
    return html + "</ul>";
}

std::string finding_html(const Finding& finding) {
    const Diagnostic& diagnostic = finding.diagnostic;
    return fmt::format(
        "<div class=\"finding {0}\"><p><b>{0}[{1}]</b> <code>{2}</code><p>{3}{4}<p class=note>{5}</div>\n",
        word_for(finding.severity), diagnostic.code, html_escaped(place_text(diagnostic)),
        html_escaped(diagnostic.message),
        finding.input ? "<pre>\n" + html_escaped(*finding.input) + "</pre>" : "",
        html_escaped(diagnostic.hint));
}

}  // namespace

std::string verification_html(const std::vector<Verification>& reports) {
    std::string html =
        page_start + fmt::format("<title>judge verify {}</title>\n",
                                 reports.size() == 1 ? html_escaped(reports[0].problem_id) : "");
    for (const Verification& report : reports) {
        html += fmt::format("<h1>{} <small>{}</small></h1><p><b class={}>{}</b>\n",
                            html_escaped(report.problem_name), html_escaped(report.problem_id),
                            report.ok ? "AC" : "error", outcome_line(report));
        for (const Finding& finding : report.findings.all) {
            html += finding_html(finding);
        }
        html += matrix_html(report);
        if (const auto& limit = report.timing.limit) {
            html += plot_html(report, *limit);
        }
        html += lines_html(timing_lines(report.timing));
        if (const auto& bounds = report.bounds) {
            html += bounds_html(*bounds);
        }
        if (const auto& exhaustive = report.exhaustive) {
            html += lines_html(exhaustive_lines(*exhaustive));
        }
        if (const auto& mutation = report.mutation) {
            html += lines_html(mutation_lines(*mutation));
        }
    }
    return html + "</html>\n";
}

}  // namespace judge::authoring
