#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "judge/base/files/files.hpp"

namespace judge::package {

struct NamedCase {
    std::string input;
    std::string output;
};

struct NamedSubtask {
    bool is_all_or_nothing = false;
    std::vector<NamedCase> cases{};
};

// The tests that Hydro finds by their names when its config lists none, by the number of their subtask.
std::map<std::uint64_t, NamedSubtask> hydro_tests_by_name(const fs::path& folder);

}  // namespace judge::package
