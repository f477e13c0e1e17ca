#include "judge/grading/testdata/test_making.hpp"

#include <fcntl.h>

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <tuple>

#include "judge/base/diagnostic.hpp"
#include "judge/base/parallel.hpp"
#include "judge/base/text/text.hpp"
#include "judge/grading/check/interaction.hpp"
#include "judge/grading/run/communication.hpp"
#include "judge/grading/run/execution.hpp"
#include "judge/grading/run/package_program.hpp"
#include "judge/grading/testdata/rule_run.hpp"
#include "judge/sandbox/repeat.hpp"
#include "judge/toolchain/compile/tool_run.hpp"

namespace judge::grading {
namespace {

// The tests that one run of a generator makes; a test that has its input is a batch alone.
using TestBatch = std::vector<const TestCase*>;

std::vector<TestBatch> batches_of(std::span<const TestCase> tests) {
    std::vector<TestBatch> batches;
    std::map<std::tuple<fs::path, std::vector<std::string>, std::uint32_t, std::size_t>, std::size_t> by_call;
    for (const TestCase& test : tests) {
        if (test.is_complete()) {
            continue;
        }
        std::size_t index = batches.size();
        if (const auto& call = test.generator; call && (call->seed || !call->output_file.empty())) {
            index = by_call
                        .try_emplace({call->source, call->arguments, call->seed.value_or(0), call->attempts},
                                     index)
                        .first->second;
        }
        batches.resize(std::max(batches.size(), index + 1));
        batches[index].push_back(&test);
    }
    return batches;
}

[[noreturn]] void blame_maker(const fs::path& source, const std::string& file, const std::string& failure) {
    throw JudgeError(
        {.code = "package-program-failed",
         .message = std::string(trimmed(fmt::format("making {}, this program {}", file, failure))),
         .hint = "Mend it, or tell the problem's author.",
         .file = source});
}

void require_made(const sandbox::RunResult& run, const fs::path& source, const std::string& file) {
    if (!run.succeeded()) {
        blame_maker(source, file,
                    fmt::format("{}. {}", describe_failure(run, package_program_limits()), last_errors(run)));
    }
}

// Polygon lets a generator pad the number with zeros.
Descriptor open_generated(const fs::path& folder, const std::string& name) {
    const Descriptor place = open_file(folder, O_PATH | O_DIRECTORY);
    for (const char* padding : {"", "0", "00"}) {
        if (Descriptor file = open_left_file(place, padding + name)) {
            return file;
        }
    }
    return {};
}

// Their validators need only the input, and their solutions cannot run without those.
bool has_empty_answers(const Problem& problem) {
    if (problem.manager) {
        return false;
    }
    const bool follows_rules = problem.generation && !problem.generation->rules_file.empty();
    return problem.interactive ? problem.interactor.empty() || problem.interactor_has_last_word()
                               : follows_rules && problem.most_passes > 1;
}

fs::path solution_for(const Problem& problem, const TestCase& test) {
    if (has_empty_answers(problem)) {
        return {};
    }
    return test.answered_by.empty() && problem.generation ? problem.generation->reference : test.answered_by;
}

class TestMaker {
public:
    TestMaker(JudgeContext& context, const Problem& problem, fs::path directory)
        : context_(context), problem_(problem), directory_(std::move(directory)) {}

    void build(const std::map<fs::path, Program>& makers) {
        std::mutex mutex;
        parallel_for(makers.size(), context_.runner.slots(), [&](std::size_t index) {
            const auto& [source, program] = *std::next(makers.begin(), static_cast<std::ptrdiff_t>(index));
            toolchain::Executable executable = build_or_blame(context_, program, source);
            const std::scoped_lock lock(mutex);
            built_.emplace(source, std::move(executable));
        });
    }

