#include "judge/classroom/bugs/input_search.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "judge/authoring/shrink/counterexample.hpp"
#include "judge/base/codecs/sha256.hpp"
#include "judge/base/parallel.hpp"
#include "judge/base/text/encoding.hpp"
#include "judge/grading/run/package_program.hpp"
#include "judge/grading/test_run.hpp"

namespace judge::classroom {
namespace {

// Larger ones would cost every program more than its quickest test does.
constexpr Bytes largest_random_case = kibibytes(16);

std::vector<GeneratorCall> stress_calls_of(const Problem& problem) {
    return problem.generation ? problem.generation->stress : std::vector<GeneratorCall>();
}

bool can_be_kept(const authoring::RandomCase& the_case) {
    return is_utf8(the_case.input) && is_utf8(the_case.answer);
}

}  // namespace

InputSearch::InputSearch(MarkingContext& marking) : marking_(marking) {
    const Problem& problem = marking.problem;
    std::vector<fs::path> tools = problem.input_validators;
    Digest digest;
    digest.add(marking.problem_key);
    for (const GeneratorCall& call : stress_calls_of(problem)) {
        digest.add(fmt::format("{}", call.arguments));
        tools.push_back(call.source);
    }
    tools.push_back(problem.generation ? problem.generation->reference : fs::path());
    for (const fs::path& tool : tools) {
        digest.add(fs::is_regular_file(tool) ? sha256_of_file(tool) : "");
    }
    key_ = digest.hex();
}

const authoring::CaseMaker* InputSearch::maker() {
    std::call_once(prepared_, [&] {
        const Problem& problem = marking_.problem;
        if (problem.format == PackageFormat::loose || problem.interactive || problem.most_passes > 1 ||
            std::ranges::any_of(problem.tests, [](const TestCase& test) { return !test.files.empty(); })) {
            return;
        }
        try {
            tools_ = std::make_unique<authoring::ProblemContext>(marking_.judge, problem);
            tools_->checker.build();
            if (auto made = authoring::answerer_for(problem, *tools_, stress_calls_of(problem))) {
                maker_ = std::make_unique<authoring::CaseMaker>(std::move(*made));
            }
        } catch (const DiagnosedError& error) {
            obstacle_ = cause_and_remedy(error);
        }
    });
    return maker_.get();
}

NewCases InputSearch::random_cases(std::size_t count, Seconds time) {
    const std::string key = sha256(fmt::format("{} random cases of {}", count, key_));
    if (std::optional<NewCases> remembered = marking_.store.find<NewCases>(key)) {
        return std::move(*remembered);
    }
    if (count == 0 || stress_calls_of(marking_.problem).empty() || maker() == nullptr) {
        return {};
    }
    const authoring::Stopwatch stopwatch;
    NewCases drawn(count);
    try {
        parallel_for(count, marking_.jobs(), [&](std::size_t index) {
            if (stopwatch.elapsed() > time) {
                return;
            }
            authoring::RandomCase one = maker_->draw(maker_->seed_at(1, index));
            if (one.input.size() <= largest_random_case.count) {
                maker_->require_valid(one);
                maker_->add_answer(one);
                drawn[index] =
                    can_be_kept(one) ? NewCase{.input = one.input, .answer = one.answer} : NewCase{};
            }
        });
    } catch (const authoring::SearchError& error) {
        obstacle_ = cause_and_remedy(error);
        return {};
    }
    NewCases distinct;
    for (NewCase& one : drawn) {
        if (!one.input.empty() && std::ranges::count(distinct, one.input, &NewCase::input) == 0) {
            distinct.push_back(std::move(one));
        }
    }
    marking_.store.keep(key, distinct);
    return distinct;
}

std::optional<toolchain::Executable> InputSearch::executable_of(const Program& program) {
    const Problem& problem = marking_.problem;
    return marking_.judge.compiler.build(grading::with_included_files(problem, program), problem.limits)
        .executable;
}

std::optional<NewCase> InputSearch::shrunk(const MarkedStudent& marked, const NewCase& start,
                                           std::span<const Run> runs, Seconds budget, Seconds time) {
    // By all that the program does, since two mistakes may look alike on `start`. Not by its text, since a
    // late student may come to lead the group.
    Digest digest;
    digest.add(key_).add(start.input).add(fmt::format("{}", budget.count()));
    for (const Run& run : runs) {
        digest.add(fmt::format("{} {}", static_cast<int>(run.behaviour.symptom), run.behaviour.detail));
    }
    const std::string key = digest.hex();
    std::optional<NewCases> found = marking_.store.find<NewCases>(key);
    if (!found) {
        if (!marked.student.program || maker() == nullptr || !tools_->validators.can_vouch()) {
            return std::nullopt;
        }
        found.emplace();
        try {
            const auto program = time > Seconds{} ? executable_of(*marked.student.program) : std::nullopt;
            const auto failure = program ? authoring::try_case(*tools_, *maker_, *program,
                                                               {.input = start.input, .answer = start.answer})
                                         : std::nullopt;
            if (program && failure) {
                const authoring::RandomCase smallest =
                    authoring::shrunk(*tools_, *maker_, *program, *failure, time).the_case;
                if (can_be_kept(smallest) && smallest.input != start.input) {
                    found->push_back({.input = smallest.input, .answer = smallest.answer});
                }
            }
        } catch (const authoring::SearchError&) {
            // The test has rules of its own, and stays the example.
            found->clear();
        }
        marking_.store.keep(key, *found);
    }
    return found->empty() ? std::nullopt : std::optional(found->front());
}

Run InputSearch::run_once(const toolchain::Executable& program, const NewCase& the_case,
                          Circumstances circumstances) {
    const authoring::MemoryFile input(the_case.input);
    const authoring::MemoryFile answer(the_case.answer);
    TestCase test = tools_->new_test();
    test.input = input.path();
    test.answer = answer.path();
    const Problem& problem = marking_.problem;
    return run_of(grading::judge_run_once(marking_.judge, problem, tools_->checker, program, test,
                                          grading::run_limits_for(problem.limits))
                      .result,
                  circumstances);
}

std::vector<Run> InputSearch::runs_of(const MarkedStudent& marked, std::span<const NewCase> cases) {
    std::vector<Run> runs(cases.size());
    if (!marked.student.program || !marked.judgement || cases.empty()) {
        return runs;
    }
    const Circumstances circumstances{.has_own_checker = !marking_.problem.output_validators.empty(),
                                      .passes_some_test = marked.judgement->tests_passed() > 0};
    const std::string key = sha256("runs of " + marking_.key_of(*marked.student.program));
    RunsByInput known = marking_.store.find<RunsByInput>(key).value_or(RunsByInput{});
    std::optional<toolchain::Executable> program;
    for (std::size_t index = 0; index < cases.size(); ++index) {
        const std::string digest = Digest().add(cases[index].input).add(cases[index].answer).hex();
        if (!known.contains(digest)) {
            if (!program && maker() != nullptr) {
                program = executable_of(*marked.student.program);
            }
            if (!program) {
                break;
            }
            known[digest] = run_once(*program, cases[index], circumstances);
        }
        runs[index] = known.at(digest);
        if (runs[index].verdict == Verdict::time_limit_exceeded) {
            break;
        }
    }
    if (program) {
        marking_.store.keep(key, known);
    }
    return runs;
}

}  // namespace judge::classroom
