#include "judge/package/archive/archive_entries.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <vector>

#include "judge/base/diagnostic.hpp"
#include "judge/base/text/text.hpp"

namespace judge::package {
namespace {

constexpr std::size_t longest_entry_name = 255;
constexpr std::size_t longest_entry_path = 1024;
constexpr int most_link_hops = 16;
constexpr const char* pack_again = "Pack the package's directory again, as with `zip -ry NAME.zip NAME`.";

// What macOS adds to the archives that it makes.
bool is_finder_litter(std::string_view name) {
    return name == "__MACOSX" || name == ".DS_Store" || name.starts_with("._");
}

std::string parent_of(const std::string& path) {
    const std::size_t slash = path.rfind('/');
    return path.substr(0, slash == std::string::npos ? 0 : slash);
}

bool lies_within(const std::string& path, const std::string& folder) {
    return folder.empty() || path == folder || path.starts_with(folder + "/");
}

}  // namespace

void refuse_archive(const fs::path& archive, std::string message, std::string hint) {
    throw InputError(
        {.code = "bad-archive", .message = std::move(message), .hint = std::move(hint), .file = archive});
}

void ArchiveEntries::refuse(std::string_view name, std::string_view fault, std::string hint) const {
    refuse_archive(archive_,
                   fmt::format("the entry \"{}\" {}", printable_line(excerpt(name, Bytes{200})), fault),
                   std::move(hint));
}

std::string ArchiveEntries::clean_path(std::string_view name) const {
    if (name.size() > longest_entry_path || name.find('\0') != std::string_view::npos) {
        refuse(name, fmt::format("has a path of over {} bytes, or with a NUL", longest_entry_path),
               "Rename it.");
    }
    const std::string path = replace_all(name, "\\", "/");
    if (path.starts_with('/') || (path.size() > 2 && path.compare(1, 2, ":/") == 0)) {
        refuse(name, "has an absolute path", pack_again);
    }
    std::vector<std::string> parts = split(path, "/");
    std::erase(parts, ".");
    for (const std::string& part : parts) {
        if (part == "..") {
            refuse(name, "has \"..\" in its path", pack_again);
        }
        if (part.size() > longest_entry_name) {
            refuse(name, fmt::format("has a name of over {} bytes", longest_entry_name), "Rename it.");
        }
    }
    if (parts.size() > limits_.depth + 1) {
        refuse(name, fmt::format("is more than {} folders deep", limits_.depth), "Move it further up.");
    }
    return std::ranges::any_of(parts, is_finder_litter) ? "" : fmt::format("{}", fmt::join(parts, "/"));
}

void ArchiveEntries::count(std::string_view name, Bytes size) {
    if (size > limits_.size || size_ + size > limits_.size) {
        refuse(name, "takes the unpacked size past " + to_text(limits_.size),
               "If you trust the archive, unpack it yourself and give the directory.");
    }
    size_ += size;
}

void ArchiveEntries::insert(std::string_view name, const std::string& path, const ArchiveEntry& entry) {
    const EntryKind kind = entry.kind;
    const auto [place, is_new] = entries_.try_emplace(path, entry);
    if (!is_new && (kind != EntryKind::folder || place->second.kind != EntryKind::folder)) {
        refuse(name,
               kind == place->second.kind
                   ? "is there twice"
                   : fmt::format("makes \"{}\" both a folder and a file or a link", printable_line(path)),
               pack_again);
    }
    if (const std::string parent = parent_of(path); is_new && !parent.empty()) {
        insert(name, parent, {});
    }
}

std::string ArchiveEntries::add(std::string_view name, ArchiveEntry entry) {
    std::string path = clean_path(name);
    if (entry.kind == EntryKind::special) {
        refuse(name, "is a device, a pipe or a socket", "Remove it; a package holds only files and folders.");
    }
    if (entry.kind == EntryKind::file && name.ends_with('\\')) {
        entry.kind = EntryKind::folder;
    }
    if (entry.kind == EntryKind::link &&
        (entry.target.empty() || entry.target.size() > longest_entry_path || entry.target.starts_with('/'))) {
        refuse(name, "is a link that leads out of the package", "Replace the link with a copy of its file.");
    }
    count(name, entry.size);
    if (!path.empty()) {
        insert(name, path, entry);
    }
    if (std::max(++entries_seen_, entries_.size()) > limits_.entries) {
        refuse_archive(archive_, fmt::format("the archive has more than {} entries", limits_.entries),
                       "Check that it holds one package and nothing else.");
    }
    return path;
}

std::string ArchiveEntries::package_folder() const {
    std::map<std::ptrdiff_t, std::set<std::string>> by_depth;
    for (const auto& [path, entry] : entries_) {
        const std::string name = path.substr(path.rfind('/') + 1);
        // Loose tests may come with any config.yaml.
        const bool is_tasks = name == "task.yaml" || name == "task.yaml.orig" || name == "subtasks.json" ||
                              name == "init.yml" ||
                              (limits_.needs_package && (name == "config.yaml" || name == "config.yml"));
        if (name == "problem.yaml" || name == "problem.xml" || name == "domjudge-problem.ini" || is_tasks) {
            by_depth[std::ranges::count(path, '/')].insert(parent_of(path));
        }
    }
    if (by_depth.empty() && !limits_.needs_package) {
        return {};
    }
    if (by_depth.empty()) {
        refuse_archive(archive_, "the archive has no problem.yaml or problem.xml, so it is not a package",
                       "Pack the package's top directory. An archive within an archive is not opened.");
    }
    const std::set<std::string>& folders = by_depth.begin()->second;
    if (folders.size() > 1) {
        refuse_archive(archive_,
                       fmt::format("the archive holds {} packages, such as {} and {}", folders.size(),
                                   printable_line(*folders.begin()), printable_line(*folders.rbegin())),
                       "Unpack it, and give one of their directories.");
    }
    return *folders.begin();
}

// Walks as the kernel will, since ".." after a link starts from where that link leads.
std::string ArchiveEntries::destination_of(const std::string& link, const std::string& top) const {
    std::string place = parent_of(link);
    std::vector<std::string> ahead{link.substr(link.rfind('/') + 1)};  // the next step is the last
    for (int hops = 0; !ahead.empty();) {
        const std::string step = std::move(ahead.back());
        ahead.pop_back();
        if (step == ".." && place == top) {
            refuse(link, "is a link that leads out of the package",
                   "Replace the link with a copy of its file.");
        }
        if (step == "." || step == "..") {
            place = step == "." ? place : parent_of(place);
            continue;
        }
        std::string next = place.empty() ? step : fmt::format("{}/{}", place, step);
        const auto found = entries_.find(next);
        if (found == entries_.end() || found->second.kind != EntryKind::link) {
            place = std::move(next);
            continue;
        }
        if (++hops > most_link_hops) {
            refuse(link, "is a link that goes round in a circle", "Remove the link.");
        }
        const std::vector<std::string> steps = split(found->second.target, "/");
        ahead.insert(ahead.end(), steps.rbegin(), steps.rend());
    }
    return place;
}

std::string ArchiveEntries::finish() {
    const std::string top = package_folder();
    std::erase_if(entries_, [&](const auto& entry) { return !lies_within(entry.first, top); });
    for (const auto& [path, entry] : entries_) {
        if (entry.kind != EntryKind::link) {
            continue;
        }
        const std::string destination = destination_of(path, top);
        if (lies_within(path, destination)) {
            refuse(path, "is a link to a folder above itself", "Remove the link.");
        }
        if (const auto found = entries_.find(destination); found != entries_.end()) {
            count(path, found->second.size);
        }
    }
    return top;
}

}  // namespace judge::package
