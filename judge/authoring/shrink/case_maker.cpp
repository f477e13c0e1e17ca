#include "judge/authoring/shrink/case_maker.hpp"

#include <fmt/format.h>

#include "judge/authoring/wording.hpp"
#include "judge/base/codecs/sha256.hpp"
#include "judge/base/text/text.hpp"
#include "judge/grading/run/package_program.hpp"

namespace judge::authoring {
namespace {

// 31 bits, which a generator can read into an int.
std::uint32_t hashed_seed(std::string_view text) {
    return static_cast<std::uint32_t>(std::stoul(sha256(text).substr(0, 8), nullptr, 16) >> 1U);
}

// Outputs this small are captured in memory, which the rate of a search depends on.
sandbox::RunLimits generation_limits(const Problem& problem) {
    const Seconds time = std::max(Seconds(10), 2 * problem.limits.time);
    return {.cpu_time = time,
            .wall_time = time + Seconds(1),
            .memory = std::max(mebibytes(2048), problem.limits.memory),
            .output = std::max(mebibytes(16), problem.limits.output)};
}

// The last line of a traceback or a failed assertion is the one that says what happened.
std::string failure_in_one_line(const ProgramOutput& failed) {
    return failed.errors.empty()
               ? failed.cause
               : failed.cause + ": " + excerpt(trimmed(lines_of(failed.errors).back()), Bytes{300});
}

}  // namespace

std::uint32_t case_seed(std::uint32_t search_seed, std::size_t index) {
    return index == 0 ? search_seed : hashed_seed(fmt::format("case {} of {}", index, search_seed));
}

const Generation& require_stress_plan(const Problem& problem) {
    if (!problem.generation || problem.generation->stress.empty()) {
        throw InputError({.code = "no-stress-generator",
                          .message = "the plan names no generator of random inputs",
                          .hint = "Give one with --generator, or add \"stress: ['GENERATOR {seed} ARGS']\" "
                                  "beside \"answers: accepted/FILE\"; "
                                  "`judge new` shows how.",
                          .file = plan_file(problem)});
    }
    return *problem.generation;
}

CaseMaker::CaseMaker(const ProblemContext& tools, toolchain::Executable reference, fs::path reference_path)
    : CaseMaker(tools, std::move(reference), std::move(reference_path),
                require_stress_plan(tools.problem).stress) {}

CaseMaker::CaseMaker(const ProblemContext& tools, toolchain::Executable reference, fs::path reference_path,
                     std::vector<GeneratorCall> calls)
    : tools_(tools),
      calls_(std::move(calls)),
      reference_(std::move(reference)),
      reference_path_(std::move(reference_path)),
      settings_(tools.new_test()) {
    for (const GeneratorCall& call : calls_) {
        if (!generators_.contains(call.source)) {
            generators_.emplace(
                call.source, grading::build_or_blame(
                                 tools.context, grading::read_tool(tools.problem, call.source), call.source));
        }
    }
}

CaseMaker::CaseMaker(const ProblemContext& tools, toolchain::Executable reference, fs::path reference_path,
                     std::string reference_role, GivenGenerator generator)
    : tools_(tools),
      reference_(std::move(reference)),
      reference_path_(std::move(reference_path)),
      reference_role_(std::move(reference_role)),
      given_generator_(std::move(generator.path)),
      settings_(tools.new_test()) {
    generators_.emplace(given_generator_, std::move(generator.executable));
}

std::uint32_t CaseMaker::seed_at(std::uint32_t search_seed, std::size_t index) const {
    return given_generator_.empty() ? case_seed(search_seed, index)
                                    : search_seed + static_cast<std::uint32_t>(index);
}

GeneratorCall CaseMaker::call_for(std::uint32_t seed) const {
    if (!given_generator_.empty()) {
        return {.source = given_generator_, .arguments = {std::to_string(seed)}};
    }
    // Hashed again, so that neighbouring seeds are unrelated even for a generator that calls srand().
    return filled_in(calls_[hashed_seed(fmt::format("generator {}", seed)) % calls_.size()],
                     {{"{seed}", std::to_string(hashed_seed(std::to_string(seed)))}});
}

RandomCase CaseMaker::draw(std::uint32_t seed) const {
    const GeneratorCall call = call_for(seed);
    ProgramOutput made = tools_.run(generators_.at(call.source), {.name = {}, .arguments = call.arguments},
                                    generation_limits(tools_.problem));
    RandomCase drawn{.seed = seed, .origin = command_of(call), .input = std::move(made.output)};
    if (!made.failure.empty()) {
        throw SearchError(
            {.code = "generator-failed",
             .message = fmt::format("the generator, run as {}, {}", drawn.origin, failure_in_one_line(made)),
             .hint = "Mend the generator; the input is what it had printed by then.",
             .file = call.source},
            drawn, replace_each(made.errors, generators_.at(call.source).own_names));
    }
    return drawn;
}

void CaseMaker::add_answer(RandomCase& drawn) const {
    const MemoryFile input(drawn.input);
    TestCase test = settings_;
    test.input = input.path();
    ProgramOutput answered = tools_.run_solution(reference_, test, generation_limits(tools_.problem));
    if (!answered.failure.empty()) {
        require_valid(drawn);
        throw SearchError(
            {.code = "reference-failed",
             .message = reference_role_ + " " + failure_in_one_line(answered),
             .hint = fmt::format("Mend {}, make the inputs smaller, or compare with another by --against.",
                                 reference_role_),
             .file = reference_path_},
            drawn, replace_each(answered.errors, reference_.own_names));
    }
    drawn.answer = std::move(answered.output);
}

void CaseMaker::require_valid(const RandomCase& drawn) const {
    const MemoryFile input(drawn.input);
    TestCase test = settings_;
    test.input = input.path();
    if (const std::optional<Rejection> rejection = tools_.validators.check(test)) {
        throw SearchError(
            {.code = "invalid-generated-input",
             .message =
                 fmt::format("{} made an input that is refused by {}", drawn.origin, rejection->reason),
             .hint = given_generator_.empty() ? "Mend the generator or its arguments under `stress`."
                                              : "Mend the generator, or the validator if the input is valid.",
             .file = given_generator_.empty() ? plan_file(tools_.problem) : given_generator_},
            drawn);
    }
}

std::optional<CaseMaker> answerer_for(const Problem& problem, const ProblemContext& tools,
                                      const std::vector<GeneratorCall>& calls) {
    std::vector<package::ExampleSubmission> accepted = package::read_submissions(problem).all;
    std::erase_if(accepted, [](const package::ExampleSubmission& one) { return !one.is_accepted(); });
    if (problem.generation && !problem.generation->reference.empty()) {
        accepted.insert(accepted.begin(), {.name = {}, .path = problem.generation->reference});
    }
    for (const package::ExampleSubmission& one : accepted) {
        Built built =
            try_to_build(tools.context, one.path, problem.limits, [&] { return read_example(problem, one); });
        if (built.executable) {
            return CaseMaker(tools, std::move(*built.executable), one.path, calls);
        }
    }
    return std::nullopt;
}

}  // namespace judge::authoring
