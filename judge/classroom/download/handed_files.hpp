#pragma once

#include <ctime>
#include <functional>
#include <string>
#include <vector>

#include "judge/classroom/download/download.hpp"

namespace judge::classroom {

// What may be unpacked for one attempt. Files that cannot be source code are not read, and do not count.
constexpr Bytes most_unpacked = mebibytes(64);
constexpr std::size_t most_handed_files = 20'000;

struct HandedFile {
    std::string path;  // relative, in UTF-8; an empty folder's ends with a slash
    std::time_t modified = 0;
    std::string content{};  // only of what may be source code
    std::string fault{};    // why it could not be read, as a clause: "is a link"
};

// The files of one attempt, with archives unpacked.
struct HandedWork {
    std::vector<HandedFile> files{};
    Bytes unpacked{};
    std::string fault{};  // a sentence, if it passed a limit
};

// The files of a folder or a ZIP archive. They are listed first and read later, once it is known whose each
// is, so that one student's cannot use up another's room.
class DownloadFiles {
public:
    struct Destination {
        HandedWork* work = nullptr;  // null to pass the file over
        std::string path{};
    };

    // Throws InputError if it cannot be listed.
    DownloadFiles(fs::path path, const DownloadOptions& options, std::stop_token stop);

    const std::vector<HandedFile>& listed() const { return listed_; }
    bool guessed_encoding() const { return guessed_encoding_; }
    // `destinations` has an element for each listed file.
    void read(const std::vector<Destination>& destinations);

private:
    using NextPiece = std::function<std::string_view()>;

    std::string clean_name(std::string_view name);
    void list_folder(const fs::path& folder, const std::string& name, std::size_t& room);
    void list_entry(const fs::path& entry, const std::string& name, bool is_at_top, std::size_t& room);
    void read_archive(const std::vector<Destination>& destinations);
    void take(HandedWork& work, HandedFile file, const NextPiece& next_piece, int depth);
    void unpack(HandedWork& work, HandedFile archive, int depth);

    fs::path path_;
    const DownloadOptions& options_;
    std::stop_token stop_;
    std::vector<HandedFile> listed_;
    std::vector<fs::path> places_;  // of the listed files, in a folder
    bool guessed_encoding_ = false;
};

bool has_zip_ending(std::string_view path);
// What a file manager or an archiver adds by itself.
bool is_system_litter(std::string_view name);
// The name by which a file tells its language: Notepad's "A.cpp.txt" gives "A.cpp".
std::string as_source_name(const std::string& path);

}  // namespace judge::classroom
