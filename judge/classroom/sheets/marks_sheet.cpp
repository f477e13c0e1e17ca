#include "judge/classroom/sheets/marks_sheet.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "judge/base/codecs/csv.hpp"

namespace judge::classroom {

std::string remarks_on(const MarkedStudent& marked) {
    std::vector<std::string> sentences = marked.student.notes;
    sentences.insert(sentences.begin(), marked.student.fault);
    if (const std::optional<Judgement>& judgement = marked.judgement) {
        if (judgement->verdict == Verdict::judge_error) {
            sentences.push_back("Not marked, as the judge failed: " + judgement->message);
        } else if (judgement->verdict == Verdict::compile_error) {
            sentences.push_back("It does not compile: " + judgement->message);
        }
        sentences.insert(sentences.end(), judgement->flags.begin(), judgement->flags.end());
    }
    std::erase(sentences, "");
    return fmt::format("{}", fmt::join(sentences, " "));
}

std::string marks_sheet(const ClassReport& report) {
    // Excel needs the byte-order mark to see UTF-8, and takes a file that starts with "ID" for another
    // format.
    std::string text = "\uFEFF" + csv_line({"id", "name", "score", "max_score", "verdict", "tests_passed",
                                            "tests", "late", "bug", "language", "file", "note"});
    for (const MarkedStudent& marked : report.students) {
        const Student& student = marked.student;
        const std::optional<Judgement>& judgement = marked.judgement;
        text += csv_line(
            {student.id, student.name, marked.mark ? mark_text(*marked.mark) : "",
             report.max_score == unbounded_score ? "" : mark_text(report.max_score),
             std::string(judgement ? code_of(judgement->verdict) : "not judged"),
             std::to_string(judgement ? judgement->tests_passed() : 0), std::to_string(report.tests.size()),
             student.late ? "yes" : "no", marked.bug ? std::to_string(*marked.bug + 1) : "",
             student.program ? student.program->language : "", student.path, remarks_on(marked)});
    }
    return text;
}

}  // namespace judge::classroom
