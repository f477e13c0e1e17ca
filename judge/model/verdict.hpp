#pragma once

#include <array>
#include <optional>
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

inline constexpr std::array all_verdicts{Verdict::accepted,
                                         Verdict::wrong_answer,
                                         Verdict::time_limit_exceeded,
                                         Verdict::memory_limit_exceeded,
                                         Verdict::output_limit_exceeded,
                                         Verdict::run_time_error,
                                         Verdict::compile_error,
                                         Verdict::judge_error};

// "WA"
std::string_view code_of(Verdict verdict);
std::optional<Verdict> verdict_with_code(std::string_view code);
// "Wrong answer"
std::string_view name_of(Verdict verdict);
// As the package formats' expectations and graders see it: MLE and OLE are RTE.
Verdict coarsened(Verdict verdict);

}  // namespace judge
