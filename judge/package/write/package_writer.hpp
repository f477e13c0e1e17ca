#pragma once

#include <string>
#include <vector>

#include "judge/model/problem.hpp"

namespace judge::package {

// A package that is being written into an empty directory, in an ICPC format.
struct PackageWriter {
    const Problem& problem;  // with a time limit
    bool legacy;             // or else 2025-09
    fs::path directory;
    std::vector<std::string> notes{};  // what was left out, and what other judges will do differently

    void write(const fs::path& name, std::string_view content, bool executable = false) const;
    // A file or a folder, if it exists. Follows links and leaves out hidden files.
    void copy(const fs::path& from, const fs::path& name) const;
    // Throws the InputError for what the format cannot hold without changing a verdict or a score.
    [[noreturn]] void refuse(std::string_view feature) const;
    // The legacy format has no constants, so there each stands spelt out.
    std::string with_constants(std::string text) const;
};

// What the package's own programs are to be taken for.
struct ValidatorUse {
    bool custom = false;
    bool gives_scores = false;
};

// Refuses every kind of problem that the format lacks.
void require_expressible(const PackageWriter& writer);
// Each folder's and each test's arguments, and the groups. Returns whether a validator must give the scores.
bool write_settings(PackageWriter& writer);
void write_manifest(PackageWriter& writer, ValidatorUse use);
// With the editorial and the attachments.
void write_statement(PackageWriter& writer);

// As a YAML scalar that can only be read as text.
std::string quoted_yaml(const std::string& text);

}  // namespace judge::package
