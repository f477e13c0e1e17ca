#pragma once

#include <map>
#include <string>
#include <vector>

#include "judge/base/files/files.hpp"

namespace judge::classroom {

// A folder that we write again at each marking, and that the teacher also works in. A list in .judge/ has the
// digest of each file as we left it, and no other file is ever replaced or removed.
class OutputFolder {
public:
    // Makes it if need be. Throws InputError if it cannot be written to, or another marking is using it.
    explicit OutputFolder(fs::path directory);

    // For the judge's own records.
    fs::path private_directory() const { return directory_ / ".judge"; }
    // Where the teacher's file is in the way, it writes "marks.new.csv" beside "marks.csv". Returns the name
    // under which the content now is.
    std::string write(const std::string& name, std::string_view content);
    // Removes our untouched files that this marking has not written, and saves the list.
    void finish();

    const std::vector<std::string>& notes() const { return notes_; }

private:
    bool is_as_we_left_it(const std::string& name) const;

    fs::path directory_;
    Descriptor lock_;
    std::map<std::string, std::string> earlier_;  // name to digest
    std::map<std::string, std::string> written_;
    std::vector<std::string> notes_;
};

}  // namespace judge::classroom
