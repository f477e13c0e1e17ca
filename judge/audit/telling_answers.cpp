#include "judge/audit/telling_answers.hpp"

#include <algorithm>
#include <charconv>
#include <map>

#include "judge/base/text/text.hpp"
#include "judge/grading/run/execution.hpp"

namespace judge::audit {
namespace {

constexpr std::size_t most_telling_answers = 3;
// Smaller ones are every program's constants, and the special cases of honest ones.
constexpr std::uint64_t least_telling_answer = 16;
// One that more tests share is likely a value that the statement prescribes, such as 999 for "impossible".
constexpr std::size_t most_tests_sharing = 2;

Wide first_power_above(Wide value, Wide base) {
    Wide power = 1;
    while (power <= value) {
        power *= base;
    }
    return power;
}

}  // namespace

std::vector<std::string> words_of_answer(int file) {
    constexpr Bytes longest = kibibytes(64);
    const Bytes size = size_of(file);
    return size > longest ? std::vector<std::string>() : split(read_range(file, {}, size), " \t\r\n");
}

TellingAnswers telling_answers(std::span<const TestCase> tests) {
    std::map<std::uint64_t, std::vector<std::size_t>, std::greater<>> holders;
    for (std::size_t index = 0; index < tests.size(); ++index) {
        for (const std::string& word : words_of_answer(grading::open_test_file(tests[index].answer).get())) {
            std::uint64_t value = 0;
            std::from_chars(word.data(), word.data() + word.size(), value);
            if (value >= least_telling_answer && std::to_string(value) == word) {
                holders[value].push_back(index);
            }
        }
    }
    TellingAnswers telling;
    for (const auto& [value, holding] : holders) {
        if (holding.size() <= most_tests_sharing && telling.values.size() < most_telling_answers) {
            telling.values.push_back(value);
            telling.tests.push_back(holding.front());
        }
    }
    return telling;
}

std::vector<Wide> false_answers(std::span<const Wide> answers, std::uint32_t seed, unsigned round) {
    std::vector<Wide> values;
    for (const Wide answer : answers) {
        const Wide room = std::min(first_power_above(answer, 2), first_power_above(answer, 10)) - 1 - answer;
        // Staying near keeps a packed or scaled value within its type.
        const Wide half = std::clamp<Wide>(room / 2, 1, 40);
        values.push_back(answer + 1 + round * half + seed % half);
    }
    return values;
}

}  // namespace judge::audit
