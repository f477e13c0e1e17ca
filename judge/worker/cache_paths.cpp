#include "judge/worker/cache_paths.hpp"

#include <cctype>

namespace judge::worker {
namespace {

// The end of the folder's name that starts at `place`.
std::size_t end_of_folder_name(const std::string& text, std::size_t place) {
    while (place < text.size() &&
           (std::isalnum(static_cast<unsigned char>(text[place])) != 0 || text[place] == '-')) {
        ++place;
    }
    return place;
}

// Beneath `folder`, the first `depth` names are the cache's own.
void remove_paths_beneath(std::string& text, const fs::path& folder, int depth) {
    const std::string prefix = (folder / "").native();
    for (std::size_t start = 0; (start = text.find(prefix, start)) != std::string::npos;) {
        std::size_t end = end_of_folder_name(text, start + prefix.size());
        for (int level = 1; level < depth && text[end] == '/'; ++level) {
            end = end_of_folder_name(text, end + 1);
        }
        const bool goes_on = text[end] == '/';
        text.replace(start, end - start + (goes_on ? 1 : 0), goes_on ? "" : ".");
    }
}

}  // namespace

void remove_cache_paths(queue::JobResult& result, const fs::path& cache_root) {
    const auto mend = [&](std::string& text) {
        remove_paths_beneath(text, cache_root / "entries", 1);
        remove_paths_beneath(text, cache_root / "scratch", 2);
    };
    const auto mend_report = [&]<typename Report>(Report& report) {
        if constexpr (std::is_same_v<Report, JudgingReport>) {
            mend(report.graded.message);
            for (TestResult& test : report.graded.tests) {
                mend(test.message);
            }
        } else if constexpr (std::is_same_v<Report, queue::PackageVerification>) {
            for (queue::PackageFinding& finding : report.findings) {
                mend(finding.message);
                mend(finding.hint);
            }
        }
    };
    // What the worker itself is at fault for is mended on its machine, so there the whole path helps.
    if (!result.handed_back) {
        mend(result.failure);
    }
    if (result.outcome) {
        std::visit([&](auto& done) { mend_report(done.report); }, *result.outcome);
    }
}

}  // namespace judge::worker
