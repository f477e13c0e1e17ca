#include "judge/package/archive/file_bundle.hpp"

#include <fmt/format.h>

#include "judge/base/diagnostic.hpp"
#include "judge/base/text/text.hpp"
#include "judge/package/archive/archive_reader.hpp"

namespace judge::package {
namespace {

[[noreturn]] void refuse_bundle(const char* code, std::string message, std::string hint) {
    throw InputError({.code = code, .message = std::move(message), .hint = std::move(hint)});
}

}  // namespace

std::string safe_file_name(std::string_view name) {
    std::string safe;
    bool is_sound = !name.starts_with('/') && name.size() <= 200;
    for (const std::string& part : split(name, "/\\")) {
        is_sound = is_sound && part != "..";
        if (part != ".") {
            safe += (safe.empty() ? "" : "/") + replace_all(printable_line(part), "\\", "_");
        }
    }
    if (!is_sound || safe.empty() || safe.size() > 250) {
        refuse_bundle("bad-file-name",
                      fmt::format("\"{}\" cannot be a file's name", printable_line(excerpt(name, Bytes{80}))),
                      "Use a relative name of up to 200 bytes.");
    }
    return safe;
}

Files unzipped(std::string_view zip, Bytes most) {
    const Descriptor file = memory_file(zip);
    Files files;
    Bytes size;
    std::size_t entries = 0;
    for (ZipReader reader(file.get(), {}); const std::optional<ZipReader::Header> header = reader.next();) {
        if (++entries > 2 * most_bundled_files || files.size() == most_bundled_files) {
            refuse_bundle("too-large", fmt::format("the archive has over {} files", most_bundled_files),
                          "Send only the sources.");
        }
        if (header->entry.kind == EntryKind::folder || header->name.starts_with("__MACOSX/") ||
            header->name.ends_with(".DS_Store")) {
            continue;
        }
        const auto [place, is_new] = files.try_emplace(safe_file_name(header->name));
        if (!is_new || header->entry.kind != EntryKind::file) {
            refuse_bundle("bad-archive",
                          fmt::format("\"{}\" is repeated, or is not an ordinary file", place->first),
                          "Pack each file once, and no links.");
        }
        for (std::string_view piece = reader.read(); !piece.empty(); piece = reader.read()) {
            size += Bytes{piece.size()};
            if (size > most) {
                refuse_bundle("too-large", "the archive holds more than " + to_text(most),
                              "Send only the sources.");
            }
            place->second += piece;
        }
    }
    return files;
}

void require_tree(const Files& files) {
    for (const auto& [name, content] : files) {
        if (const auto next = files.lower_bound(name + "/");
            next != files.end() && next->first.starts_with(name + "/")) {
            refuse_bundle("bad-file-name", fmt::format("\"{}\" is both a file and a folder", name),
                          "Rename one of them.");
        }
    }
}

}  // namespace judge::package
