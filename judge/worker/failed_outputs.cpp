#include "judge/worker/failed_outputs.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>

#include "judge/base/codecs/sha256.hpp"
#include "judge/base/text/encoding.hpp"

namespace judge::worker {

void FailedOutputs::add(const TestResult& result, int output) {
    constexpr Bytes largest_kept = mebibytes(16);
    if (result.verdict == Verdict::accepted || size_of(output) > largest_kept) {
        return;
    }
    const auto test = std::ranges::find(problem_.tests, result.name, &TestCase::name);
    // A copy, since the file's pages may be charged to the sandbox that runs the next test.
    std::string content = read_range(output, {}, size_of(output));
    const std::scoped_lock lock(mutex_);
    outputs_[static_cast<std::size_t>(test - problem_.tests.begin()) + 1] = std::move(content);
    if (outputs_.size() > most_tests_in_full) {
        outputs_.erase(std::prev(outputs_.end()));
    }
}

void FailedOutputs::upload(PackageCache& packages, JudgingReport& report) try {
    const std::scoped_lock lock(mutex_);
    for (const TestResult& test : report.graded.tests) {
        const auto ordinal = report.ordinals.find(test.name);
        if (ordinal != report.ordinals.end() && outputs_.contains(ordinal->second)) {
            const std::string& output = outputs_.at(ordinal->second);
            const bool is_in_report = test.excerpts && test.excerpts->output == output && is_utf8(output);
            const std::string hash = is_in_report ? sha256(output) : packages.upload(output);
            report.output_hashes[test.name] = hash;
        }
    }
} catch (const std::exception& error) {
    spdlog::warn("the output of a failed test is not kept: {}", error.what());
}

}  // namespace judge::worker
