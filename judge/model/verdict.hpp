#pragma once

#include <string_view>

namespace judge {

enum class Verdict {
    accepted,
    wrong_answer,
    time_limit_exceeded,
    memory_limit_exceeded,
    output_limit_exceeded,
    run_time_error,
    compile_error,
    judge_error,
};

// "WA"
std::string_view code_of(Verdict verdict);
// "Wrong answer"
std::string_view name_of(Verdict verdict);
// As the package formats' expectations and graders see it: MLE and OLE are RTE.
Verdict coarsened(Verdict verdict);

}  // namespace judge
