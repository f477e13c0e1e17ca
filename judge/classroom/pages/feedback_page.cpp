#include "judge/classroom/pages/feedback_page.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "judge/base/text/text.hpp"
#include "judge/classroom/names.hpp"
#include "judge/classroom/pages/page_parts.hpp"

namespace judge::classroom {
namespace {

constexpr std::string_view feedback_style =
    "body { max-width: 52rem } .mark { font-size: 1.8rem; margin: .8rem 0 0 }\n";

// What can be said with nothing but the verdict.
std::string_view general_advice(Verdict verdict) {
    switch (verdict) {
        case Verdict::time_limit_exceeded:
            return "The program did not finish in time. Look for a loop that never ends, or for a faster "
                   "method.";
        case Verdict::memory_limit_exceeded:
            return "The program used too much memory. Look for very large arrays, or for endless recursion.";
        case Verdict::output_limit_exceeded:
            return "The program printed far too much. Look for a loop that never ends.";
        case Verdict::run_time_error:
            return "The program crashed, or ended with an exit code other than 0. Look for an index that is "
                   "out "
                   "of range, a division by zero or an uncaught exception.";
        default:
            return "The program ran to its end, but its output was not right. Try the smallest and the "
                   "largest "
                   "inputs that the task allows, and print nothing but the answer.";
    }
}

std::string result_section(const Judgement& judgement, std::size_t tests, bool reveals_tests) {
    if (judgement.verdict == Verdict::judge_error) {
        return "<p>The program could not be judged. That is no fault of yours.</p>\n";
    }
    if (judgement.verdict == Verdict::compile_error) {
        return "<h2>The program does not compile</h2>\n<div class=\"texts\">" +
               captioned_text("The compiler's messages",
                              judgement.compiler_log.empty() ? judgement.message : judgement.compiler_log) +
               "</div>\n";
    }
    std::string html = fmt::format("<p>The program passed {} of {}.</p>\n", judgement.tests_passed(),
                                   counted(tests, "test"));
    if (judgement.subtasks.size() > 1) {
        html += "<table><tr><th>Subtask</th><th>Score</th></tr>\n";
        for (const Subtask& subtask : judgement.subtasks) {
            html += fmt::format("<tr><td>{}</td><td>{}</td></tr>\n", html_escaped(subtask.name),
                                html_escaped(subtask.score));
        }
        html += "</table>\n";
    }
    const Failure& failure = reveals_tests ? judgement.full_failure : judgement.disclosed_failure;
    if (failure.verdict != Verdict::accepted) {
        html += "<h2>What went wrong</h2>\n" + failure_section(failure);
    } else if (judgement.verdict != Verdict::accepted) {
        html += fmt::format("<p>{}</p>\n", reveals_tests ? as_sentence(judgement.message)
                                                         : "It was rejected under a rule of the task.");
    }
    return html;
}

std::string file_name_part(std::string_view text, Bytes most) {
    std::string part = excerpt(text, most);
    std::ranges::replace_if(part, [](char letter) { return contains("/\\:*?\"<>|#%", {&letter, 1}); }, '_');
    part.erase(0, part.find_first_not_of(".- "));
    return part.empty() ? "student" : part;
}

}  // namespace

std::string failure_section(const Failure& failure) {
    std::string html =
        fmt::format("<p><b>{} on {}.</b> {}</p>\n", name_of(failure.verdict),
                    failure.test.empty() ? "a hidden test" : "the test " + html_escaped(failure.test),
                    as_sentence(failure.message));
    html += fmt::format(
        "<p>{}</p>\n",
        as_sentence(failure.explanation.empty() ? general_advice(failure.verdict) : failure.explanation));
    if (!failure.source_line.empty()) {
        html += "<pre class=\"text\">" + html_escaped(failure.source_line) + "</pre>\n";
    }
    if (!failure.hint.empty()) {
        html += "<p>Hint: " + html_escaped(failure.hint) + "</p>\n";
    }
    if (failure.has_details) {
        html += "<div class=\"texts\">" +
                (failure.input.empty() ? "" : captioned_text("Input", failure.input)) +
                (failure.expected.empty() ? "" : captioned_text("Expected output", failure.expected)) +
                captioned_text("The program's output", failure.output) + "</div>\n";
    }
    if (!failure.errors.empty()) {
        html += "<div class=\"texts\">" + captioned_text("The end of its error messages", failure.errors) +
                "</div>\n";
    }
    return html;
}

std::string feedback_page(const ClassReport& report, const MarkedStudent& marked, bool reveals_tests) {
    const Student& student = marked.student;
    std::string body = fmt::format(
        "<h1>{}</h1>\n<p class=\"quiet\"><bdi>{}</bdi>{}</p>\n<p class=\"mark\">{}</p>\n",
        html_escaped(report.problem_name), html_escaped(student.name), student.late ? ", handed in late" : "",
        marked.mark ? "Mark: <b>" + mark_out_of(*marked.mark, report.max_score) + "</b>" : "Not marked yet");
    if (!student.fault.empty()) {
        body += "<p>Nothing could be judged. " + html_escaped(student.fault) + "</p>\n";
    }
    if (marked.judgement) {
        body += result_section(*marked.judgement, report.tests.size(), reveals_tests);
    }
    if (student.program) {
        body += "<h2>Your program</h2>\n";
    }
    for (const std::string& note : student.notes) {
        body += "<p>" + html_escaped(note) + "</p>\n";
    }
    if (student.program) {
        body += source_listing(*student.program);
    }
    return whole_page(report.problem_name + ": " + student.name, feedback_style, body);
}

std::vector<std::string> feedback_file_names(const ClassReport& report) {
    std::vector<std::string> names;
    std::set<std::vector<std::string>> taken;
    for (const MarkedStudent& marked : report.students) {
        const Student& student = marked.student;
        const std::string stem =
            (student.name == student.id ? "" : file_name_part(student.name, Bytes{100}) + "_") +
            file_name_part(student.id, Bytes{100});
        std::string name = stem;
        for (int number = 2; !taken.insert(folded_words(name)).second; ++number) {
            name = fmt::format("{} ({})", stem, number);
        }
        names.push_back(name + ".html");
    }
    return names;
}

}  // namespace judge::classroom
