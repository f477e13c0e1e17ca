#include "judge/model/verdict.hpp"

#include <array>
#include <utility>

namespace judge {
namespace {

// In the order of the enumeration.
constexpr std::array<std::pair<std::string_view, std::string_view>, 8> verdict_words{{
    {"AC", "Accepted"},
    {"WA", "Wrong answer"},
    {"TLE", "Time limit exceeded"},
    {"MLE", "Memory limit exceeded"},
    {"OLE", "Output limit exceeded"},
    {"RTE", "Run-time error"},
    {"CE", "Compile error"},
    {"JE", "Judge error"},
}};

}  // namespace

std::string_view code_of(Verdict verdict) {
    return verdict_words.at(static_cast<std::size_t>(verdict)).first;
}

Verdict coarsened(Verdict verdict) {
    const bool over_a_size =
        verdict == Verdict::memory_limit_exceeded || verdict == Verdict::output_limit_exceeded;
    return over_a_size ? Verdict::run_time_error : verdict;
}

std::optional<Verdict> verdict_with_code(std::string_view code) {
    for (const Verdict verdict : all_verdicts) {
        if (code_of(verdict) == code) {
            return verdict;
        }
    }
    return std::nullopt;
}

std::string_view name_of(Verdict verdict) {
    return verdict_words.at(static_cast<std::size_t>(verdict)).second;
}

}  // namespace judge