    void make_inputs(const TestBatch& batch) const {
        const TestCase& first = *batch.front();
        if (!first.generator) {
            return;
        }
        const GeneratorCall& call = *first.generator;
        if (call.seed) {
            follow_rule(call, batch);
            return;
        }
        if (!call.output_file.empty()) {
            collect_written_inputs(call, batch);
            return;
        }
        const sandbox::RunResult run = run_generator(call, first.name);
        require_made(run, call.source, first.name + ".in");
        keep_framed(run.output, first.name + ".in");
        if (call.answers_on_stderr && first.answer.empty()) {
            keep(run.errors, first.name + ".ans");
        }
    }

    // A test that is included in several groups is answered once.
    void make_answers(const TestBatch& batch) const {
        const TestCase* previous = nullptr;
        for (const TestCase* test : batch) {
            const fs::path file = directory_ / (test->name + ".ans");
            if (!test->answer.empty() || fs::exists(file)) {
                continue;
            }
            if (previous != nullptr && test->generator && test->generator->seed &&
                previous->answered_by == test->answered_by && previous->arguments == test->arguments &&
                previous->files == test->files) {
                link_file(directory_ / (previous->name + ".ans"), file);
            } else {
                make_answer(*test, solution_for(problem_, *test));
            }
            previous = test;
        }
    }

private:
    void follow_rule(const GeneratorCall& call, const TestBatch& batch) const {
        const std::string first = batch.front()->name + ".in";
        const RuleOutput made = run_rule(context_, built_.at(call.source), call, *batch.front());
        if (!made.failure.empty()) {
            blame_maker(call.source, first, made.failure);
        }
        keep(made.input, first);
        for (const TestCase* test : batch) {
            if (test != batch.front()) {
                link_file(directory_ / first, directory_ / (test->name + ".in"));
            }
            if (made.answer && test->answer.empty()) {
                keep(made.answer, test->name + ".ans");
            }
        }
    }

    void make_answer(const TestCase& test, const fs::path& reference) const {
        TestCase unanswered = completed_in(directory_, test);
        unanswered.answer.clear();
        if (problem_.manager) {
            make_managed_answer(unanswered, reference, *problem_.manager);
            return;
        }
        if (has_empty_answers(problem_)) {
            keep(memory_file(), test.name + ".ans");
            return;
        }
        if (reference.empty()) {
            blame_maker(test.generator ? test.generator->source : test.input, test.name + ".ans",
                        "wrote no testcase.ans, and no rule names a solution");
        }
        if (!problem_.interactor.empty()) {
            Problem patient = problem_;
            patient.limits.time = package_program_limits().cpu_time;
            keep(make_interactive_answer(run_of(patient, reference), built_.at(problem_.interactor),
                                         unanswered),
                 test.name + ".ans");
            return;
        }
        const SolutionRun run = execute_solution(run_of(problem_, reference), unanswered);
        require_made(run, reference, test.name + ".ans");
        if (run.lacks_output_file) {
            blame_maker(reference, test.name + ".ans", "wrote no file " + problem_.output_file);
        }
        keep(run.output, test.name + ".ans");
    }

    RunContext run_of(const Problem& problem, const fs::path& solution) const {
        return {.judge = context_,
                .problem = problem,
                .program = built_.at(solution),
                .limits = package_program_limits(),
                .stop = context_.stop};
    }

    void keep(const Descriptor& content, const std::string& file) const {
        seek_to_start(content.get());
        copy_rest(content.get(), create_file(directory_ / file, read_only_mode).get());
    }

    void keep_framed(const Descriptor& content, const std::string& file) const {
        const Descriptor whole = create_file(directory_ / file, read_only_mode);
        write_all(whole.get(), problem_.generation ? problem_.generation->input_header : "");
        seek_to_start(content.get());
        copy_rest(content.get(), whole.get());
        write_all(whole.get(), problem_.generation ? problem_.generation->input_footer : "");
    }

    // It is what the manager prints.
    void make_managed_answer(const TestCase& test, const fs::path& reference, const Manager& manager) const {
        const Interaction made = communicate(run_of(problem_, reference), built_.at(manager.source), test);
        if (made.interactor_decides) {
            blame_maker(manager.source, test.name + ".ans", "failed: " + made.check.message);
        }
        require_made(made.run, reference, test.name + ".ans");
        keep(made.run.output, test.name + ".ans");
    }

