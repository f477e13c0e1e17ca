#pragma once

#include <map>
#include <string>
#include <vector>

namespace judge {

// Source code in memory, so that what is judged cannot change meanwhile.
struct Program {
    std::string name;
    std::string language;
    std::map<std::string, std::string> files;  // relative path to content
    bool is_directory = false;
    // Reading stopped at the size limit, so `files` is incomplete and cannot be built.
    bool over_size_limit = false;
    std::string entry_point{};           // a file or a class; empty to go by the language's rules
    std::vector<std::string> defines{};  // NAME or NAME=VALUE, for a compiler that takes them
};

}  // namespace judge
