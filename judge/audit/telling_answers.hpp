#pragma once

#include <span>

#include "judge/audit/source/literals.hpp"
#include "judge/model/problem.hpp"

namespace judge::audit {

// Numbers in the tests' answers that an honest program has no reason to spell out.
struct TellingAnswers {
    std::vector<Wide> values;        // up to three, the largest first
    std::vector<std::size_t> tests;  // for each, the first test that has it
};

TellingAnswers telling_answers(std::span<const TestCase> tests);

// The words of an answer or an output. Empty if it is too long to come from a table.
std::vector<std::string> words_of_answer(int file);

// Larger values that fit wherever the true ones do, as far as can be: each has as many bits and digits.
// Rounds 0 and 1 differ in every value.
std::vector<Wide> false_answers(std::span<const Wide> answers, std::uint32_t seed, unsigned round);

}  // namespace judge::audit
