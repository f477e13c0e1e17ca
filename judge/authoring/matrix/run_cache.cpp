#include "judge/authoring/matrix/run_cache.hpp"

#include <fcntl.h>

#include <fmt/ranges.h>
#include <spdlog/spdlog.h>

#include <charconv>

#include "judge/base/codecs/sha256.hpp"
#include "judge/base/diagnostic.hpp"
#include "judge/base/environment.hpp"
#include "judge/base/text/text.hpp"

namespace judge::authoring {
namespace {

constexpr const char* records_file = "records";
// Records that this run had no use for are kept up to here, for an edit that is undone.
constexpr std::size_t most_records = 20'000;

// Another judge may have other checkers, and another processor other times.
std::string judge_and_machine(const sandbox::Runner& runner) {
    std::string identity = fmt::format("{}", runner.isolation());
    for (const fs::path& program : {fs::path("/proc/self/exe"), sandbox_helper_path()}) {
        identity += fmt::format(" {} {}", fs::file_size(program),
                                fs::last_write_time(program).time_since_epoch().count());
    }
    const std::string processor = fs::exists("/proc/cpuinfo") ? read_file("/proc/cpuinfo", kibibytes(1)) : "";
    for (const std::string_view line : lines_of(processor)) {
        identity += line.starts_with("model name") ? line : "";
    }
    return identity;
}

std::string with_length(std::string_view field) {
    return fmt::format("{}:{}", field.size(), field);
}

// The inverse of joining `with_length`s. Empty if the text is damaged.
std::vector<std::string> fields_in(std::string_view text) {
    std::vector<std::string> fields;
    while (!text.empty()) {
        std::size_t length = 0;
        const char* end = std::from_chars(text.data(), text.data() + text.size(), length).ptr;
        text.remove_prefix(static_cast<std::size_t>(end - text.data()));
        if (!text.starts_with(':') || length >= text.size()) {
            return {};
        }
        fields.emplace_back(text.substr(1, length));
        text.remove_prefix(length + 1);
    }
    return fields;
}

}  // namespace

RunCache::RunCache(grading::JudgeContext& context, const Problem& problem, bool reuse)
    : cache_(context.cache),
      digest_(Digest().add(problem.directory.native()).add(judge_and_machine(context.runner)).hex()) {
    const std::optional<toolchain::Cache::Entry> entry = reuse ? cache_.find("runs", digest_) : std::nullopt;
    if (!entry) {
        return;
    }
    // Another process may replace the entry at any moment.
    const Descriptor file = try_open_at(entry->lease.get(), records_file, O_RDONLY);
    const std::vector<std::string> parts = fields_in(file ? read_up_to(file.get(), size_of(file.get())) : "");
    if (parts.size() == 2 && sha256(parts[0]) == parts[1]) {
        const std::vector<std::string> fields = fields_in(parts[0]);
        for (std::size_t index = 0; index + 1 < fields.size(); index += 2) {
            unused_[fields[index]] = fields_in(fields[index + 1]);
        }
    }
}

RunCache::~RunCache() {
    try {
        if (changed_) {
            save();
        }
    } catch (const std::exception& error) {
        spdlog::warn("could not keep the runs for reuse: {}", error.what());
    }
}

void RunCache::save() {
    while (!unused_.empty() && used_.size() < most_records) {
        used_.insert(unused_.extract(unused_.begin()));
    }
    std::string text;
    for (const auto& [key, record] : used_) {
        std::string fields;
        for (const std::string& field : record) {
            fields += with_length(field);
        }
        text += with_length(key) + with_length(fields);
    }
    if (std::optional<toolchain::Cache::Entry> old = cache_.find("runs", digest_)) {
        cache_.discard(std::move(*old));
    }
    const auto write = [&](const fs::path& directory) {
        write_file(directory / records_file, with_length(text) + with_length(sha256(text)));
        return true;
    };
    cache_.find_or_make("runs", digest_, write, {});
}

std::optional<RunCache::Record> RunCache::find(const std::string& key) {
    const std::scoped_lock lock(mutex_);
    used_.insert(unused_.extract(key));
    const auto found = used_.find(key);
    return found == used_.end() ? std::nullopt : std::optional(found->second);
}

void RunCache::keep(const std::string& key, Record record) {
    const std::scoped_lock lock(mutex_);
    used_[key] = std::move(record);
    changed_ = true;
}

}  // namespace judge::authoring
