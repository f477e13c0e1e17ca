#pragma once

#include <deque>
#include <mutex>
#include <optional>

#include "judge/base/files/files.hpp"

namespace judge::contest {

constexpr Bytes largest_test_file = mebibytes(1024);

// The inputs, answers and outputs that workers have sent for the jury to read, in test-files/ of the data
// directory, named by their hashes. The oldest give way to new ones and to the contest's own data, since a
// worker can make them again. Thread-safe.
class TestFileStore {
public:
    explicit TestFileStore(const fs::path& data_directory, Bytes capacity = mebibytes(1024));

    // Refuses content with another hash, and what the disk has no room for.
    void put(const std::string& hash, std::string_view content);
    std::optional<fs::path> find(const std::string& hash) const;

private:
    struct StoredFile {
        fs::path path;
        Bytes size;
    };

    void make_room(Bytes wanted);

    fs::path folder_;
    Bytes capacity_;
    std::mutex mutex_;
    std::deque<StoredFile> files_;  // oldest first
    Bytes total_;
};

}  // namespace judge::contest
