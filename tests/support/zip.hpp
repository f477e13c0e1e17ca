#pragma once

#include <string>
#include <vector>

namespace judge::test {

struct ZipEntry {
    std::string name;
    std::string content{};  // or a link's target
    bool is_link = false;
};

// Takes any names, as no sound tool would.
std::string zip_of(const std::vector<ZipEntry>& entries);

}  // namespace judge::test
