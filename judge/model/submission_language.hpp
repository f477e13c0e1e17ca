#pragma once

#include <string>
#include <vector>

namespace judge {

// A language as those who submit know it. How it is compiled is the toolchain's matter.
struct SubmissionLanguage {
    std::string id{};
    std::string code{};  // as packages name it
    std::string name{};
    std::vector<std::string> extensions{};

    bool operator==(const SubmissionLanguage&) const = default;
};

}  // namespace judge
