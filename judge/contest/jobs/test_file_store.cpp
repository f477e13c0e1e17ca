#include "judge/contest/jobs/test_file_store.hpp"

#include <algorithm>

#include "judge/base/codecs/sha256.hpp"
#include "judge/contest/request_error.hpp"
#include "judge/contest/storage/store.hpp"

namespace judge::contest {

TestFileStore::TestFileStore(const fs::path& data_directory, Bytes capacity)
    : folder_(data_directory / "test-files"), capacity_(capacity) {
    std::vector<fs::path> stored = fs::exists(folder_) ? sorted_entries(folder_) : std::vector<fs::path>();
    std::ranges::sort(stored, {}, [](const fs::path& file) { return fs::last_write_time(file); });
    for (const fs::path& file : stored) {
        files_.push_back({.path = file, .size = {fs::file_size(file)}});
        total_ += files_.back().size;
    }
}

void TestFileStore::make_room(Bytes wanted) {
    // Well above where the jury is warned of a full disk.
    constexpr Bytes left_free = mebibytes(512);
    // A test's input and answer must still be there when its output comes.
    constexpr std::size_t fewest_kept = 2;
    while (files_.size() > fewest_kept &&
           (total_ + wanted > capacity_ || free_space(folder_) < wanted + left_free)) {
        fs::remove(files_.front().path);
        total_.count -= files_.front().size.count;
        files_.pop_front();
    }
    if (free_space(folder_) < wanted + room_for_verdicts + room_for_verdicts) {
        throw full_disk();
    }
}

void TestFileStore::put(const std::string& hash, std::string_view content) {
    if (sha256(content) != hash) {
        throw RequestError(ErrorKind::invalid, "the file does not have that hash",
                           "Check any proxy in between.");
    }
    const StoredFile file{.path = folder_ / hash, .size = {content.size()}};
    const std::scoped_lock lock(mutex_);
    if (std::erase_if(files_, [&](const StoredFile& it) { return it.path.native() == file.path.native(); }) >
        0) {
        total_.count -= file.size.count;
    }
    if (!fs::exists(file.path)) {
        fs::create_directory(folder_);
        fs::permissions(folder_, fs::perms::owner_all);
        make_room(file.size);
        replace_file(file.path, content);
    }
    files_.push_back(file);
    total_ += file.size;
}

std::optional<fs::path> TestFileStore::find(const std::string& hash) const {
    const bool is_hash = hash.size() == 64 && hash.find_first_not_of("0123456789abcdef") == std::string::npos;
    return is_hash && fs::exists(folder_ / hash) ? std::optional(folder_ / hash) : std::nullopt;
}

}  // namespace judge::contest
