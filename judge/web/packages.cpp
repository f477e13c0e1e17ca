#include "judge/web/packages.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <cmath>

#include "judge/base/codecs/sha256.hpp"
#include "judge/base/text/text.hpp"
#include "judge/package/archive/archive.hpp"
#include "judge/package/archive/archive_comparison.hpp"
#include "judge/package/archive/snapshot.hpp"
#include "judge/package/reader.hpp"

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
                              ? std::optional(std::chrono::round<Millis>(limits.time))
                              : std::nullopt,
            .memory_limit = limits.memory,
            .output_limit = limits.output,
            .code_limit = limits.code,
            .tests = std::ssize(problem.tests),
            .scoring = is_scoring,
            .max_score = is_scoring ? max_score_of(*problem.scoring) : std::nullopt,
            .submit_answer = problem.submit_answer,
            .languages = problem.languages,
            .forbids_lookup_tables = problem.lookup_table_rule.has_value()};
}

// In an unpacked package: what `inventory_of` gave when it was whole.
constexpr const char* inventory_record = "inventory";

std::string inventory_of(const fs::path& unpacked) {
    std::size_t count = 0;
    Bytes size;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(unpacked)) {
        if (entry.path() != unpacked / inventory_record) {
            ++count;
            size += Bytes{entry.is_regular_file() ? entry.file_size() : 0};
        }
    }
    return fmt::format("{} {}", count, size.count);
}

bool is_whole(const fs::path& unpacked) {
    try {
        return read_file(unpacked / inventory_record) == inventory_of(unpacked);
    } catch (const std::system_error&) {
        return false;
    }
}

}  // namespace

Packages::Packages(fs::path data_directory, InUse hashes_in_use)
    : directory_(std::move(data_directory)),
      hashes_in_use_(std::move(hashes_in_use)),
      unpacked_(directory_ / "unpacked"),
      scratch_(directory_ / contest::scratch_folder) {
    fs::remove_all(scratch_);
    work_folder("first-");
}

TemporaryDirectory Packages::work_folder(std::string_view prefix) const {
    for (const fs::path& folder : {unpacked_, scratch_}) {
        fs::create_directory(folder);
        fs::permissions(folder, fs::perms::owner_all);
    }
    return {scratch_, prefix};
}

void Packages::unpack(const fs::path& archive, const std::string& hash) {
    if (is_whole(unpacked_ / hash)) {
        return;
    }
    const TemporaryDirectory work = work_folder("unpack-");
    const fs::path draft = work.path() / hash;
    fs::create_directory(draft);
    package::unpack_archive(archive, draft);
    write_file(draft / inventory_record, inventory_of(draft));
    const std::scoped_lock lock(mutex_);
    // Another thread may have been first.
    if (!is_whole(unpacked_ / hash)) {
        fs::remove_all(unpacked_ / hash);
        fs::rename(draft, unpacked_ / hash);
    }
}

std::set<std::string> package_hashes_of(const contest::Contest& contest) {
    return contest.read({}, [](const contest::View& view) {
        std::set<std::string> hashes;
        for (const contest::ContestProblem& problem : view.state.problems.all()) {
            hashes.insert(problem.package.hash);
        }
        return hashes;
    });
}

void Packages::restore(const std::set<std::string>& hashes) {
    const std::shared_lock lock(removing_);
    for (const std::string& hash : hashes) {
        if (fs::exists(archive_of(hash))) {
            unpack(archive_of(hash), hash);
        }
    }
}

void Packages::remove_unused() {
    const std::unique_lock lock(removing_, std::try_to_lock);
    if (!lock) {
        return;
    }
    const std::set<std::string> in_use = hashes_in_use_();
    try {
        for (const fs::path& path : sorted_entries(unpacked_)) {
            if (path.stem().native().size() == 64 && !in_use.contains(path.filename()) &&
                !notes_.contains(path)) {
                fs::remove_all(path);
            }
        }
    } catch (const std::system_error& error) {
        spdlog::debug("old unpacked packages are left for now: {}", error.what());
    }
}

Problem Packages::read(const std::string& problem_id, const std::string& hash) {
    unpack(archive_of(hash), hash);
    return package::read_unpacked(problem_id + ".zip", unpacked_ / hash);
}

contest::PackageFacts Packages::facts(const std::string& problem_id, const std::string& hash) {
    return facts_of(get(problem_id, hash), hash);
}

Problem Packages::get(const std::string& problem_id, const std::string& hash) {
    const std::shared_lock lock(removing_);
    return read(problem_id, hash);
}

// Empty if there is none. Those in use come first, since one package may be stored under several.
std::string Packages::stored_hash_of(const fs::path& archive) const {
    std::vector<fs::path> stored = sorted_entries(directory_ / contest::packages_folder);
    const std::set<std::string> in_use = hashes_in_use_();
    std::ranges::partition(stored, [&](const fs::path& it) { return in_use.contains(it.stem()); });
    const auto found = std::ranges::find_if(stored, [&](const fs::path& it) {
        return package::hold_same_package(archive, it) && sha256_of_file(it) == it.stem();
    });
    return found != stored.end() ? found->stem().native() : "";
}

contest::PackageFacts Packages::keep(const std::string& problem_id, const fs::path& archive,
                                     const std::string& shown_as) {
    const std::string hash = sha256_of_file(archive);
    try {
        if (const std::string same = fs::exists(archive_of(hash)) ? "" : stored_hash_of(archive);
            !same.empty()) {
            return facts_of(read(problem_id, same), same);
        }
        unpack(archive, hash);
        contest::PackageFacts facts =
            facts_of(package::read_unpacked(problem_id + ".zip", unpacked_ / hash), hash);
        contest::keep_package(directory_, archive);
        return facts;
    } catch (const InputError& error) {
        Diagnostic cause = error.diagnostic();
        const auto show_as_sent = [&](const fs::path& place) {
            for (std::string* text : {&cause.file, &cause.message, &cause.hint}) {
                *text = replace_all(*text, place.native(), shown_as);
            }
        };
        show_as_sent(archive);
        if (fs::exists(unpacked_ / hash) && !fs::exists(archive_of(hash))) {
            show_as_sent(package::unpacked_root(unpacked_ / hash));
            fs::remove_all(unpacked_ / hash);
        }
        throw InputError(cause);
    }
}

contest::PackageFacts Packages::add_archive(const std::string& problem_id, std::string_view zip) {
    contest::require_room_in(directory_, Bytes{2 * zip.size()});
    const std::shared_lock lock(removing_);
    const TemporaryDirectory work = work_folder("upload-");
    write_file(work.path() / "package.zip", zip);
    return keep(problem_id, work.path() / "package.zip", problem_id + ".zip");
}

contest::PackageFacts Packages::add(const std::string& problem_id, const fs::path& directory_or_archive) {
    const std::shared_lock lock(removing_);
    const TemporaryDirectory work = work_folder("package-");
    const fs::path archive = work.path() / "package.zip";
    std::optional<package::Snapshot> snapshot;
    if (fs::is_directory(directory_or_archive)) {
        snapshot.emplace(package::read_package(directory_or_archive), work.path());
    }
    // So that a restart packs and copies nothing again.
    const fs::path note =
        unpacked_ / ((snapshot ? snapshot->fingerprint() : sha256_of_file(directory_or_archive)) + ".hash");
    {
        const std::scoped_lock noting(mutex_);
        notes_.insert(note);
    }
    if (const std::string hash = fs::exists(note) ? read_file(note) : ""; fs::exists(archive_of(hash))) {
        return facts_of(read(problem_id, hash), hash);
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
