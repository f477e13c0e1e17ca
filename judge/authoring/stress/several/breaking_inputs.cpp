#include "judge/authoring/stress/several/breaking_inputs.hpp"

#include <algorithm>
#include <set>

#include "judge/authoring/shrink/shrinker.hpp"
#include "judge/authoring/stress/several/set_cover.hpp"
#include "judge/base/parallel.hpp"

namespace judge::authoring {
namespace {

// The cases of a round are judged side by side, by what was known before it.
constexpr std::size_t largest_round = 32;
// While a program is unbroken, this share of the budget goes to breaking it, and the rest to doing with fewer
// inputs.
constexpr double share_for_unbroken = 2.0 / 3;

Members programs_broken_by(const BreakingInput& input) {
    Members broken;
    for (const auto& [program, result] : input.failures) {
        broken.insert(program);
    }
    return broken;
}

std::vector<BreakingInput> fewest_of(std::vector<BreakingInput> inputs) {
    std::ranges::stable_sort(inputs, {},
                             [](const BreakingInput& input) { return input.the_case.input.size(); });
    std::vector<Members> sets(inputs.size());
    std::ranges::transform(inputs, sets.begin(), programs_broken_by);
    std::vector<BreakingInput> chosen;
    for (const std::size_t index : smallest_cover(sets)) {
        chosen.push_back(std::move(inputs[index]));
    }
    return chosen;
}

// The programs under test, and what judges them.
struct ProgramsUnderTest {
    const ProblemContext& tools;
    const CaseMaker& maker;
    std::span<const toolchain::Executable> programs;

    void try_program(std::size_t program, BreakingInput& input) const {
        if (std::optional<Counterexample> found = try_case(tools, maker, programs[program], input.the_case)) {
            input.failures.emplace(program, std::move(found->result));
        }
    }

    // Whether it is valid, and breaks the same programs in the same ways.
    bool breaks_as_much(BreakingInput& candidate, const BreakingInput& input) const {
        try {
            maker.require_valid(candidate.the_case);
            maker.add_answer(candidate.the_case);
            return std::ranges::all_of(input.failures, [&](const auto& failure) {
                try_program(failure.first, candidate);
                const auto again = candidate.failures.find(failure.first);
                return again != candidate.failures.end() && again->second.verdict == failure.second.verdict;
            });
        } catch (const SearchError&) {
            return false;
        }
    }

    void shrink_input(BreakingInput& input, Seconds time) const {
        const auto still_breaks = [&](const std::string& text) {
            tools.context.progress.show("Shrinking the inputs", 0, 0);
            BreakingInput candidate{
                .the_case = {.seed = input.the_case.seed, .origin = input.the_case.origin, .input = text},
                .original_size = input.original_size};
            const bool breaks = breaks_as_much(candidate, input);
            if (breaks) {
                input = std::move(candidate);
            }
            return breaks;
        };
        const bool finished = shrink(input.the_case.input, still_breaks, time).finished;
        input.shrinking = finished ? Shrinking::finished : Shrinking::out_of_time;
        for (std::size_t program = 0; program < programs.size(); ++program) {
            try {
                if (!input.failures.contains(program)) {
                    try_program(program, input);
                }
            } catch (const SearchError&) {
                continue;  // the checker failed on that program's output, which says nothing of the others
            }
        }
    }
};

class BreakingInputFinder : ProgramsUnderTest {
public:
    BreakingInputFinder(const ProgramsUnderTest& under_test, const SearchBudget& budget)
        : ProgramsUnderTest(under_test), budget_(budget) {}

    BreakingSearch search() {
        BreakingSearch result;
        const std::size_t most = budget_.most_cases.value_or(SIZE_MAX);
        try {
            while (tried_ < most && !is_out_of_time() && !one_breaks_all_) {
                try_round(std::min({largest_round, tried_ / 2 + 2, most - tried_}));
                tools.context.progress.show("Trying random inputs",
                                            static_cast<std::size_t>(100 * share_spent()), 100);
            }
        } catch (const SearchError& error) {
            result.broken = error;
        }
        result.tried = tried_;
        result.search_time = watch_.elapsed();
        for (auto& [broken, input] : shortest_) {
            result.inputs.push_back(std::move(input));
        }
        result.inputs = fewest_of(std::move(result.inputs));
        return result;
    }

private:
    bool is_out_of_time() const { return tried_ > 0 && watch_.elapsed() >= budget_.time; }

