#pragma once

#include "judge/classroom/class_report.hpp"
#include "judge/classroom/judging/result_store.hpp"
#include "judge/grading/run/judge_context.hpp"

namespace judge::classroom {

// Which failures get the slow explanation of `judge grade --explain`.
enum class Explaining { none, disclosed_tests, all_tests };

struct MarkingOptions {
    Explaining explaining = Explaining::none;
    // For finding small inputs that show each bug. By default it grows with the time that judging took.
    std::optional<Seconds> search_time{};
    std::vector<similarity::Submission> handed_out{};  // apart from the package's attachments
};

// Judges every student on every test, apart from what `store` remembers. Throws InputError or JudgeError for
// a problem that cannot be judged; whatever is wrong with one student's work stays in that student's row.
ClassReport mark_class(grading::JudgeContext& context, Problem problem, std::vector<Student> students,
                       const MarkingOptions& options, const ResultStore& store = {});

}  // namespace judge::classroom
