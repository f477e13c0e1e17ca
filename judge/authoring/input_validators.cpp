#include "judge/authoring/input_validators.hpp"

#include <fmt/ranges.h>

#include "judge/base/codecs/sha256.hpp"
#include "judge/base/parallel.hpp"
#include "judge/base/text/text.hpp"
#include "judge/grading/run/execution.hpp"
#include "judge/grading/run/package_program.hpp"
#include "judge/package/digest.hpp"

namespace judge::authoring {
namespace {

std::vector<std::string> arguments_for(const fs::path& validator, const TestCase& test) {
    std::vector<std::string> words;
    for (const auto& [name, arguments] : test.validator_arguments) {
        if (name.empty() || name == validator.stem() || name == validator.filename()) {
            words = arguments;
        }
    }
    words.insert(words.end(), test.arguments.begin(), test.arguments.end());
    return words;
}

}  // namespace

InputValidators::InputValidators(grading::JudgeContext& context, const Problem& problem)
    : context_(context), problem_(problem) {
    const std::vector<fs::path>& paths = problem.input_validators;
    validators_.resize(paths.size());
    parallel_for(paths.size(), context.runner.slots(), [&](std::size_t index) {
        const fs::path& path = paths[index];
        const auto read = [&] { return grading::read_tool(problem, path); };
        validators_[index] = {try_to_build(context, path, grading::limits_for_tools(), read), path};
    });
}

std::optional<Rejection> InputValidators::check(const TestCase& test) const {
    sandbox::RunLimits limits = grading::package_program_limits();
    limits.output = mebibytes(16);
    for (const Validator& validator : validators_) {
        if (!validator.executable) {
            continue;
        }
        TestCase given = test;
        given.arguments = arguments_for(validator.path, test);
        // Checktestdata would take an argument for the name of the input.
        given.arguments.resize(validator.source.language == "ctd" ? 0 : given.arguments.size());
        const sandbox::RunResult run =
            grading::execute(context_, *validator.executable, given, limits, false, context_.stop);
        const int valid =
            problem_.format == PackageFormat::polygon || validator.source.language == "ctd" ? 0 : 42;
        if (run.exit_code == valid && !run.exceeded) {
            continue;
        }
        std::string said(trimmed(read_up_to(run.output.get(), kibibytes(1)) + grading::last_errors(run)));
        if (said.empty() || run.exceeded) {
            said = "it " + grading::describe_failure(run, limits);
        }
        return Rejection{
            .reason = fmt::format("{}: {}{}", validator.path.filename().native(), excerpt(said, Bytes{300}),
                                  run.exit_code == 0 && valid != 0 ? " (valid is 42, not 0)" : ""),
            .hit_limit = run.exceeded.has_value()};
    }
    return std::nullopt;
}

bool InputValidators::any_runs() const {
    return std::ranges::any_of(validators_, [](const Validator& one) { return one.executable.has_value(); });
}

std::vector<Finding> InputValidators::build_failures() const {
    std::vector<Finding> build_failures;
    for (const Validator& validator : validators_) {
        if (validator.build_failure) {
            build_failures.push_back(*validator.build_failure);
        }
    }
    return build_failures;
}

bool InputValidators::has_one_named(const std::string& name) const {
    return std::ranges::any_of(validators_, [&](const Validator& one) {
        return name == one.path.stem() || name == one.path.filename();
    });
}

std::string InputValidators::digest(const TestCase& test) const {
    Digest digest;
    digest.add("validate").add(package::digest_of_input(problem_, test));
    digest.add(test.verbatim_input ? "verbatim" : "cleaned");
    for (const Validator& validator : validators_) {
        digest.add(validator.path.filename().native())
            .add(validator.executable ? validator.executable->digest : "")
            .add(fmt::format("{}", arguments_for(validator.path, test)));
    }
    return digest.hex();
}

}  // namespace judge::authoring
