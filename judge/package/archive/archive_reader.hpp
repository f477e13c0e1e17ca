#pragma once

#include <clocale>
#include <ctime>
#include <memory>
#include <optional>

#include "judge/package/archive/archive_entries.hpp"

struct archive;  // NOLINT(readability-identifier-naming): libarchive's

namespace judge::package {

// libarchive loses a name that the thread's locale cannot spell, and ours is "C".
class Utf8Locale {
public:
    Utf8Locale();
    Utf8Locale(const Utf8Locale&) = delete;
    Utf8Locale& operator=(const Utf8Locale&) = delete;
    ~Utf8Locale();

private:
    locale_t former_;
};

// One pass over a ZIP archive, by its central directory. Throws InputError if it is damaged.
class ZipReader {
public:
    struct Header {
        std::string name;
        ArchiveEntry entry;
        bool executable = false;
        std::time_t modified = 0;
    };

    ZipReader(int file, fs::path shown_as);

    std::optional<Header> next();
    // The next piece of the entry's content; empty at its end.
    std::string_view read();

private:
    [[noreturn]] void refuse_damage() const;

    Utf8Locale locale_;
    std::unique_ptr<archive, int (*)(archive*)> archive_;
    fs::path shown_as_;
    std::string name_;
    std::string buffer_ = std::string(kibibytes(256).count, '\0');
};

}  // namespace judge::package