    double share_spent() const {
        const auto cases = static_cast<double>(budget_.most_cases.value_or(SIZE_MAX));
        return std::min(1.0, std::max(watch_.elapsed() / budget_.time, static_cast<double>(tried_) / cases));
    }

    // Those that have not been judged on every program yet.
    std::vector<BreakingInput> draw_new_inputs(std::size_t count) {
        std::vector<BreakingInput> drawn(count);
        parallel_for(count, tools.jobs(), [&](std::size_t index) {
            drawn[index].the_case = maker.draw(maker.seed_at(budget_.seed, tried_ + index));
            if (tried_ + index < cases_always_validated) {
                maker.require_valid(drawn[index].the_case);
            }
        });
        std::set<std::size_t> in_round;
        std::vector<BreakingInput> fresh;
        for (BreakingInput& input : drawn) {
            if (!judged_.contains(hash_of(input)) && in_round.insert(hash_of(input)).second) {
                input.original_size = {input.the_case.input.size()};
                fresh.push_back(std::move(input));
            }
        }
        return fresh;
    }

    // One program after the other, since a sandbox starts the same program again sooner than another.
    void judge_inputs(std::vector<BreakingInput>& inputs, bool on_broken) const {
        for (std::size_t program = 0; program < programs.size(); ++program) {
            if (broken_.contains(program) == on_broken) {
                parallel_for(inputs.size(), tools.jobs(), [&](std::size_t index) {
                    if (!is_out_of_time()) {
                        try_program(program, inputs[index]);
                    }
                });
            }
        }
    }

    void try_round(std::size_t count) {
        std::vector<BreakingInput> inputs = draw_new_inputs(count);
        parallel_for(inputs.size(), tools.jobs(),
                     [&](std::size_t index) { maker.add_answer(inputs[index].the_case); });
        judge_inputs(inputs, false);
        const bool seeks_unbroken = broken_.size() < programs.size() && share_spent() < share_for_unbroken;
        if (seeks_unbroken) {
            std::erase_if(inputs, [](const BreakingInput& input) { return input.failures.empty(); });
        }
        judge_inputs(inputs, true);
        tried_ += count;
        for (BreakingInput& input : inputs) {
            judged_.insert(hash_of(input));
            keep(std::move(input));
        }
    }

    void keep(BreakingInput input) {
        const Members broken = programs_broken_by(input);
        broken_.insert(broken.begin(), broken.end());
        one_breaks_all_ = one_breaks_all_ || broken.size() == programs.size();
        const auto known = shortest_.find(broken);
        if (!broken.empty() &&
            (known == shortest_.end() || input.original_size < known->second.original_size)) {
            shortest_.insert_or_assign(broken, std::move(input));
        }
    }

    static std::size_t hash_of(const BreakingInput& input) {
        return std::hash<std::string>()(input.the_case.input);
    }

    const SearchBudget& budget_;
    Stopwatch watch_;
    std::size_t tried_ = 0;
    std::set<std::size_t> judged_;
    Members broken_;
    std::map<Members, BreakingInput> shortest_;  // for each set of programs that some input breaks
    bool one_breaks_all_ = false;
};

}  // namespace

BreakingSearch search_for_breaking_inputs(const ProblemContext& tools, const CaseMaker& maker,
                                          std::span<const toolchain::Executable> programs,
                                          const SearchBudget& budget) {
    return BreakingInputFinder({.tools = tools, .maker = maker, .programs = programs}, budget).search();
}

std::vector<BreakingInput> shrunk_together(const ProblemContext& tools, const CaseMaker& maker,
                                           std::span<const toolchain::Executable> programs,
                                           std::vector<BreakingInput> inputs) {
    if (!tools.validators.can_vouch() || inputs.empty()) {
        return inputs;
    }
    const ProgramsUnderTest under_test{.tools = tools, .maker = maker, .programs = programs};
    const std::size_t turns = (inputs.size() + tools.jobs() - 1) / tools.jobs();
    parallel_for(inputs.size(), tools.jobs(), [&](std::size_t index) {
        under_test.shrink_input(inputs[index], shrinking_time / static_cast<double>(turns));
    });
    return fewest_of(std::move(inputs));
}

}  // namespace judge::authoring
