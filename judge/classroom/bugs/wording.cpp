#include "judge/classroom/bugs/wording.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "judge/base/text/text.hpp"

namespace judge::classroom {
namespace {

// On one line and in quotes, with " / " for each line end; empty if it is too long for a sentence.
std::string as_quotation(std::string_view text) {
    const std::string line = fmt::format("\"{}\"", fmt::join(split(trimmed(text), "\n"), " / "));
    return line.size() > 42 ? "" : printable_line(line);
}

// The verb, and what follows it.
std::pair<std::string_view, std::string> deed_of(const Example& example) {
    const std::string output = as_quotation(example.run.output);
    const std::string expected = as_quotation(example.expected);
    const bool is_short = !output.empty() && !expected.empty() && !example.expected.empty();
    const std::string instance = is_short ? fmt::format(", such as {} instead of {},", output, expected) : "";
    switch (example.run.behaviour.symptom) {
        case Symptom::crash:
            return {"get", "a run-time error"};
        case Symptom::too_slow:
            return {"run", "out of time"};
        case Symptom::too_much_memory:
            return {"run", "out of memory"};
        case Symptom::too_much_output:
            return {"print", "more than the limit allows"};
        case Symptom::no_output:
            return {"print", "nothing"};
        case Symptom::extra_text:
            return {"print", "other text around the answer" + instance};
        case Symptom::letter_case:
            return {"print", "the answer in the wrong case" + instance};
        case Symptom::white_space:
            return {"print", "the answer with the wrong spaces or line breaks"};
        case Symptom::order:
            return {"print", "the answer in the wrong order" + instance};
        case Symptom::overflow:
            return {"print", "a number that has overflowed 32 bits" + instance};
        case Symptom::precision:
            return {"print", "a number that is nearly right" + instance};
        case Symptom::wild_value:
            return {"print", "a number that is far out of range" + instance};
        case Symptom::refused:
            return {"give", "an answer that the checker refuses"};
        default:
            return {"print", is_short ? output + " instead of " + expected : "the same wrong answer"};
    }
}

}  // namespace

std::string describe_bug(std::size_t students, const Example& example) {
    const auto [verb, object] = deed_of(example);
    std::string place = "for the input " + as_quotation(example.input);
    if (as_quotation(example.input).empty() || trimmed(example.input).empty()) {
        place = example.test.empty() ? "on a generated input" : "on the test " + example.test;
    }
    return fmt::format("{} {}{} {} {}", counted(students, "student"), verb, students == 1 ? "s" : "",
                       students == 1 ? replace_all(object, "the same wrong", "a wrong") : object, place);
}

}  // namespace judge::classroom
