#pragma once

#include "judge/authoring/problem_context.hpp"

namespace judge::authoring {

// The seed of a search's case. The first is the search's own, so any case can be made to come first.
std::uint32_t case_seed(std::uint32_t search_seed, std::size_t index);

struct RandomCase {
    std::uint32_t seed = 0;
    std::string origin{};  // the generator's command
    std::string input{};
    std::string answer{};
};

// A generator, the reference or the checker failed, so nothing can be said of the solution.
class SearchError : public JudgeError {
public:
    SearchError(Diagnostic diagnostic, RandomCase the_case, std::string the_errors = {})
        : JudgeError(std::move(diagnostic)),
          failed_case(std::move(the_case)),
          errors(std::move(the_errors)) {}

    RandomCase failed_case;
    std::string errors;  // the end of the failed program's stderr
};

// A generator from the command line, which gets the seed as its only argument.
struct GivenGenerator {
    fs::path path;
    toolchain::Executable executable;
};

// Makes inputs with the plan's stress generators or a given one, and their answers with a reference.
// Thread-safe.
class CaseMaker {
public:
    // Throws InputError if the plan has no such generators, and JudgeError if one does not compile.
    CaseMaker(const ProblemContext& tools, toolchain::Executable reference, fs::path reference_path);
    // With other generators; with none, it cannot draw.
    CaseMaker(const ProblemContext& tools, toolchain::Executable reference, fs::path reference_path,
              std::vector<GeneratorCall> calls);

    // `reference_role` names the reference in messages.
    CaseMaker(const ProblemContext& tools, toolchain::Executable reference, fs::path reference_path,
              std::string reference_role, GivenGenerator generator);

    // A given generator's seeds count up, as in a shell loop, since it may take the seed for a size.
    std::uint32_t seed_at(std::uint32_t search_seed, std::size_t index) const;

    // These throw SearchError.
    RandomCase draw(std::uint32_t seed) const;
    void add_answer(RandomCase& drawn) const;
    void require_valid(const RandomCase& drawn) const;

    const fs::path& reference_path() const { return reference_path_; }
    const std::string& reference_role() const { return reference_role_; }

private:
    GeneratorCall call_for(std::uint32_t seed) const;

    const ProblemContext& tools_;
    std::vector<GeneratorCall> calls_;
    std::map<fs::path, toolchain::Executable> generators_;
    toolchain::Executable reference_;
    fs::path reference_path_;
    std::string reference_role_ = "the reference";
    fs::path given_generator_;  // empty with the plan's
    TestCase settings_;
};

// With the solution that writes the answers, or else the first accepted one that builds here.
std::optional<CaseMaker> answerer_for(const Problem& problem, const ProblemContext& tools,
                                      const std::vector<GeneratorCall>& calls = {});

// Throws InputError unless the plan has stress generators.
const Generation& require_stress_plan(const Problem& problem);

}  // namespace judge::authoring
