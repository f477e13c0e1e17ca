#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/model/program.hpp"

namespace judge::classroom {

// One student and the work that counts. All text but the program's is UTF-8.
struct Student {
    std::string id;  // unique in the class: the course system's, or else the name of the file or folder
    std::string name;
    std::string path{};  // of the file or folder that counts, within the download; empty if there is none
    std::optional<Program> program{};
    std::string fault{};               // a sentence on why there is no program
    std::vector<std::string> notes{};  // sentences, such as which of several attempts counts
    bool late = false;
};

}  // namespace judge::classroom
