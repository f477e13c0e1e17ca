#include "judge/classroom/judging/behaviour.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>

#include "judge/authoring/explain/difference.hpp"
#include "judge/base/codecs/sha256.hpp"
#include "judge/base/text/text.hpp"

namespace judge::classroom {
namespace {

using OutputWords = std::vector<std::string>;

constexpr std::string_view cut_mark = "…";

std::string short_digest(std::string_view text) {
    return sha256(text).substr(0, 16);
}

OutputWords words_of_output(std::string_view text) {
    return split(text, " \t\r\n");
}

std::optional<double> value_of_word(std::string_view word) {
    double value = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
    return error == std::errc() && end == word.data() + word.size() ? std::optional(value) : std::nullopt;
}

// For one wrong word.
Symptom symptom_of_word(const std::string& expected, const std::string& printed) {
    const std::optional<double> right = value_of_word(expected);
    const std::optional<double> wrong = value_of_word(printed);
    if (!right || !wrong) {
        return Symptom::wrong_output;
    }
    const double size = std::abs(*right);
    const double printed_size = std::abs(*wrong);
    const bool has_fraction = (expected + printed).find_first_of(".eE") != std::string::npos;
    if (std::abs(*right - *wrong) <= (has_fraction ? 1e-3 : 1e-14) * size) {
        return Symptom::precision;
    }
    if (!has_fraction && size >= 0x1p31 && printed_size <= 0x1p32 && printed_size > 0x1p16 &&
        std::abs(*right - *wrong) >= 0x1p31) {
        return Symptom::overflow;
    }
    const bool is_wild =
        !std::isfinite(*wrong) || (printed_size >= 20'000 && printed_size > 1000 * (size + 1));
    return is_wild ? Symptom::wild_value : Symptom::wrong_output;
}

// The one that all the wrong words share, if there is one.
Symptom symptom_of_words(const OutputWords& expected, const OutputWords& printed) {
    std::optional<Symptom> shared;
    for (std::size_t index = 0; index < expected.size() && expected.size() == printed.size(); ++index) {
        if (expected[index] != printed[index]) {
            const Symptom symptom = symptom_of_word(expected[index], printed[index]);
            shared = shared.value_or(symptom) == symptom ? symptom : Symptom::wrong_output;
        }
    }
    return shared.value_or(Symptom::wrong_output);
}

// Whether the answer is there, with words around it: "Enter n:Sum=5." for "5".
bool has_answer_among_text(std::string_view answer, std::string_view output, bool is_cut) {
    const auto pieces = [](std::string_view text) {
        OutputWords words = split(lower_case(text), " \t\r\n:=,!?>");
        for (std::string& word : words) {
            word.resize(word.size() - (word.ends_with('.') ? 1 : 0));
        }
        return words;
    };
    const OutputWords expected = pieces(answer);
    std::size_t found = 0;
    bool has_text = false;
    for (const std::string& word : pieces(output)) {
        if (found < expected.size() && word == expected[found]) {
            ++found;
        } else if (!value_of_word(word) && std::ranges::count(expected, word) == 0) {
            has_text = true;
        }
    }
    return has_text && found > 0 && (found == expected.size() || (is_cut && found >= 20));
}

Symptom symptom_of_output(std::string_view answer, std::string_view output) {
    static const std::map<std::string, Symptom> slight{{"white-space", Symptom::white_space},
                                                       {"letter-case", Symptom::letter_case},
                                                       {"wrapped-value", Symptom::overflow},
                                                       {"order", Symptom::order}};
    // Printing 0 for everything is no overflow, though 0 is what 2^32 wraps to.
    const auto fault = authoring::slight_difference(answer, output);
    if (fault && slight.contains(fault->cause) && trimmed(output) != "0") {
        return slight.at(fault->cause);
    }
    return symptom_of_words(words_of_output(answer), words_of_output(output));
}

// The first lines that differ, for an output whose start does not show them.
std::pair<std::string, std::string> differing_lines(const Difference& difference) {
    std::pair<std::string, std::string> sides;
    for (const DifferenceRow& row : difference.rows) {
        if (row.differs) {
            sides.first += row.expected.value_or(LinePiece{}).text + "\n";
            sides.second += row.output.value_or(LinePiece{}).text + "\n";
        }
    }
    return sides;
}

Behaviour behaviour_of_wrong_answer(const TestResult& result, Circumstances circumstances) {
    const Excerpts excerpts = result.excerpts.value_or(Excerpts{});
    const OutputWords printed = words_of_output(excerpts.output);
    if (printed.empty()) {
        return result.message_source == MessageSource::package && excerpts.expected.empty()
                   ? Behaviour{.symptom = Symptom::refused, .detail = short_digest(result.message)}
                   : Behaviour{.symptom = Symptom::no_output};
    }
    const bool is_cut = excerpts.output.ends_with(cut_mark) || excerpts.expected.ends_with(cut_mark);
    if (has_answer_among_text(excerpts.expected, excerpts.output, is_cut)) {
        return {.symptom = Symptom::extra_text};
    }
    if (circumstances.has_own_checker && circumstances.passes_some_test && printed.size() > 1) {
        std::string complaint = result.message;
        std::erase_if(complaint, [](char letter) { return contains("0123456789-", {&letter, 1}); });
        return {.symptom = Symptom::refused, .detail = short_digest(complaint)};
    }
    const auto [answer, output] = is_cut && result.difference ? differing_lines(*result.difference)
                                                              : std::pair(excerpts.expected, excerpts.output);
    if (const Symptom symptom = symptom_of_output(answer, output); symptom != Symptom::wrong_output) {
        return {.symptom = symptom};
    }
    // Without case, and with "2.50" as "2.5": the ways in which right outputs differ too.
    std::string text;
    for (const std::string& word : words_of_output(output)) {
        const std::optional<double> value = contains(word, ".") ? value_of_word(word) : std::nullopt;
        text += (value ? fmt::format("{:.6g}", *value) : lower_case(word)) + " ";
    }
    if (is_cut) {
        text += result.difference ? std::to_string(result.difference->differing_lines) : result.message;
    }
    return {.symptom = Symptom::wrong_output, .detail = short_digest(text)};
}

}  // namespace

Behaviour behaviour_of(const TestResult& result, Circumstances circumstances) {
    switch (result.verdict) {
        case Verdict::accepted:
            return {.symptom = Symptom::passed};
        case Verdict::wrong_answer:
            return behaviour_of_wrong_answer(result, circumstances);
        case Verdict::time_limit_exceeded:
            return {.symptom = Symptom::too_slow};
        case Verdict::memory_limit_exceeded:
            return {.symptom = Symptom::too_much_memory};
        case Verdict::output_limit_exceeded:
            return {.symptom = Symptom::too_much_output};
        case Verdict::run_time_error:
            // A division by zero is a signal in C and an exception in Python.
            return {.symptom = Symptom::crash,
                    .detail = circumstances.passes_some_test ? "" : short_digest(result.message)};
        case Verdict::compile_error:
        case Verdict::judge_error:
            break;
    }
    return {};
}

}  // namespace judge::classroom