    sandbox::RunResult run_generator(const GeneratorCall& call, const std::string& test_name) const {
        TestCase given{.name = test_name, .arguments = call.arguments};
        std::optional<TemporaryDirectory> copies;
        if (!call.read_files.empty()) {
            given.files = copies.emplace(context_.cache.scratch(), "files-").path();
        }
        for (const fs::path& file : call.read_files) {
            make_directories((given.files / file).parent_path());
            fs::copy_file(problem_.directory / file, given.files / file, fs::copy_options::skip_existing);
        }
        return execute(context_, built_.at(call.source), given, package_program_limits(),
                       problem_.allow_file_writing, context_.stop);
    }

    void collect_written_inputs(const GeneratorCall& call, const TestBatch& batch) const {
        const toolchain::Executable& generator = built_.at(call.source);
        sandbox::RunRequest request = generator.request(package_program_limits());
        request.writable = true;
        request.command.insert(request.command.end(), call.arguments.begin(), call.arguments.end());
        std::optional<TemporaryDirectory> folder;
        const sandbox::RunResult run = sandbox::repeat_if_killed([&] {
            request.directory = folder
                                    .emplace(toolchain::writable_directory(
                                        context_.runner, context_.cache.scratch(), generator.runtime))
                                    .path();
            link_program(generator, request.directory);
            return context_.runner.run(request, context_.stop);
        });
        require_made(run, call.source, batch.front()->name + ".in");
        for (const TestCase* test : batch) {
            const std::string name = test->generator.value_or(call).output_file;
            const Descriptor file = open_generated(request.directory, name);
            if (!file) {
                blame_maker(call.source, test->name + ".in", fmt::format("wrote no file \"{}\"", name));
            }
            keep(file, test->name + ".in");
        }
    }

    JudgeContext& context_;
    const Problem& problem_;
    fs::path directory_;
    std::map<fs::path, toolchain::Executable> built_;
};

}  // namespace

TestCase completed_in(const fs::path& directory, TestCase test) {
    test.input = test.input.empty() ? directory / (test.name + ".in") : test.input;
    test.answer = test.answer.empty() ? directory / (test.name + ".ans") : test.answer;
    return test;
}

std::map<fs::path, Program> read_makers(const Problem& problem, std::span<const TestCase> tests) {
    std::map<fs::path, Program> programs;
    for (const TestCase& test : tests) {
        if (test.generator && !programs.contains(test.generator->source)) {
            programs[test.generator->source] = read_tool(problem, test.generator->source);
        }
        if (test.answer.empty() && !problem.interactor.empty() && !has_empty_answers(problem) &&
            !programs.contains(problem.interactor)) {
            programs[problem.interactor] = read_tool(problem, problem.interactor);
        }
        if (test.answer.empty() && problem.manager && !programs.contains(problem.manager->source)) {
            programs[problem.manager->source] = read_tool(problem, problem.manager->source);
        }
        const fs::path reference = solution_for(problem, test);
        if (test.answer.empty() && !reference.empty() && !programs.contains(reference)) {
            const auto listed = std::ranges::find(problem.solutions, reference, &ListedSolution::path);
            programs[reference] =
                read_solution(problem, reference, listed == problem.solutions.end() ? "" : listed->language);
        }
    }
    return programs;
}

void make_tests(JudgeContext& context, const Problem& problem, std::span<const TestCase> tests,
                const fs::path& directory) {
    if (!problem.generation) {
        return;
    }
    TestMaker maker(context, problem, directory);
    maker.build(read_makers(problem, tests));
    const std::vector<TestBatch> batches = batches_of(tests);
    std::atomic<std::size_t> done = 0;
    parallel_for(batches.size(), context.runner.slots(), [&](std::size_t index) {
        maker.make_inputs(batches[index]);
        maker.make_answers(batches[index]);
        context.progress.show("Generating tests", ++done, batches.size());
    });
}

}  // namespace judge::grading
