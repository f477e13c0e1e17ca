#include <algorithm>
#include <set>

#include "judge/base/text/text.hpp"
#include "judge/similarity/similarity.hpp"

namespace judge::similarity {
namespace {

// An output such as "0" or "NO" is what any mistake may print, so it is unusual only if nobody else has it.
constexpr std::size_t shortest_telling_output = 4;
constexpr std::size_t most_shown_outputs = 3;

bool has_printed(const Submission& submission, const WrongOutput& wrong) {
    return std::ranges::any_of(submission.wrong_outputs, [&](const WrongOutput& it) {
        return it.test == wrong.test && trimmed(it.output) == trimmed(wrong.output);
    });
}

template <typename Counts>
std::size_t count_authors(const std::vector<Submission>& submissions, const std::string& problem,
                          Counts counts) {
    std::set<std::string_view> named;
    std::size_t unnamed = 0;
    for (const Submission& submission : submissions) {
        if (submission.problem != problem || !counts(submission)) {
            continue;
        }
        if (submission.author.empty()) {
            ++unnamed;
        } else {
            named.insert(submission.author);
        }
    }
    return named.size() + unnamed;
}

}  // namespace

std::vector<SharedWrongOutput> shared_wrong_outputs(const std::vector<Submission>& submissions,
                                                    const Pair& pair) {
    const Submission& one = submissions.at(pair.a);
    const std::size_t all = count_authors(submissions, one.problem, [](const Submission&) { return true; });
    const std::size_t few = std::min(all / 2, std::max<std::size_t>(3, all / 20));
    std::vector<SharedWrongOutput> shared;
    for (const WrongOutput& wrong : one.wrong_outputs) {
        if (shared.size() == most_shown_outputs) {
            break;
        }
        if (trimmed(wrong.output).empty() || !has_printed(submissions.at(pair.b), wrong)) {
            continue;
        }
        const std::size_t authors = count_authors(
            submissions, one.problem, [&](const Submission& it) { return has_printed(it, wrong); });
        const bool is_telling = trimmed(wrong.output).size() >= shortest_telling_output;
        if (authors <= 2 || (is_telling && authors <= few)) {
            shared.push_back({.test = wrong.test, .output = wrong.output, .authors = authors});
        }
    }
    std::ranges::stable_sort(shared, {}, &SharedWrongOutput::authors);
    return shared;
}

}  // namespace judge::similarity
