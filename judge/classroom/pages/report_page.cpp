#include "judge/classroom/pages/report_page.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "judge/base/text/text.hpp"
#include "judge/classroom/pages/feedback_page.hpp"
#include "judge/classroom/pages/page_parts.hpp"
#include "judge/classroom/sheets/marks_sheet.hpp"
#include "judge/similarity/html.hpp"

namespace judge::classroom {
namespace {

constexpr std::string_view report_style = R"(
nav a { margin-right: 1rem; white-space: nowrap }
.spread { max-width: 44rem } .spread rect { fill: #4a7fc9 } .spread text { font-size: 12px; text-anchor: middle; fill: currentColor }
@media (max-width: 32rem) { .spread text { font-size: 22px } .spread tspan { display: none } }
.bug { border: 1px solid #8885; border-radius: 6px; padding: 0 1rem .4rem; margin: .8rem 0 } .bug p { margin: .5rem 0 }
.bug:target, .work:target { outline: 2px solid #4a7fc9 }
.wide { overflow: auto; max-height: 90vh }
.grid { font-size: .85rem } .grid td, .grid th { white-space: nowrap }
.grid thead th { position: sticky; top: 0; background: var(--paper); vertical-align: bottom }
.grid tbody th { font-weight: normal; max-width: 18rem; overflow: hidden; text-overflow: ellipsis }
.grid .test { padding: .3rem 0; font-weight: normal; text-align: center } .test span { writing-mode: vertical-rl; rotate: 180deg }
.grid .ok, .grid .no, .grid .other, .grid .count { text-align: center; padding: .15rem .25rem; min-width: 1.6rem; font-size: .75rem; border: 1px solid var(--paper) }
.ok { background: #2fbf6238 } .no { background: #f0443a50 } .other { background: #f5b70050 }
.work { border-bottom: 1px solid #8883; padding: .25rem 0 } .work summary { cursor: pointer }
)";

std::vector<double> sorted_marks(const ClassReport& report) {
    std::vector<double> marks;
    for (const MarkedStudent& marked : report.students) {
        if (marked.mark) {
            marks.push_back(*marked.mark);
        }
    }
    std::ranges::sort(marks);
    return marks;
}

std::string link_to_student(const ClassReport& report, std::size_t index) {
    return fmt::format(R"(<a href="#student-{}"><bdi>{}</bdi></a>)", index + 1,
                       html_escaped(report.students[index].label));
}

// A bar for each tenth of the maximum, and one for the maximum itself.
std::string spread_chart(const ClassReport& report) {
    const std::vector<double> marks = sorted_marks(report);
    if (marks.empty()) {
        return {};
    }
    const double top = std::max(report.max_score == unbounded_score ? marks.back() : report.max_score, 0.01);
    std::array<std::size_t, 11> counts{};
    for (const double mark : marks) {
        ++counts.at(static_cast<std::size_t>(std::clamp(10 * mark / top + 1e-9, 0.0, 10.0)));
    }
    std::string svg =
        R"(<svg class="spread" viewBox="0 -6 704 172" role="img" aria-label="The spread of marks">)";
    for (std::size_t bar = 0; bar < counts.size(); ++bar) {
        const std::size_t count = counts.at(bar);
        const std::size_t height = std::max<std::size_t>(1, 120 * count / std::ranges::max(counts));
        svg += fmt::format(
            R"(<rect x="{}" y="{}" width="56" height="{}"/><text x="{}" y="{}">{}</text><text x="{}" y="160">{}{}</text>)",
            64 * bar + 4, 140 - height, height, 64 * bar + 32, 135 - height,
            count > 0 ? std::to_string(count) : "", 64 * bar + 32, bar < 10 ? "<tspan>from </tspan>" : "",
            mark_text(top * static_cast<double>(bar) / 10));
    }
    return svg + "</svg>\n";
}

std::string attention_section(const ClassReport& report) {
    std::string items;
    for (const std::string& note : report.notes) {
        items += "<li>" + html_escaped(note) + "</li>\n";
    }
    for (std::size_t index = 0; index < report.students.size(); ++index) {
        if (const std::string remarks = remarks_on(report.students[index]); !remarks.empty()) {
            items += fmt::format("<li>{}: {}</li>\n", link_to_student(report, index), html_escaped(remarks));
        }
    }
    return items.empty() ? "" : "<h2>To look at</h2>\n<ul>\n" + items + "</ul>\n";
}

std::string example_texts(const Example& example) {
    return fmt::format(
        "<div class=\"texts\">{}{}{}</div>\n<p class=\"quiet\">{}</p>\n",
        captioned_text(example.test.empty() ? "Input" : "Input of " + example.test, example.input),
        captioned_text("Expected output", example.expected),
        captioned_text("Actual output", example.run.output), as_sentence(example.run.message));
}

std::string bugs_section(const ClassReport& report) {
    std::string html = "<h2 id=\"bugs\">Sorted by bug</h2>\n";
    html += report.bugs.empty()
                ? "<p>No program that ran failed a test.</p>\n"
                : "<p class=\"quiet\">The programs of a group go wrong in the same way, whatever their text. "
                  "Each group has the smallest input found that shows its mistake.</p>\n";
    for (std::size_t number = 1; const Bug& bug : report.bugs) {
        html += fmt::format("<div class=\"bug\" id=\"bug-{0}\"><h3>Bug {0}: {1}</h3>\n{2}", number++,
                            html_escaped(bug.message), example_texts(bug.smallest));
        if (bug.contrast) {
            html += "<p>An earlier group does that too. This input tells the two apart:</p>\n" +
                    example_texts(*bug.contrast);
        }
        std::vector<std::string> links;
        links.reserve(bug.students.size());
        for (const std::size_t student : bug.students) {
            links.push_back(link_to_student(report, student));
        }
        html += fmt::format(
            "<p>{}</p>\n<p class=\"quiet\">Failed by all of them: {} of {} ({}).</p></div>\n",
            fmt::join(links, ", "), bug.failed_tests.size(), counted(report.tests.size(), "test"),
            html_escaped(excerpt(fmt::format("{}", fmt::join(bug.failed_tests, ", ")), Bytes{200})));
    }
    return html;
}

std::string grid_cells(const ClassReport& report, const MarkedStudent& marked,
                       std::vector<std::size_t>& passes) {
    if (!marked.judgement || marked.judgement->runs.empty()) {
        return fmt::format(R"(<td class="quiet" colspan="{}">{}</td>)", report.tests.size(),
                           marked.judgement ? name_of(marked.judgement->verdict) : "Nothing to judge");
    }
    std::string html;
    for (std::size_t test = 0; test < report.tests.size(); ++test) {
        const Run* run = marked.judgement->run_on(report.tests[test]);
        if (run == nullptr) {
            html += "<td></td>";
        } else if (run->verdict == Verdict::accepted) {
            html += "<td class=\"ok\">✓</td>";
            ++passes[test];
        } else {
            html += fmt::format(R"(<td class="{}" title="{}">{}</td>)",
                                run->verdict == Verdict::wrong_answer ? "no" : "other",
                                html_escaped(excerpt(run->test + ": " + run->message, Bytes{200})),
                                code_of(run->verdict));
        }
    }
    return html;
}

std::string grid_section(const ClassReport& report) {
    std::string html =
        "<h2 id=\"grid\">Students by tests</h2>\n<div class=\"wide\"><table class=\"grid\">\n"
        "<thead><tr><th>Student</th><th>Mark</th><th>Bug</th>";
    for (const std::string& test : report.tests) {
        html += "<th class=\"test\"><span>" + html_escaped(test) + "</span></th>";
    }
    html += "</tr></thead>\n<tbody>\n";
    std::vector<std::size_t> passes(report.tests.size());
    for (std::size_t index = 0; const MarkedStudent& marked : report.students) {
        html +=
            fmt::format("<tr><th>{}{}</th><td>{}</td><td>{}</td>{}</tr>\n", link_to_student(report, index++),
                        marked.student.late ? " <span class=\"quiet\">late</span>" : "",
                        marked.mark ? mark_text(*marked.mark) : "",
                        marked.bug ? fmt::format(R"(<a href="#bug-{0}">{0}</a>)", *marked.bug + 1) : "",
                        grid_cells(report, marked, passes));
    }
    return html + fmt::format(
                      "</tbody>\n<tfoot><tr><th colspan=\"3\">Passed by</th><td "
                      "class=\"count\">{}</td></tr></tfoot>\n</table></div>\n",
                      fmt::join(passes, "</td><td class=\"count\">"));
}

std::string work_section(const ClassReport& report) {
    std::string html = "<h2 id=\"work\">Each student's work</h2>\n";
    for (std::size_t number = 1; const MarkedStudent& marked : report.students) {
        const Student& student = marked.student;
        // A link to something inside <details> opens it.
        html += fmt::format(
            "<details class=\"work\"><summary><bdi>{}</bdi> <span class=\"quiet\">{}</span></summary>\n"
            "<p id=\"student-{}\"><bdi>{}</bdi>, from <bdi>{}</bdi>. {}</p>\n",
            html_escaped(marked.label),
            marked.mark ? mark_out_of(*marked.mark, report.max_score) : "not marked", number++,
            html_escaped(student.id), html_escaped(student.path.empty() ? "no file" : student.path),
            html_escaped(remarks_on(marked)));
        if (marked.judgement && marked.judgement->full_failure.verdict != Verdict::accepted) {
            html += failure_section(marked.judgement->full_failure);
        } else if (marked.judgement && !marked.judgement->compiler_log.empty()) {
            html += "<div class=\"texts\">" +
                    captioned_text("The compiler's messages", marked.judgement->compiler_log) + "</div>\n";
        }
        html += (student.program ? source_listing(*student.program) : "") + "</details>\n";
    }
    return html;
}

}  // namespace

std::string summary_of_marks(const ClassReport& report) {
    const std::vector<double> marks = sorted_marks(report);
    std::string text = counted(report.students.size(), "student");
    if (!marks.empty()) {
        text += fmt::format(
            ": mean {}, median {}",
            mark_text(std::accumulate(marks.begin(), marks.end(), 0.0) / static_cast<double>(marks.size())),
            mark_text((marks[(marks.size() - 1) / 2] + marks[marks.size() / 2]) / 2));
    }
    if (!marks.empty() && report.max_score != unbounded_score) {
        const double full = rounded_mark(report.max_score, report.max_score);
        text += fmt::format(", {} with the full {}", std::ranges::count(marks, full), mark_text(full));
    }
    return text;
}

std::string report_page(const ClassReport& report) {
    const std::string body =
        fmt::format("<h1>{}</h1>\n<p>{}.</p>\n", html_escaped(report.problem_name),
                    summary_of_marks(report)) +
        R"(<nav><a href="#bugs">Sorted by bug</a> <a href="#grid">Students by tests</a> )"
        R"(<a href="#similar">Similar submissions</a> <a href="#work">Each student's work</a></nav>)"
        "\n<h2>The spread of marks</h2>\n" +
        spread_chart(report) + attention_section(report) + bugs_section(report) + grid_section(report) +
        "<h2 id=\"similar\">Similar submissions</h2>\n" +
        similarity::html_section(report.compared, report.comparing, report.similar) + work_section(report);
    return whole_page(report.problem_name + ": the class",
                      std::string(report_style) + std::string(similarity::html_style()), body);
}

}  // namespace judge::classroom
