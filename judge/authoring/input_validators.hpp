#pragma once

#include "judge/authoring/programs.hpp"

namespace judge::authoring {

struct Rejection {
    std::string reason;      // "validate.cpp: line 1, column 3: …"
    bool hit_limit = false;  // it hit a limit, so it has said nothing about the input
};

// A package's input validators, built.
class InputValidators {
public:
    InputValidators(grading::JudgeContext& context, const Problem& problem);

    // Nothing if all that could be built accept the input. Thread-safe.
    std::optional<Rejection> check(const TestCase& test) const;

    bool any_runs() const;
    // Whether there are validators and all of them run, so that acceptance means something.
    bool can_vouch() const { return any_runs() && build_failures().empty(); }
    std::vector<Finding> build_failures() const;
    bool has_one_named(const std::string& name) const;
    // Of all that `check` depends on.
    std::string digest(const TestCase& test) const;
    fs::path folder() const { return problem_.directory / "input_validators"; }

private:
    struct Validator : Built {
        fs::path path;
    };

    grading::JudgeContext& context_;
    const Problem& problem_;
    std::vector<Validator> validators_;
};

}  // namespace judge::authoring
