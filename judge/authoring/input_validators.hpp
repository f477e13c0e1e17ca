#pragma once

#include "judge/authoring/programs.hpp"

namespace judge::authoring {

struct Rejection {
    std::string reason;      // "validate.cpp: line 1, column 3: …"
    bool hit_limit = false;  // it hit a limit, so it has said nothing about the input
};

// How to make a validator write a report on its input.
struct ReportRequest {
    std::string file;  // where it writes that, in its own directory
    std::vector<std::string> arguments{};
    std::vector<std::string> environment{};
};

// A problem's input validators, built.
class InputValidators {
public:
    InputValidators(grading::JudgeContext& context, const Problem& problem);

    // One from the command line, for which both 0 and 42 mean valid.
    void add_given(const fs::path& path, Built built);
    // Prepares the given one for inputs that no generator made. From now on only the exit code that it has
    // for `valid` counts. If it also passes nonsense, it cannot vouch, and this says what it passed.
    std::optional<std::string> calibrate_given(const TestCase& valid);

    // Nothing if all that could be built accept the input. Thread-safe.
    std::optional<Rejection> check(const TestCase& test) const;

    // The validators are counted as in Problem::input_validators. Null if that one was not built.
    const Program* source_of(std::size_t index) const;
    // A run of its own, which has no say in `check`. Nothing unless the validator accepts the input and
    // writes the file. Thread-safe.
    std::optional<std::string> ask_for_report(std::size_t index, const TestCase& test,
                                              const ReportRequest& request) const;

    bool any_runs() const;
    // Whether there are validators and all of them run, so that acceptance means something.
    bool can_vouch() const;
    std::vector<Finding> build_failures() const;
    bool has_one_named(const std::string& name) const;
    // Of all that `check` depends on.
    std::string digest(const TestCase& test) const;
    fs::path folder() const { return problem_.directory / "input_validators"; }

private:
    struct Validator : Built {
        fs::path path;
        std::vector<int> valid_codes{};
        bool is_given = false;
        bool passes_nonsense = false;
    };

    sandbox::RunResult run(const Validator& validator, const TestCase& test) const;
    std::optional<Rejection> check_with(const Validator& validator, const TestCase& test) const;

    grading::JudgeContext& context_;
    const Problem& problem_;
    std::vector<Validator> validators_;
};

}  // namespace judge::authoring
