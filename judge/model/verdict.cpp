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

std::string_view name_of(Verdict verdict) {
    return verdict_words.at(static_cast<std::size_t>(verdict)).second;
}

}  // namespace judge
