#pragma once

#include "judge/cli/commands/commands.hpp"
#include "judge/cli/machine.hpp"
#include "judge/cli/testing/overrides.hpp"

namespace judge::cli {

struct GradeArguments {
    std::string problem;
    std::vector<std::string> sources;
    bool all = false;
    bool samples = false;
    bool explain = false;
    std::string language;
    std::vector<std::string> tests;
    std::vector<std::string> defines;
    Overrides overrides;
    bool shows_every_test = false;
};

ExitCode grade(const Invocation& invocation, const GradeArguments& arguments);
// The same on a problem that has been loaded.
ExitCode grade_on(const Invocation& invocation, StartingMachine starting, Problem problem,
                  const GradeArguments& arguments);

struct TestArguments {
    GradeArguments grading;  // its problem is the value of --tests
    bool watch = false;
};

ExitCode test_sources(const Invocation& invocation, const TestArguments& arguments);

}  // namespace judge::cli
