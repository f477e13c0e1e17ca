#include "judge/web/packages.hpp"

#include <cmath>

#include "judge/base/sha256.hpp"
#include "judge/base/text.hpp"
#include "judge/package/archive.hpp"
#include "judge/package/reader.hpp"
#include "judge/package/snapshot.hpp"

namespace judge::web {
namespace {

std::optional<double> max_score_of(const TestGroup& group) {
    if (std::isfinite(group.max_score)) {
        return group.max_score;
    }
    for (const TestGroup& member : group.groups) {
        if (member.name == "secret" && std::isfinite(member.max_score)) {
            return member.max_score;
        }
    }
    return std::nullopt;
}

contest::PackageFacts facts_of(const Problem& problem, const std::string& hash) {
    if (problem.lower_score_is_better) {
        throw InputError({.code = "broken-package",
                          .message = "in this problem a lower score is better, which standings cannot add up",
                          .hint = "Have its grader give more points for better solutions.",
                          .file = problem.manifest()});
    }
    const bool is_scoring = problem.scoring && !problem.has_no_score;
    const Limits& limits = problem.limits;
    return {.hash = hash,
            .name = problem.name,
            .time_limit = problem.timing.limit_is_stated || problem.submit_answer
                              ? std::optional(std::chrono::round<contest::Millis>(limits.time))
                              : std::nullopt,
            .memory_limit = limits.memory,
            .output_limit = limits.output,
            .code_limit = limits.code,
            .tests = std::ssize(problem.tests),
            .scoring = is_scoring,
            .max_score = is_scoring ? max_score_of(*problem.scoring) : std::nullopt,
            .submit_answer = problem.submit_answer,
            .languages = problem.languages};
}

}  // namespace

Packages::Packages(contest::Store& store)
    : store_(store),
      unpacked_(store.directory() / "unpacked"),
      scratch_(store.directory() / "judge-scratch") {
    fs::remove_all(scratch_);
    for (const fs::path& folder : {unpacked_, scratch_}) {
        fs::create_directories(folder);
        fs::permissions(folder, fs::perms::owner_all);
    }
}

void Packages::unpack(const fs::path& archive, const std::string& hash) const {
    if (!fs::exists(unpacked_ / hash)) {
        const TemporaryDirectory work(scratch_, "unpack-");
        fs::create_directory(work.path() / hash);
        package::unpack_archive(archive, work.path() / hash);
        std::error_code another_was_first;
        fs::rename(work.path() / hash, unpacked_ / hash, another_was_first);
    }
}

std::shared_ptr<const Problem> Packages::get(const std::string& problem_id, const std::string& hash) {
    return problems_.get(problem_id, hash, Memo::Age::exact, [&] {
        unpack(store_.package_file(hash), hash);
        return package::read_unpacked(problem_id + ".zip", unpacked_ / hash);
    });
}

contest::PackageFacts Packages::keep(const std::string& problem_id, const fs::path& archive,
                                     const std::string& shown_as) {
    const std::string hash = sha256_of_file(archive);
    try {
        unpack(archive, hash);
        contest::PackageFacts facts =
            facts_of(package::read_unpacked(problem_id + ".zip", unpacked_ / hash), hash);
        store_.keep_package(archive);
        return facts;
    } catch (const InputError& error) {
        Diagnostic cause = error.diagnostic();
        cause.file = replace_all(cause.file, archive.native(), shown_as);
        if (fs::exists(unpacked_ / hash) && !fs::exists(store_.package_file(hash))) {
            cause.file = replace_all(cause.file, package::unpacked_root(unpacked_ / hash).native(), shown_as);
            fs::remove_all(unpacked_ / hash);
        }
        throw InputError(cause);
    }
}

contest::PackageFacts Packages::add_archive(const std::string& problem_id, std::string_view zip) {
    store_.require_room(Bytes{2 * zip.size()});
    const TemporaryDirectory work(scratch_, "upload-");
    write_file(work.path() / "package.zip", zip);
    return keep(problem_id, work.path() / "package.zip", problem_id + ".zip");
}

contest::PackageFacts Packages::add(const std::string& problem_id, const fs::path& directory_or_archive) {
    const TemporaryDirectory work(scratch_, "package-");
    const fs::path archive = work.path() / "package.zip";
    std::optional<package::Snapshot> snapshot;
    if (fs::is_directory(directory_or_archive)) {
        snapshot.emplace(package::read_package(directory_or_archive), work.path());
    }
    // So that a restart packs and copies nothing again.
    const fs::path note =
        unpacked_ / ((snapshot ? snapshot->fingerprint() : sha256_of_file(directory_or_archive)) + ".hash");
    if (const std::string hash = fs::exists(note) ? read_file(note) : "";
        fs::exists(store_.package_file(hash))) {
        return facts_of(*get(problem_id, hash), hash);
    }
    if (snapshot) {
        snapshot->write(archive);
    } else {
        fs::copy_file(directory_or_archive, archive);
    }
    contest::PackageFacts facts = keep(problem_id, archive, directory_or_archive);
    replace_file(note, facts.hash);
    return facts;
}

}  // namespace judge::web
