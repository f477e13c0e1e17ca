#include "judge/authoring/input_validators.hpp"

#include <fcntl.h>

#include <fmt/ranges.h>

#include "judge/base/codecs/sha256.hpp"
#include "judge/base/parallel.hpp"
#include "judge/base/text/text.hpp"
#include "judge/grading/run/execution.hpp"
#include "judge/grading/run/package_program.hpp"
#include "judge/package/digest.hpp"
#include "judge/package/testlib.hpp"
#include "judge/sandbox/repeat.hpp"
#include "judge/toolchain/cache/file_facts.hpp"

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

sandbox::RunLimits input_validator_limits() {
    sandbox::RunLimits limits = grading::package_program_limits();
    limits.output = mebibytes(16);
    return limits;
}

// The first of its runs that fails, or else a success.
sandbox::RunResult run_validator_calls(grading::JudgeContext& context, const fs::path& source,
                                       const toolchain::Executable& program, const TestCase& test) {
    sandbox::RunResult result;
    result.exit_code = 0;
    const Descriptor input = grading::open_test_input(test);
    for (const ValidatorCall& call : test.validator_calls.value_or(std::vector<ValidatorCall>())) {
        if (call.source == source && result.succeeded()) {
            grading::ProgramPlace place(context, program, {.name = test.name, .arguments = call.arguments},
                                        input_validator_limits(), false);
            std::ranges::copy(call.environment, std::back_inserter(place.request.runtime.environment));
            place.request.input = input.get();
            result =
                sandbox::repeat_if_killed([&] { return context.runner.run(place.request, context.stop); });
        }
    }
    return result;
}

}  // namespace

InputValidators::InputValidators(grading::JudgeContext& context, const Problem& problem)
    : context_(context), problem_(problem) {
    const std::vector<fs::path>& paths = problem.input_validators;
    validators_.resize(paths.size());
    parallel_for(paths.size(), context.runner.slots(), [&](std::size_t index) {
        const fs::path& path = paths[index];
        const auto read = [&] { return grading::read_tool(problem, path); };
        Built built = try_to_build(context, path, grading::limits_for_tools(), read);
        const int valid = problem.format == PackageFormat::polygon || problem.is_olympiad_task() ||
                                  built.source.language == "ctd"
                              ? 0
                              : 42;
        // testlib ends with 0, and packages for the ICPC often add a `return 42`.
        const bool uses_testlib = package::uses_testlib(built.source.files);
        validators_[index] = {std::move(built), path, uses_testlib ? std::vector{0, 42} : std::vector{valid}};
    });
}

void InputValidators::add_given(const fs::path& path, Built built) {
    validators_.push_back({std::move(built), path, {0, 42}, true});
}

std::optional<std::string> InputValidators::calibrate_given(const TestCase& valid) {
    const auto given = std::ranges::find_if(validators_, &Validator::is_given);
    if (given == validators_.end()) {
        return std::nullopt;
    }
    if (const std::optional<int> code = run(*given, valid).exit_code;
        code && std::ranges::count(given->valid_codes, *code) > 0) {
        given->valid_codes = {*code};
    }
    for (const auto& [what, text] : {std::pair{"an empty input", ""}, {"nonsense", "?! \x01 ~\n\n-x 1e\n"}}) {
        const Descriptor file = memory_file(text);
        TestCase test = valid;
        test.input = fmt::format("/proc/self/fd/{}", file.get());
        if (!check_with(*given, test)) {
            given->passes_nonsense = true;
            return what;
        }
    }
    return std::nullopt;
}

sandbox::RunResult InputValidators::run(const Validator& validator, const TestCase& test) const {
    if (test.validator_calls && !validator.is_given && validator.executable) {
        return run_validator_calls(context_, validator.path, *validator.executable, test);
    }
    TestCase given = test;
    // Checktestdata would take an argument for the name of the input.
    given.arguments = validator.source.language == "ctd" || validator.is_given
                          ? std::vector<std::string>()
                          : arguments_for(validator.path, test);
    // NOLINTNEXTLINE(bugprone-unchecked-optional-access): only built ones get here
    return grading::execute(context_, validator.executable.value(), given, input_validator_limits(), false,
                            context_.stop);
}

std::optional<Rejection> InputValidators::check_with(const Validator& validator, const TestCase& test) const {
    const sandbox::RunResult result = run(validator, test);
    if (!result.exceeded && std::ranges::count(validator.valid_codes, result.exit_code.value_or(-1)) > 0) {
        return std::nullopt;
    }
    std::string said(trimmed(read_up_to(result.output.get(), kibibytes(1)) + grading::last_errors(result)));
    if (said.empty() || result.exceeded) {
        said = "it " + grading::describe_failure(result, input_validator_limits());
    }
    return Rejection{
        .reason = fmt::format(
            "{}: {}{}", validator.path.filename().native(), excerpt(said, Bytes{300}),
            result.exit_code == 0 && validator.valid_codes.front() != 0 ? " (valid is 42, not 0)" : ""),
        .hit_limit = result.exceeded.has_value()};
}

std::optional<Rejection> InputValidators::check(const TestCase& test) const {
    for (const Validator& validator : validators_) {
        if (!validator.executable) {
            continue;
        }
        if (std::optional<Rejection> rejection = check_with(validator, test)) {
            return rejection;
        }
    }
    return std::nullopt;
}

const Program* InputValidators::source_of(std::size_t index) const {
    return validators_.at(index).executable ? &validators_.at(index).source : nullptr;
}

std::optional<std::string> InputValidators::ask_for_report(std::size_t index, const TestCase& test,
                                                           const ReportRequest& request) const {
    const Validator& validator = validators_.at(index);
    if (!validator.executable) {
        return std::nullopt;
    }
    TestCase given = test;
    given.arguments = arguments_for(validator.path, test);
    given.arguments.insert(given.arguments.end(), request.arguments.begin(), request.arguments.end());
    grading::ProgramPlace place(context_, *validator.executable, given, input_validator_limits(), true);
    std::ranges::copy(request.environment, std::back_inserter(place.request.runtime.environment));
    const Descriptor input = grading::open_test_input(test);
    place.request.input = input.get();
    const sandbox::RunResult result = context_.runner.run(place.request, context_.stop);
    const Descriptor report =
        grading::open_left_file(open_file(place.request.directory, O_PATH | O_DIRECTORY), request.file);
    if (result.exceeded || std::ranges::count(validator.valid_codes, result.exit_code.value_or(-1)) == 0 ||
        !report) {
        return std::nullopt;
    }
    return read_up_to(report.get(), kibibytes(256));
}

bool InputValidators::can_vouch() const {
    return build_failures().empty() && std::ranges::any_of(validators_, [](const Validator& one) {
               return one.executable && !one.passes_nonsense;
           });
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
    digest.add("validate")
        .add(package::digest_of_input(problem_, test, toolchain::RememberingHasher{context_.cache}));
    digest.add(test.verbatim_input ? "verbatim" : "cleaned");
    for (const ValidatorCall& call : test.validator_calls.value_or(std::vector<ValidatorCall>())) {
        digest.add(
            fmt::format("{} {} {}", call.source.filename().native(), call.arguments, call.environment));
    }
    for (const Validator& validator : validators_) {
        digest.add(validator.path.filename().native())
            .add(validator.executable ? validator.executable->digest : "")
            .add(fmt::format("{}", arguments_for(validator.path, test)));
    }
    return digest.hex();
}

}  // namespace judge::authoring
