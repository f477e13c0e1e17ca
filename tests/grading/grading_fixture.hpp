#pragma once

#include "judge/audit/audit.hpp"
#include "judge/grading/grader.hpp"
#include "judge/package/reader.hpp"
#include "tests/support/expectations.hpp"
#include "tests/support/puppet.hpp"
#include "tests/support/test_machine.hpp"

namespace judge::test {

inline GradeReport grade_on(TestMachine& machine, const std::string& package, std::string_view source,
                            grading::GradeOptions options = {.go_on_after_failure = true}) {
    return grading::Grader(machine.context, audit::lookup_tables, package::read_package(package),
                           std::move(options))
        .grade(program_of(source), 2);
}

inline GradeReport grade_on(const std::string& package, std::string_view source) {
    TestMachine machine;
    return grade_on(machine, package, source);
}

// "WA: AC WA AC": the submission's verdict, then each test's.
inline std::string verdicts_of(const GradeReport& report) {
    std::string text = std::string(code_of(report.verdict)) + ":";
    for (const TestResult& test : report.tests) {
        text.append(" ").append(code_of(test.verdict));
    }
    return text;
}

}  // namespace judge::test
