#include "judge/authoring/stress/batch.hpp"

#include <fmt/ranges.h>

#include "judge/authoring/shrink/shrinker.hpp"
#include "judge/authoring/stress/disagreement.hpp"
#include "judge/authoring/stress/saving.hpp"
#include "judge/authoring/wording.hpp"
#include "judge/base/codecs/sha256.hpp"
#include "judge/base/text/text.hpp"
#include "judge/grading/run/package_program.hpp"

namespace judge::authoring {
namespace {

// A generator says on stderr how many cases it printed, unless that is one.
std::uint64_t cases_announced(std::string_view errors) {
    const std::string last(errors.substr(errors.rfind('\n') + 1));
    const bool is_count =
        !last.empty() && last.size() < 16 && last.find_first_not_of("0123456789") == std::string::npos;
    return is_count ? std::stoull(last) : 1;
}

const toolchain::Executable& program_of(const Solution& solution) {
    // NOLINTNEXTLINE(bugprone-unchecked-optional-access): only built ones get here
    return solution.executable.value();
}

}  // namespace

BatchRunner::BatchRunner(const ProblemContext& tools, const Domain& domain,
                         const toolchain::Executable& generator, std::vector<const Solution*> compared)
    : tools_(tools),
      domain_(domain),
      generator_(generator),
      compared_(std::move(compared)),
      settings_(tools.new_test()) {
    settings_.validator_arguments = domain.validator_arguments.value_or(settings_.validator_arguments);
    Digest digest;
    digest.add(generator.digest).add(tools.validators.digest(settings_)).add(tools.checker.digest());
    digest.add(fmt::format("{} {}", settings_.checker_arguments, tools.problem.allow_file_writing));
    for (const Solution* solution : compared_) {
        digest.add(program_of(*solution).digest);
    }
    digest_ = digest.hex();
}

GeneratorCall BatchRunner::call_for(std::size_t batch) const {
    return filled_in(domain_.generator,
                     {{"{batch}", std::to_string(batch)}, {"{batches}", std::to_string(domain_.batches)}});
}

TestCase BatchRunner::test_with(const MemoryFile& input) const {
    TestCase test = settings_;
    test.input = input.path();
    return test;
}

// The first solution's output serves as the answer, also for itself.
bool BatchRunner::agree_on(const TestCase& test, std::vector<Seconds>& cpu_times) const {
    std::optional<std::string> answer;
    for (const Solution* solution : compared_) {
        const ProgramOutput printed =
            tools_.run(program_of(*solution), test, grading::package_program_limits());
        cpu_times.push_back(printed.cpu_time);
        if (!answer) {
            answer = printed.output;
        }
        if (!printed.failure.empty() || !tools_.check(test, *answer, printed.output).accepted()) {
            return false;
        }
    }
    return true;
}

BatchResult BatchRunner::run(std::size_t batch, RunCache& run_cache) const {
    const GeneratorCall call = call_for(batch);
    const std::string key = Digest().add(digest_).add(fmt::format("{}", call.arguments)).hex();
    if (const std::optional<RunCache::Record> known = run_cache.find(key)) {
        return {.cases = std::stoull(known->at(0)), .input_digest = known->at(1)};
    }
    ProgramOutput made =
        tools_.run(generator_, {.name = {}, .arguments = call.arguments}, grading::package_program_limits());
    const auto blame_generator = [&](const char* code, const std::string& what, const char* hint) {
        return BatchResult{.fault = Finding{.severity = Severity::error,
                                            .diagnostic = {.code = code,
                                                           .message = command_of(call) + " " + what,
                                                           .hint = hint,
                                                           .file = call.source},
                                            .input = excerpt(made.output, kibibytes(1))}};
    };
    if (!made.failure.empty()) {
        return blame_generator("generator-failed", made.failure, "Mend it; {batch} counts from 0.");
    }
    const MemoryFile input(made.output);
    const TestCase test = test_with(input);
    if (const std::optional<Rejection> rejection = tools_.validators.check(test)) {
        return blame_generator("invalid-generated-input",
                               "made an input that is refused by " + rejection->reason,
                               "Mend it, or give the validators input_validator_args under `exhaustive`.");
    }
    BatchResult result{.cases = cases_announced(made.errors), .input_digest = sha256(made.output)};
    if (agree_on(test, result.cpu_times)) {
        run_cache.keep(key, {std::to_string(result.cases), result.input_digest});
    } else {
        result.disagreeing_input = std::move(made.output);
    }
    return result;
}

Finding BatchRunner::explain_disagreement(std::size_t batch, std::string input,
                                          const std::vector<Solution>& all) const {
    const auto still_disagree = [&](const std::string& candidate) {
        const MemoryFile file(candidate);
        std::vector<Seconds> times;
        tools_.context.progress.show("Shrinking the disputed input", 0, 0);
        return !tools_.validators.check(test_with(file)) && !agree_on(test_with(file), times);
    };
    if (tools_.validators.can_vouch()) {
        input = shrink(input, still_disagree, shrinking_time).text;
    }
    const MemoryFile file(input);
    std::vector<ReferenceOutput> references;
    for (const Solution& solution : all) {
        const bool is_compared = std::ranges::count(compared_, &solution) > 0;
        if (!is_compared && !(solution.is_accepted() && solution.executable)) {
            continue;
        }
        sandbox::RunLimits limits = grading::package_program_limits();
        limits.cpu_time = is_compared ? limits.cpu_time : Seconds(10);
        ProgramOutput printed = tools_.run(program_of(solution), test_with(file), limits);
        // One that the plan leaves out may well be too slow for this input, and is then left out.
        if (is_compared || printed.failure.empty()) {
            references.push_back({.solutions = {solution.name},
                                  .output = std::move(printed.output),
                                  .failure = printed.failure});
        }
    }
    return {.severity = Severity::error,
            .diagnostic = {.code = "references-disagree",
                           .message = fmt::format(
                               "on an input from {}, {}", command_of(call_for(batch)),
                               describe_disagreement(tools_, test_with(file), std::move(references))),
                           .hint = "Work it out by hand, and make it a test. It is kept as " +
                                   shell_word(cache_input(tools_, input).native()),
                           .file = plan_file(tools_.problem)},
            .input = excerpt(input, kibibytes(1))};
}

}  // namespace judge::authoring
