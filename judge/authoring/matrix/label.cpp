#include "judge/authoring/matrix/label.hpp"

#include <algorithm>

#include "judge/base/text/text.hpp"

namespace judge::authoring {

// An endless loop that prints reaches the output limit before the time limit.
bool is_among(const package::Verdicts& expected, Verdict verdict) {
    return expected.contains(coarsened(verdict)) ||
           (verdict == Verdict::output_limit_exceeded && expected.contains(Verdict::time_limit_exceeded));
}

package::Expectation spelled_out(package::Expectation rule) {
    if (rule.time_limit_use == package::TimeLimitUse::lower) {
        rule.permitted.erase(Verdict::time_limit_exceeded);
    } else if (rule.time_limit_use == package::TimeLimitUse::upper) {
        std::erase_if(rule.required, [](Verdict verdict) { return verdict != Verdict::time_limit_exceeded; });
    }
    return rule;
}

bool is_meant_to_time_out(const package::ExampleSubmission& solution) {
    const auto asks_for_it = [](const package::Verdicts& verdicts) {
        return verdicts.contains(Verdict::time_limit_exceeded) && !verdicts.contains(Verdict::accepted) &&
               !verdicts.contains(Verdict::wrong_answer);
    };
    return asks_for_it(solution.final_verdicts) ||
           std::ranges::any_of(solution.expectations, [&](const package::Expectation& rule) {
               return asks_for_it(spelled_out(rule).required);
           });
}

LabelEvidence::LabelEvidence(const package::ExampleSubmission& solution, const std::vector<TestCase>& tests)
    : final_verdicts_(solution.final_verdicts) {
    for (const package::Expectation& given : solution.expectations) {
        const package::Expectation rule = spelled_out(given);
        if (std::ranges::none_of(tests, [&](const TestCase& test) { return rule.covers(test); })) {
            continue;
        }
        must_fail_ = must_fail_ || !rule.required.contains(Verdict::accepted);
        // Also where any verdict will do, so that some test under each rule is run.
        lacking_verdict_.push_back(rule);
        if (!rule.message.empty()) {
            lacking_message_.push_back(rule);
        }
    }
}

void LabelEvidence::add(const TestCase& test, const Cell& cell) {
    if (cell.skipped) {
        return;
    }
    const bool failed = cell.verdict != Verdict::accepted;
    has_failed_ = has_failed_ || failed;
    has_final_verdict_ = has_final_verdict_ || (failed && is_among(final_verdicts_, cell.verdict));
    std::erase_if(lacking_verdict_, [&](const package::Expectation& rule) {
        return is_among(rule.required, cell.verdict) && rule.covers(test);
    });
    std::erase_if(lacking_message_, [&](const package::Expectation& rule) {
        return contains(cell.feedback, rule.message) && rule.covers(test);
    });
}

bool LabelEvidence::is_complete() const {
    return final_verdicts_.empty()
               ? must_fail_ && has_failed_ && lacking_verdict_.empty() && lacking_message_.empty()
               : has_final_verdict_;
}

}  // namespace judge::authoring
