#include "judge/grading/testdata/rule_run.hpp"

#include <fcntl.h>

#include <fmt/format.h>

#include "judge/base/text/text.hpp"
#include "judge/grading/run/execution.hpp"
#include "judge/grading/run/package_program.hpp"
#include "judge/sandbox/repeat.hpp"

namespace judge::grading {
namespace {

// These come too late to be used, and without them a verdict would be wrong or a secret shown.
std::string unusable_file_in(const Descriptor& folder, const TestCase& test) {
    const StandIns& known = test.stand_ins;
    const bool hides_input = !known.shown_input.empty() || !known.input_download.empty();
    const bool hides_answer = !known.shown_answer.empty() || !known.answer_download.empty();
    for (const auto& [name, is_known] : {std::pair{"testcase.in.statement", hides_input},
                                         {"testcase.in.download", hides_input},
                                         {"testcase.ans.statement", hides_answer},
                                         {"testcase.ans.download", hides_answer},
                                         {"testcase.out", hides_answer}}) {
        if (test.is_sample() && !is_known && open_left_file(folder, name)) {
            return name;
        }
    }
    const Descriptor settings = open_left_file(folder, "testcase.yaml");
    const std::string text = settings ? read_up_to(settings.get(), mebibytes(1)) : "";
    const bool has_arguments = !test.arguments.empty() || !test.checker_arguments.empty();
    return contains(replace_all(text, "input_validator_args", ""), "args") && !has_arguments ? "testcase.yaml"
                                                                                             : "";
}

RuleOutput output_of(sandbox::RunResult run, const Descriptor& folder, const TestCase& test) {
    if (!run.succeeded()) {
        return {.failure =
                    fmt::format("{}. {}", describe_failure(run, package_program_limits()), last_errors(run))};
    }
    if (const std::string name = unusable_file_in(folder, test); !name.empty()) {
        return {.failure =
                    fmt::format("wrote {}, which must be given in the rule or in data/ instead", name)};
    }
    Descriptor input = open_left_file(folder, "testcase.in");
    if (!input && size_of(run.output.get()) == Bytes{}) {
        return {.failure = "printed nothing, and wrote no testcase.in"};
    }
    return {.input = input ? std::move(input) : std::move(run.output),
            .answer = open_left_file(folder, "testcase.ans")};
}

}  // namespace

RuleOutput run_rule(JudgeContext& context, const toolchain::Executable& generator, const GeneratorCall& call,
                    const TestCase& test) {
    for (std::size_t attempt = 0;; ++attempt) {
        const std::string seed = std::to_string((call.seed.value_or(0) + attempt) % (1U << 31U));
        TestCase invocation{.name = test.name};
        for (const std::string& word : call.arguments) {
            invocation.arguments.push_back(replace_all(word, "{seed}", seed));
        }
        // A place wants room for all that its program may write, which a small disk does not have.
        sandbox::RunLimits expected = package_program_limits();
        expected.output = mebibytes(16);
        std::optional<ProgramPlace> place;
        fs::path directory;
        sandbox::RunResult run = sandbox::repeat_if_killed([&] {
            ProgramPlace& fresh = place.emplace(context, generator, invocation, expected, true);
            fresh.request.limits.output = package_program_limits().output;
            directory = fresh.request.directory;
            return context.runner.run(fresh.request, context.stop);
        });
        const bool hit_limit = run.exceeded.has_value();
        RuleOutput output = output_of(std::move(run), open_file(directory, O_PATH | O_DIRECTORY), test);
        if (output.failure.empty() || hit_limit || attempt + 1 >= call.attempts) {
            return output;
        }
    }
}

}  // namespace judge::grading
