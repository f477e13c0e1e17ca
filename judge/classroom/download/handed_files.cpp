#include "judge/classroom/download/handed_files.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/diagnostic.hpp"
#include "judge/base/text/encoding.hpp"
#include "judge/base/text/text.hpp"
#include "judge/classroom/names.hpp"
#include "judge/package/archive/archive_reader.hpp"
#include "judge/toolchain/source/source.hpp"

namespace judge::classroom {
namespace {

constexpr int deepest_archive = 3;
constexpr std::ptrdiff_t deepest_handed_folder = 32;
constexpr std::size_t most_download_entries = 1'000'000;
// Of a file that is read only in case it is a script, pasted code or Blackboard's receipt.
constexpr Bytes longest_doubtful_file = kibibytes(256);

bool is_tools_folder(std::string_view name) {
    return toolchain::is_clutter(name) || name == "node_modules" || name == "venv" || name == "site-packages";
}

bool is_tools_file(std::string_view path) {
    return std::ranges::any_of(split(path, "/"), [](const std::string& part) {
        return is_tools_folder(part) || is_system_litter(part);
    });
}

bool is_named_as_code(const std::string& path) {
    const std::string name = as_source_name(path);
    return std::ranges::any_of(toolchain::languages(), [&](const toolchain::Language& language) {
        return toolchain::is_source(language, name) || toolchain::is_header(language, name);
    });
}

std::string fault_of_kind(package::EntryKind kind) {
    if (kind == package::EntryKind::link) {
        return "is a link";
    }
    return kind == package::EntryKind::special ? "is not an ordinary file" : "";
}

}  // namespace

bool has_zip_ending(std::string_view path) {
    return lower_case(path).ends_with(".zip");
}

bool is_system_litter(std::string_view name) {
    return name == "__MACOSX" || name.starts_with("._") || name == ".DS_Store" || name == "Thumbs.db" ||
           name == "desktop.ini";
}

std::string as_source_name(const std::string& path) {
    if (toolchain::language_of(path) != nullptr) {
        return path;
    }
    fs::path name = path;
    if (lower_case(name.extension().native()) == ".txt") {
        name.replace_extension();
    }
    return toolchain::language_of(name) != nullptr ? name.native() : path;
}

DownloadFiles::DownloadFiles(fs::path path, const DownloadOptions& options, std::stop_token stop)
    : path_(std::move(path)), options_(options), stop_(std::move(stop)) {
    std::error_code error;
    if (fs::is_directory(path_, error)) {
        for (const fs::path& entry : sorted_entries(path_)) {
            std::size_t room = most_handed_files + 1;
            list_entry(entry, clean_name(entry.filename().native()), true, room);
        }
        return;
    }
    if (fs::is_other(path_, error)) {
        package::refuse_archive(path_, "this is neither a folder nor a file",
                                "Save the download, and name it.");
    }
    const Descriptor file = open_input(path_, "download");
    for (package::ZipReader reader(file.get(), path_); const auto header = reader.next();) {
        if (listed_.size() == most_download_entries) {
            package::refuse_archive(path_, "the archive has over a million files",
                                    "Unpack it, and give the folder.");
        }
        listed_.push_back(
            {.path = clean_name(header->name) + (header->entry.kind == package::EntryKind::folder ? "/" : ""),
             .modified = header->modified,
             .fault = fault_of_kind(header->entry.kind)});
    }
}

std::string DownloadFiles::clean_name(std::string_view name) {
    std::string text(name);
    if (!is_utf8(text)) {
        guessed_encoding_ = guessed_encoding_ || options_.name_encoding.empty();
        text = to_utf8(text, options_.name_encoding.empty() ? "CP437" : options_.name_encoding);
    }
    std::string clean;
    for (const std::string& part : split(composed(text), "/\\")) {
        if (part != "." && part != "..") {
            clean += (clean.empty() ? "" : "/") + printable_line(part);
        }
    }
    return clean;
}

void DownloadFiles::list_folder(const fs::path& folder, const std::string& name, std::size_t& room) {
    for (const fs::path& entry : sorted_entries(folder)) {
        if (room > 0 && std::ranges::count(name, '/') < deepest_handed_folder) {
            --room;
            list_entry(entry, name + clean_name(entry.filename().native()), false, room);
        }
    }
}

void DownloadFiles::list_entry(const fs::path& entry, const std::string& name, bool is_at_top,
                               std::size_t& room) {
    if (stop_.stop_requested()) {
        throw Cancelled{};
    }
    std::error_code error;
    if (std::ranges::any_of(options_.passed_over,
                            [&](const fs::path& other) { return fs::equivalent(entry, other, error); })) {
        return;
    }
    // A link at the top is the teacher's. A student's could lead to the answers, or to another's work.
    struct stat status{};
    const bool is_there = (is_at_top ? ::stat(entry.c_str(), &status) : ::lstat(entry.c_str(), &status)) == 0;
    const bool is_folder = is_there && S_ISDIR(status.st_mode);
    const std::size_t index = listed_.size();
    listed_.push_back({.path = name + (is_folder ? "/" : ""), .modified = status.st_mtime});
    places_.push_back(entry);
    if (!is_folder && !S_ISREG(status.st_mode)) {
        listed_[index].fault = S_ISLNK(status.st_mode) ? "is a link" : "is not an ordinary file";
    }
    const std::string own_name = entry.filename();
    // Where a student has one name only, Moodle has a full stop for the other.
    if (is_folder && (!is_tools_folder(own_name) || contains(own_name, "_assignsubmission_"))) {
        try {
            list_folder(entry, name + "/", room);
        } catch (const fs::filesystem_error& failure) {
            listed_[index].fault = "cannot be read: " + failure.code().message();
        }
    }
}

void DownloadFiles::read(const std::vector<Destination>& destinations) {
    if (places_.empty()) {
        read_archive(destinations);
        return;
    }
    for (std::size_t index = 0; index < listed_.size(); ++index) {
        if (destinations[index].work == nullptr) {
            continue;
        }
        HandedFile file = listed_[index];
        file.path = destinations[index].path;
        Descriptor opened;
        std::string piece;
        const auto next_piece = [&]() -> std::string_view {
            if (!opened) {
                opened = open_file(places_[index], O_RDONLY | O_NONBLOCK | O_NOCTTY);
            }
            return piece = read_up_to(opened.get(), kibibytes(64));
        };
        take(*destinations[index].work, std::move(file), next_piece, 0);
    }
}

void DownloadFiles::read_archive(const std::vector<Destination>& destinations) {
    const Descriptor archive = open_input(path_, "download");
    // A reader cannot go on after a damaged entry, so a new one takes over from the next.
    for (std::size_t done = 0; done < listed_.size();) {
        package::ZipReader reader(archive.get(), path_);
        bool is_reading = false;
        const auto next_piece = [&] {
            is_reading = true;
            const std::string_view piece = reader.read();
            is_reading = !piece.empty();
            return piece;
        };
        for (std::size_t index = 0; index < listed_.size() && !is_reading; ++index) {
            reader.next();
            if (index != done) {
                continue;
            }
            ++done;
            if (destinations[index].work != nullptr) {
                HandedFile file = listed_[index];
                file.path = destinations[index].path;
                take(*destinations[index].work, std::move(file), next_piece, 0);
            }
        }
    }
}

void DownloadFiles::take(HandedWork& work, HandedFile file, const NextPiece& next_piece, int depth) {
    if (stop_.stop_requested()) {
        throw Cancelled{};
    }
    const bool is_folder = file.path.empty() || file.path.ends_with('/');
    if (!work.fault.empty() || is_tools_file(file.path) || (is_folder && file.fault.empty())) {
        return;
    }
    const bool is_archive = has_zip_ending(file.path);
    const bool is_needed = is_archive || is_named_as_code(file.path);
    const std::string ending = lower_case(fs::path(file.path).extension().native());
    try {
        while (file.fault.empty() && (is_needed || ending.empty() || ending == ".txt")) {
            const std::string_view piece = next_piece();
            file.content += piece;
            work.unpacked += Bytes{piece.size()};
            if (!is_needed && file.content.size() > longest_doubtful_file.count) {
                file.content.clear();
                break;
            }
            if (piece.empty() || work.unpacked > most_unpacked) {
                break;
            }
        }
    } catch (const InputError&) {
        file.fault = "is damaged";
    } catch (const std::system_error& error) {
        file.fault = "cannot be read: " + error.code().message();
    }
    if (work.unpacked > most_unpacked) {
        work.fault = fmt::format("With {}, the work is larger than {}.", file.path, to_text(most_unpacked));
    } else if (work.files.size() >= most_handed_files) {
        work.fault = fmt::format("The work has more than {} files.", most_handed_files);
    } else if (is_archive && file.fault.empty()) {
        unpack(work, std::move(file), depth + 1);
    } else {
        work.files.push_back(std::move(file));
    }
    if (!work.fault.empty()) {
        work.files.clear();
    }
}

void DownloadFiles::unpack(HandedWork& work, HandedFile archive, int depth) {
    const Descriptor bytes = memory_file(std::exchange(archive.content, {}));
    const std::size_t before = work.files.size();
    if (depth > deepest_archive) {
        archive.fault = "is packed inside too many other archives";
    }
    try {
        package::ZipReader reader(bytes.get(), {});
        while (archive.fault.empty() && work.fault.empty()) {
            const std::optional<package::ZipReader::Header> header = reader.next();
            if (!header) {
                break;
            }
            if (header->entry.kind != package::EntryKind::folder) {
                take(
                    work,
                    {.path = archive.path.substr(0, archive.path.size() - 4) + "/" + clean_name(header->name),
                     .modified = header->modified,
                     .fault = fault_of_kind(header->entry.kind)},
                    [&] { return reader.read(); }, depth);
            }
        }
    } catch (const InputError&) {
        archive.fault = "is damaged, needs a password, or is not a ZIP archive";
    }
    if (archive.fault.empty() && work.files.size() == before) {
        archive.fault = "is empty";
    }
    if (!archive.fault.empty()) {
        work.files.push_back(std::move(archive));
    }
}

}  // namespace judge::classroom
