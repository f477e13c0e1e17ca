#include "judge/worker/similar_sources.hpp"

#include <algorithm>

#include "judge/base/diagnostic.hpp"
#include "judge/model/disclosure.hpp"
#include "judge/similarity/similarity.hpp"
#include "judge/toolchain/language.hpp"

namespace judge::worker {
namespace {

// These keep the report within one message of the broker.
constexpr std::size_t most_reported_pairs = 250;
constexpr std::size_t most_reported_matches = 60;

class StopCheck final : public Progress {
public:
    explicit StopCheck(std::stop_token stop) : stop_(std::move(stop)) {}

    void check() const {
        if (stop_.stop_requested()) {
            throw Cancelled();
        }
    }
    void show(std::string_view /*activity*/, std::size_t /*done*/, std::size_t /*total*/) override {
        check();
    }

private:
    std::stop_token stop_;
};

std::vector<similarity::Submission> attached_sources(const Problem& problem) {
    std::vector<similarity::Submission> sources;
    for (const auto& [name, file] : attachments_of(problem)) {
        const toolchain::Language* language = toolchain::language_of(name);
        if (language != nullptr && fs::file_size(file) <= similarity::largest_submission.count) {
            sources.push_back({.name = name,
                               .files = similarity::plain_files({{name, read_file(file)}}),
                               .syntax = &language->syntax});
        }
    }
    return sources;
}

// No compiler is needed, and a language that this worker has never heard of is still compared.
const Syntax* syntax_named(const std::string& id) {
    const auto language = std::ranges::find(toolchain::languages(), id, &toolchain::Language::id);
    return language == toolchain::languages().end() ? nullptr : &language->syntax;
}

}  // namespace

queue::SimilarityReport find_similar(PackageCache& packages, const queue::FindSimilar& job,
                                     const std::stop_token& stop) {
    StopCheck progress(stop);
    std::vector<similarity::Submission> submissions;
    for (const queue::ComparedSource& it : job.sources) {
        progress.check();
        submissions.push_back({.name = std::to_string(it.submission),
                               .files = similarity::plain_files(packages.files(it.source)),
                               .syntax = syntax_named(it.source.language),
                               .problem = std::to_string(it.problem),
                               .author = std::to_string(it.author),
                               .is_background = it.problem != 0});
    }
    similarity::Comparison found =
        similarity::compare(submissions, {.base = attached_sources(packages.problem(job.package)),
                                          .marked_pairs = most_reported_pairs,
                                          .progress = &progress});
    std::vector<std::size_t> cluster_of(submissions.size());
    for (std::size_t cluster = 0; cluster < found.clusters.size(); ++cluster) {
        for (const std::size_t member : found.clusters[cluster].members) {
            cluster_of[member] = cluster;
        }
    }
    queue::SimilarityReport report{.found = found.pairs.size()};
    for (const similarity::Skipped& skipped : found.skipped) {
        report.skipped += submissions[skipped.submission].is_background ? 0U : 1U;
    }
    for (std::size_t place = 0; place < found.matches.size(); ++place) {
        const similarity::Pair& pair = found.pairs[place];
        std::vector<SourceMatch>& matches = found.matches[place];
        matches.resize(std::min(matches.size(), most_reported_matches));
        report.pairs.push_back({.a = job.sources[pair.a].submission,
                                .b = job.sources[pair.b].submission,
                                .score = pair.score,
                                .cluster = cluster_of[pair.a],
                                .matches = std::move(matches)});
    }
    return report;
}

}  // namespace judge::worker
