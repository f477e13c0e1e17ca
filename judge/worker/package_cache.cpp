#include "judge/worker/package_cache.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/audit/audit.hpp"
#include "judge/authoring/matrix/time_limit.hpp"
#include "judge/base/codecs/sha256.hpp"
#include "judge/package/archive/archive.hpp"
#include "judge/package/archive/file_bundle.hpp"

namespace judge::worker {

fs::path PackageCache::fetched(const std::string& hash, const TemporaryDirectory& download) const {
    fs::path archive = download.path() / "archive.zip";
    server_.fetch(hash, archive, context_.stop);
    if (sha256_of_file(archive) != hash) {
        throw JudgeError({.code = "hash-mismatch",
                          .message = fmt::format("the server's file {} does not have that hash", hash),
                          .hint = "Check the server's disk, and any proxy in between."});
    }
    return archive;
}

Problem PackageCache::problem(const queue::PackageRef& package) {
    const auto unpack = [&](const fs::path& directory) {
        const TemporaryDirectory download(context_.cache.scratch(), "fetch-");
        package::unpack_archive(fetched(package.hash, download), directory, {}, context_.stop);
        return true;
    };
    const auto entry = std::make_shared<toolchain::Cache::Entry>(
        // NOLINTNEXTLINE(bugprone-unchecked-optional-access): `unpack` stores or throws
        *context_.cache.find_or_make("archive", package.hash, unpack, context_.stop));
    Problem problem = package::read_unpacked(package.problem_id + ".zip", entry->path);
    problem.unpacked = entry;
    if (package.time_limit) {
        problem.timing.has_steps = problem.timing.has_steps && problem.limits.time == *package.time_limit;
        problem.limits.time = *package.time_limit;
        problem.timing.limit_is_stated = true;
    }
    return problem;
}

std::shared_ptr<PackageCache::CachedGrader> PackageCache::cached_grader(const queue::PackageRef& package,
                                                                        grading::Selection selection) {
    constexpr std::size_t most_graders = 64;
    const std::scoped_lock lock(mutex_);
    std::shared_ptr<CachedGrader>& place = graders_[{.problem_id = package.problem_id,
                                                     .hash = package.hash,
                                                     .time_limit = package.time_limit,
                                                     .selection = selection}];
    std::shared_ptr<CachedGrader> found = place = place ? place : std::make_shared<CachedGrader>();
    found->last_use = ++uses_;
    if (graders_.size() > most_graders) {
        graders_.erase(
            std::ranges::min_element(graders_, {}, [](const auto& it) { return it.second->last_use; }));
    }
    return found;
}

std::shared_ptr<const grading::Grader> PackageCache::grader(const queue::PackageRef& package,
                                                            grading::Selection selection) {
    const std::shared_ptr<CachedGrader> place = cached_grader(package, selection);
    const std::scoped_lock lock(place->mutex);
    if (!place->grader) {
        const grading::GradeOptions options{.selection = selection,
                                            .go_on_after_failure = selection == grading::Selection::samples,
                                            .detail = grading::Detail::differences};
        place->grader = std::make_shared<grading::Grader>(
            context_, audit::lookup_tables, authoring::with_time_limit(context_, problem(package)), options);
    }
    return place->grader;
}

void PackageCache::forget(const queue::PackageRef& package) {
    const std::scoped_lock lock(mutex_);
    std::erase_if(graders_, [&](const auto& it) {
        return it.first.problem_id == package.problem_id && it.first.hash == package.hash;
    });
}

void PackageCache::forget_all() {
    const std::scoped_lock lock(mutex_);
    graders_.clear();
}

package::Files PackageCache::files(const queue::SourceRef& source) {
    return package::unzipped(content(source.hash), mebibytes(256));
}

std::string PackageCache::content(const std::string& hash) {
    context_.cache.keep_room();
    const TemporaryDirectory download(context_.cache.scratch(), "fetch-");
    return read_file(fetched(hash, download), mebibytes(256));
}

std::string PackageCache::upload(std::string_view file_content) const {
    std::string hash = sha256(file_content);
    server_.upload(hash, file_content, context_.stop);
    return hash;
}

}  // namespace judge::worker
