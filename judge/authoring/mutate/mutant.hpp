#pragma once

#include <mutex>

#include "judge/authoring/mutate/mutator.hpp"
#include "judge/authoring/shrink/counterexample.hpp"

namespace judge::authoring {

enum class MutantStatus {
    does_not_compile,
    killed,
    same_program,  // it compiles to the original's very bytes
    survived,      // no test and no random input tells it from the original
    wrong,         // the tests accept it, and it has a counterexample
};

struct Mutant {
    std::string solution;
    std::string file;         // within the solution; empty if that is one file
    std::string source_file;  // its name in the program that is built
    Change change;
    MutantStatus status = MutantStatus::does_not_compile;
    // For a wrong one.
    std::optional<Counterexample> counterexample{};
    fs::path cached_source{};
};

// "< changed to <="
std::string describe_change(const Change& change);

// Builds mutants, runs them on the tests, and stresses those that pass. Thread-safe.
class MutantJudge {
public:
    // `tests` come quickest first. Without a `maker` there are no `cases`.
    MutantJudge(const ProblemContext& tools, std::vector<const TestCase*> tests, const CaseMaker* maker,
                std::vector<RandomCase> cases)
        : tools_(tools), tests_(std::move(tests)), maker_(maker), cases_(std::move(cases)) {}

    // Throws SearchError.
    void decide(Mutant& mutant, const Built& original);

private:
    bool tests_reject(const toolchain::Executable& program);

    const ProblemContext& tools_;
    std::mutex mutex_;
    std::vector<const TestCase*> tests_;
    const CaseMaker* maker_;
    std::vector<RandomCase> cases_;
};

}  // namespace judge::authoring
