#include "judge/authoring/stress/search.hpp"

#include <spdlog/spdlog.h>

#include <atomic>
#include <mutex>
#include <unordered_map>
#include <unordered_set>
#include <variant>

#include "judge/base/parallel.hpp"
#include "judge/base/text/text.hpp"

namespace judge::authoring {
namespace {

using Failure = std::variant<Counterexample, SearchError>;

// Generators of small inputs repeat themselves. Thread-safe.
class PassedInputs {
public:
    // A solution that reads uninitialised memory may pass once by luck.
    static constexpr std::size_t enough_passes = 3;

    struct Known {
        std::string answer;
        std::size_t passes = 0;
    };

    Known find(const std::string& input) {
        const std::scoped_lock lock(mutex_);
        const auto found = known_.find(input);
        return found == known_.end() ? Known{} : found->second;
    }

    void add(const RandomCase& passed) {
        constexpr std::size_t most_inputs = 20'000;
        const std::scoped_lock lock(mutex_);
        if (Bytes{passed.input.size() + passed.answer.size()} <= kibibytes(1) &&
            (known_.size() < most_inputs || known_.contains(passed.input))) {
            ++known_.try_emplace(passed.input, Known{.answer = passed.answer}).first->second.passes;
        }
    }

private:
    std::mutex mutex_;
    std::unordered_map<std::string, Known> known_;
};

struct BlockResult {
    std::optional<std::pair<std::size_t, Failure>> failure{};
    std::vector<std::size_t> input_hashes{};
};

// The earliest failure among the cases from `first` to before `end`. Each program runs on all of them before
// the next does, since a sandbox starts the same program again sooner than another.
BlockResult try_block(const ProblemContext& tools, const CaseMaker& maker,
                      const toolchain::Executable& program, std::uint32_t seed, std::size_t first,
                      std::size_t end, PassedInputs& passed) {
    BlockResult result;
    auto& failure = result.failure;
    std::vector<RandomCase> cases(end - first);
    const auto for_each_case = [&](const auto& step) {
        for (std::size_t index = first; index < (failure ? failure->first : end); ++index) {
            try {
                step(index, cases[index - first]);
            } catch (const SearchError& error) {
                failure.emplace(index, error);
            }
        }
    };
    for_each_case([&](std::size_t index, RandomCase& drawn) {
        drawn = maker.draw(maker.seed_at(seed, index));
        result.input_hashes.push_back(std::hash<std::string>()(drawn.input));
        if (index < cases_always_validated) {
            maker.require_valid(drawn);
        }
    });
    for_each_case([&](std::size_t, RandomCase& drawn) {
        if (PassedInputs::Known known = passed.find(drawn.input); known.passes > 0) {
            drawn.answer = std::move(known.answer);
        } else {
            maker.add_answer(drawn);
        }
    });
    for_each_case([&](std::size_t index, const RandomCase& drawn) {
        if (passed.find(drawn.input).passes >= PassedInputs::enough_passes) {
            return;
        }
        if (std::optional<Counterexample> found = try_case(tools, maker, program, drawn)) {
            failure.emplace(index, std::move(*found));
        } else {
            passed.add(drawn);
        }
    });
    return result;
}

}  // namespace

// A block that was started is finished, and the earliest failure counts.
SearchResult search_for_failure(const ProblemContext& tools, const CaseMaker& maker,
                                const toolchain::Executable& program, const SearchBudget& budget) {
    constexpr Seconds time_for_a_block{0.05};
    const Stopwatch watch;
    std::mutex mutex;
    std::map<std::size_t, Failure> failures;
    std::unordered_set<std::size_t> input_hashes;
    PassedInputs passed;
    std::atomic<std::size_t> next = 0;
    std::atomic<bool> ended = false;
    const std::size_t most = budget.most_cases.value_or(SIZE_MAX);
    parallel_for(tools.jobs(), tools.jobs(), [&](std::size_t) {
        while (!ended && next < most && (next == 0 || watch.elapsed() < budget.time)) {
            const std::size_t done_by_each = next / tools.jobs();
            const std::size_t size =
                1 + static_cast<std::size_t>(static_cast<double>(done_by_each) *
                                             (time_for_a_block / (watch.elapsed() + time_for_a_block)));
            const std::size_t first = std::min(most, next.fetch_add(size));
            try {
                BlockResult block = try_block(tools, maker, program, budget.seed, first,
                                              std::min(most, first + size), passed);
                const std::scoped_lock lock(mutex);
                input_hashes.insert(block.input_hashes.begin(), block.input_hashes.end());
                if (block.failure) {
                    failures.insert(std::move(*block.failure));
                    ended = true;
                }
            } catch (...) {
                ended = true;
                throw;
            }
            tools.context.progress.show(
                "Trying random inputs",
                static_cast<std::size_t>(std::min(1.0, watch.elapsed() / budget.time) * 100), 100);
        }
    });
    SearchResult result{.tried = std::min(next.load(), most),
                        .distinct = input_hashes.size(),
                        .search_time = watch.elapsed()};
    if (failures.empty()) {
        return result;
    }
    auto& [index, failure] = *failures.begin();
    result.tried = index + 1;
    if (auto* found = std::get_if<Counterexample>(&failure)) {
        result.found = std::move(*found);
    } else {
        result.broken = std::get<SearchError>(failure);
    }
    return result;
}

std::size_t search_for_shorter(const ProblemContext& tools, const CaseMaker& maker,
                               const toolchain::Executable& program, const SearchBudget& budget,
                               std::size_t tried, Counterexample& found) {
    constexpr std::size_t most_further_cases = 500;
    const Seconds time = std::min(budget.time, Seconds(3));
    const std::size_t count = std::min(most_further_cases, budget.most_cases.value_or(SIZE_MAX) - tried);
    const Verdict verdict = found.result.verdict;
    const Bytes original_size = found.original_size;
    const Stopwatch watch;
    std::mutex mutex;
    // Of equally short inputs the earliest wins, whichever job ends first.
    std::pair best{found.the_case.input.size(), tried - 1};
    std::atomic<std::size_t> drawn_count = 0;
    const auto try_index = [&](std::size_t index) {
        RandomCase drawn = maker.draw(maker.seed_at(budget.seed, index));
        const std::pair rank{drawn.input.size(), index};
        if (const std::scoped_lock lock(mutex); rank >= best) {
            return;
        }
        maker.add_answer(drawn);
        std::optional<Counterexample> shorter = try_case(tools, maker, program, drawn);
        const std::scoped_lock lock(mutex);
        if (shorter && shorter->result.verdict == verdict && rank < best) {
            best = rank;
            found = std::move(*shorter);
        }
    };
    parallel_for(count, tools.jobs(), [&](std::size_t offset) {
        if (watch.elapsed() >= time) {
            return;
        }
        tools.context.progress.show("Looking for a shorter input", ++drawn_count, count);
        try {
            try_index(tried + offset);
        } catch (const SearchError& error) {
            // That takes nothing from the failure which has been found.
            spdlog::debug("passing over a seed: {}", printable_line(error.what()));
        }
    });
    found.original_size = original_size;
    return drawn_count;
}

}  // namespace judge::authoring
