#include "judge/classroom/class_json.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "judge/classroom/sheets/marks_sheet.hpp"

namespace judge::classroom {
namespace {

// 75, and not 75.0.
Json mark_json(std::optional<double> mark) {
    if (!mark || *mark == unbounded_score) {
        return {};
    }
    return std::abs(*mark) < 1e15 && *mark == std::floor(*mark) ? Json(static_cast<std::int64_t>(*mark))
                                                                : Json(*mark);
}

Json ids_json(const ClassReport& report, const std::vector<std::size_t>& students) {
    Json ids = Json::array();
    for (const std::size_t index : students) {
        ids.push_back(report.students[index].student.id);
    }
    return ids;
}

Json student_json(const MarkedStudent& marked) {
    const Student& student = marked.student;
    return {{"id", student.id},
            {"name", student.name},
            {"verdict", marked.judgement ? Json(code_of(marked.judgement->verdict)) : Json()},
            {"score", mark_json(marked.mark)},
            {"late", student.late},
            {"tests_passed", marked.judgement ? marked.judgement->tests_passed() : 0},
            {"language", student.program ? Json(student.program->language) : Json()},
            {"path", student.path},
            {"note", remarks_on(marked)}};
}

}  // namespace

Json class_json(const ClassReport& report) {
    Json json{{"max_score", mark_json(report.max_score)},
              {"tests_total", report.tests.size()},
              {"judged", report.judged_now},
              {"students", Json::array()},
              {"bugs", Json::array()},
              {"similar", Json::array()}};
    for (const MarkedStudent& marked : report.students) {
        json["students"].push_back(student_json(marked));
    }
    for (const Bug& bug : report.bugs) {
        const Example& example = bug.smallest;
        json["bugs"].push_back({{"students", ids_json(report, bug.students)},
                                {"input", example.input},
                                {"message", bug.message},
                                {"verdict", code_of(example.run.verdict)},
                                {"expected", example.expected},
                                {"output", example.run.output},
                                {"test", example.test.empty() ? Json() : Json(example.test)},
                                {"failed_tests", bug.failed_tests}});
    }
    for (const similarity::Pair& pair : report.similar.pairs) {
        json["similar"].push_back({{"a", report.compared[pair.a].author},
                                   {"b", report.compared[pair.b].author},
                                   {"score", std::round(pair.score * 10'000) / 10'000}});
    }
    return json;
}

Json gradebook_json(const ClassReport& report, const FilledGradebook& gradebook) {
    return {{"column", gradebook.column},
            {"maximum", mark_json(gradebook.maximum)},
            {"filled", gradebook.filled},
            {"unmatched_students", ids_json(report, gradebook.unmatched_students)},
            {"unmatched_rows", gradebook.unmatched_rows}};
}

}  // namespace judge::classroom
