#pragma once

#include <string>

#include "judge/model/grade_report.hpp"

namespace judge::classroom {

// How a run went. Those from extra_text on are kinds of output that one mistake causes in different programs,
// though not letter for letter.
enum class Symptom {
    not_run,
    passed,
    crash,
    too_slow,
    too_much_memory,
    too_much_output,
    wrong_output,
    no_output,
    extra_text,  // the answer, among prompts or debugging output
    letter_case,
    white_space,
    order,
    overflow,
    precision,
    wild_value,  // far beyond the answer: an uninitialised variable, or a stand-in for infinity
    refused,     // one of many possible outputs, which the package's checker refused
};

// What two programs with the same mistake have in common on one input.
struct Behaviour {
    Symptom symptom = Symptom::not_run;
    std::string detail{};  // a digest that tells runs with one symptom apart; may be empty

    bool is_failure() const { return symptom != Symptom::not_run && symptom != Symptom::passed; }
    friend auto operator<=>(const Behaviour&, const Behaviour&) = default;
};

struct Circumstances {
    bool has_own_checker = false;
    // Which tests a program fails says much about its mistake, unless it fails them all.
    bool passes_some_test = false;
};

Behaviour behaviour_of(const TestResult& result, Circumstances circumstances);

}  // namespace judge::classroom
