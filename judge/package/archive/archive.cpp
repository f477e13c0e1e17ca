#include "judge/package/archive/archive.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/text/text.hpp"
#include "judge/base/text/yaml.hpp"
#include "judge/package/archive/archive_reader.hpp"
#include "judge/package/loose/test_search.hpp"
#include "judge/package/reader.hpp"

namespace judge::package {
namespace {

// In the directory that an archive is unpacked to: its entries, and the package's place among them.
constexpr const char* entries_folder = "entries";
constexpr const char* top_record = "top";

void unpack_file(ZipReader& reader, const ZipReader::Header& header, Bytes stated, const fs::path& archive,
                 const fs::path& destination, const std::stop_token& stop) {
    const Descriptor file = create_file(destination, header.executable ? executable_mode : read_only_mode);
    Bytes written;
    for (std::string_view piece = reader.read(); !piece.empty() && written <= stated; piece = reader.read()) {
        if (stop.stop_requested()) {
            throw Cancelled();
        }
        written += Bytes{piece.size()};
        write_all(file.get(), piece);
    }
    if (written != stated) {
        refuse_archive(archive,
                       fmt::format("the entry \"{}\" does not have the size that the archive states",
                                   printable_line(header.name)),
                       "Download, copy or pack it again.");
    }
}

// Before the package is read, so that nothing outside it is opened. Links and all other paths are held
// inside where they are read.
void require_own_folders(const fs::path& package) {
    if (!fs::exists(package / "judge.yaml")) {
        return;
    }
    const Yaml yaml = Yaml::load(package / "judge.yaml");
    for (const char* key : {"generators", "submissions"}) {
        const std::optional<Yaml> given = yaml.find(key);
        if (!given) {
            continue;
        }
        const fs::path path = given->text();
        if (path.is_absolute() || std::ranges::count(path, fs::path("..")) > 0) {
            given->refuse(fmt::format("a package in an archive cannot use \"{}\", which leads outside it",
                                      path.native()),
                          "Move that folder into the package; `judge export` makes a complete archive.");
        }
    }
}

}  // namespace

bool has_archive_extension(const fs::path& path) {
    const std::string extension = lower_case(path.extension().native());
    return extension == ".zip" || extension == ".kpp";
}

bool is_archive(const fs::path& path) {
    std::error_code unusable;
    return has_archive_extension(path) && fs::is_regular_file(path, unusable);
}

void unpack_archive(const fs::path& archive, const fs::path& directory, const ArchiveLimits& limits,
                    const std::stop_token& stop) {
    const Descriptor file = open_input(archive, "archive");
    ArchiveEntries entries(archive, limits);
    std::vector<std::string> paths;
    for (ZipReader reader(file.get(), archive); std::optional<ZipReader::Header> header = reader.next();) {
        paths.push_back(entries.add(header->name, std::move(header->entry)));
    }
    const Bytes needed = entries.size();
    const std::string top = entries.finish();
    make_directories(directory / entries_folder);
    if (free_space(directory) < needed) {
        throw std::system_error(ENOSPC, std::generic_category(), "cannot unpack " + archive.native());
    }

    // Only the checked paths and sizes are used from here on, even if the file changes meanwhile.
    const fs::path root = directory / entries_folder;
    ZipReader reader(file.get(), archive);
    for (const std::string& path : paths) {
        const std::optional<ZipReader::Header> header = reader.next();
        if (!header) {
            refuse_archive(archive, "the archive changed while it was read", "Try again.");
        }
        if (const auto found = entries.all().find(path);
            found != entries.all().end() && found->second.kind == EntryKind::file) {
            unpack_file(reader, *header, found->second.size, archive, root / path, stop);
        }
    }
    // Links come last, so that no file is written through one.
    for (const auto& [path, entry] : entries.all()) {
        if (entry.kind == EntryKind::folder) {
            make_directories(root / path);
        } else if (entry.kind == EntryKind::link) {
            make_directories((root / path).parent_path());
            fs::create_symlink(entry.target, root / path);
        }
    }
    write_file(directory / top_record, "./" + top);
}

fs::path unpacked_root(const fs::path& directory) {
    return fs::canonical(directory / entries_folder);
}

Problem read_unpacked(const fs::path& archive, const fs::path& directory) {
    const fs::path root = unpacked_root(directory);
    const fs::path package = fs::canonical(root / read_file(directory / top_record));
    require_own_folders(package);
    Problem problem = read_package(package);
    if (package == root && problem.id == entries_folder) {
        problem.name = problem.name == problem.id ? archive.stem().native() : problem.name;
        problem.id = archive.stem();
    }
    return problem;
}

Problem read_unpacked_package_or_tests(const fs::path& archive, const fs::path& directory) {
    fs::path folder = unpacked_root(directory) / read_file(directory / top_record);
    if (has_manifest(folder)) {
        return read_unpacked(archive, directory);
    }
    // A folder that was packed whole has its judge.yaml inside it.
    if (const std::vector<fs::path> entries = sorted_entries(folder);
        entries.size() == 1 &&
        (fs::exists(entries.front() / "judge.yaml") || has_manifest(entries.front()))) {
        folder = entries.front();
    }
    Problem problem = read_package_or_tests(folder);
    problem.name = problem.name == problem.id ? archive.stem().native() : problem.name;
    problem.id = archive.stem();
    return problem;
}

}  // namespace judge::package
