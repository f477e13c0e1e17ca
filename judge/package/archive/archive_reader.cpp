#include "judge/package/archive/archive_reader.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/format.h>

#include "judge/base/text/text.hpp"

namespace judge::package {
namespace {

EntryKind kind_of_entry(archive_entry* entry) {
    switch (archive_entry_filetype(entry)) {
        case AE_IFREG:
            return EntryKind::file;
        case AE_IFDIR:
            return EntryKind::folder;
        case AE_IFLNK:
            return EntryKind::link;
        default:
            return EntryKind::special;
    }
}

// Loaded once and never freed, since any thread may be using it until the process ends.
locale_t shared_utf8_locale() {
    static locale_t utf8 = ::newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    return utf8;
}

}  // namespace

Utf8Locale::Utf8Locale() : former_(::uselocale(shared_utf8_locale())) {}

Utf8Locale::~Utf8Locale() {
    ::uselocale(former_);
}

ZipReader::ZipReader(int file, fs::path shown_as)
    : archive_(archive_read_new(), archive_read_free), shown_as_(std::move(shown_as)) {
    if (!archive_) {
        throw std::bad_alloc();
    }
    seek_to_start(file);
    archive_read_support_format_zip_seekable(archive_.get());
    if (archive_read_open_fd(archive_.get(), file, kibibytes(16).count) != ARCHIVE_OK) {
        refuse_archive(
            shown_as_, "this is not a ZIP archive, or its end is missing",
            "Download or copy it again. Unpack any other kind of archive, and give the directory.");
    }
}

void ZipReader::refuse_damage() const {
    const char* reason = archive_error_string(archive_.get());
    refuse_archive(shown_as_,
                   fmt::format("the archive cannot be read{}: {}",
                               name_.empty() ? "" : fmt::format(" at \"{}\"", printable_line(name_)),
                               printable_line(trimmed(reason != nullptr ? reason : "it is damaged"))),
                   "Download, copy or pack it again.");
}

std::optional<ZipReader::Header> ZipReader::next() {
    archive_entry* entry = nullptr;
    name_.clear();
    const int status = archive_read_next_header(archive_.get(), &entry);
    if (status == ARCHIVE_EOF) {
        return std::nullopt;
    }
    const char* name = status >= ARCHIVE_WARN ? archive_entry_pathname(entry) : nullptr;
    if (name == nullptr) {
        refuse_damage();
    }
    name_ = name;
    if (archive_entry_is_encrypted(entry) != 0) {
        refuse_archive(shown_as_, fmt::format("the entry \"{}\" needs a password", printable_line(name_)),
                       "Unpack the archive yourself, and give the directory.");
    }
    const char* target = archive_entry_symlink(entry);
    return Header{.name = name_,
                  .entry = {.kind = kind_of_entry(entry),
                            .size = Bytes{static_cast<std::uint64_t>(archive_entry_size(entry))},
                            .target = target != nullptr ? target : ""},
                  .executable = (archive_entry_perm(entry) & 0111U) != 0,
                  .modified = archive_entry_mtime(entry)};
}

std::string_view ZipReader::read() {
    const la_ssize_t count = archive_read_data(archive_.get(), buffer_.data(), buffer_.size());
    if (count < 0) {
        refuse_damage();
    }
    return {buffer_.data(), static_cast<std::size_t>(count)};
}

}  // namespace judge::package
