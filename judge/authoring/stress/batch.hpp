#pragma once

#include "judge/authoring/matrix/run_cache.hpp"
#include "judge/authoring/problem_context.hpp"

namespace judge::authoring {

struct BatchResult {
    std::uint64_t cases = 0;
    std::string input_digest{};
    std::vector<Seconds> cpu_times{};  // one a compared solution; none if the batch was reused
    std::optional<Finding> fault{};
    std::optional<std::string> disagreeing_input{};
};

// Makes batches of a domain, and compares solutions on them. Thread-safe.
class BatchRunner {
public:
    // All of `compared` are built.
    BatchRunner(const ProblemContext& tools, const Domain& domain, const toolchain::Executable& generator,
                std::vector<const Solution*> compared);

    // `batch` counts from 0.
    BatchResult run(std::size_t batch, RunCache& run_cache) const;
    // Shrinks the input, and runs the other accepted solutions on it to find a majority.
    Finding explain_disagreement(std::size_t batch, std::string input,
                                 const std::vector<Solution>& all) const;

private:
    GeneratorCall call_for(std::size_t batch) const;
    TestCase test_with(const MemoryFile& input) const;
    bool agree_on(const TestCase& test, std::vector<Seconds>& cpu_times) const;

    const ProblemContext& tools_;
    const Domain& domain_;
    const toolchain::Executable& generator_;
    std::vector<const Solution*> compared_;
    TestCase settings_;
    std::string digest_;
};

}  // namespace judge::authoring
