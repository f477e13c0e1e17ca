#pragma once

#include "judge/authoring/problem_context.hpp"

namespace judge::authoring {

// These write to the cache's found/ folder, under a name that the content decides, and return the path.
fs::path cache_input(const ProblemContext& tools, std::string_view input);
fs::path cache_program(const ProblemContext& tools, const Program& program);

struct SavedTest {
    std::string name;
    fs::path input;
    bool is_new = true;  // false if a test had this input already
};

bool is_loose(const Problem& problem);

// Among loose tests it follows their folder and naming. In a package it writes a secret test, with the
// settings of the typical one. No file is overwritten. Throws InputError where it cannot write.
SavedTest save_test(const ProblemContext& tools, std::string_view input, std::string_view answer,
                    const std::string& prefix);

}  // namespace judge::authoring
