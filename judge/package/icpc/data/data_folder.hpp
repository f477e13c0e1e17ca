#pragma once

#include <set>

#include "judge/base/text/yaml.hpp"
#include "judge/model/problem.hpp"

namespace judge::package {

// Some of the folders under data/, with their settings. Names are relative to data/, which itself is "".
class DataFolder {
public:
    // Adds its remarks to `problem`.
    DataFolder(Problem& problem, std::initializer_list<fs::path> folders);

    fs::path path(const fs::path& name) const {
        return elsewhere_.contains(name) ? elsewhere_.at(name) : top_ / name;
    }
    const std::set<std::string>& files() const { return files_; }
    bool has(const std::string& name) const { return files_.contains(name); }

    // From each test_group.yaml or testdata.yaml, by its folder.
    const std::map<std::string, Yaml>& settings() const { return settings_; }
    // A key of that very folder.
    std::optional<Yaml> own(const fs::path& folder, std::string_view key) const;
    // A key of the folder, or else of the nearest one above it.
    std::optional<Yaml> inherited(fs::path folder, std::string_view key) const;
    // From a test's own NAME.yaml.
    std::optional<Yaml> settings_of_test(const Problem& problem, const std::string& test) const;

    // Whether a file or a test of this name would be among its own.
    bool covers(const fs::path& name) const;
    // These three add what does not lie in data/, as if it did.
    void add_file(const std::string& name, fs::path place);
    void add_settings(Problem& problem, const fs::path& file, const Yaml& given);
    void add_test_settings(const std::string& test, const Yaml& yaml) { test_settings_.emplace(test, yaml); }

private:
    void list(const Problem& problem, const fs::path& folder);

    fs::path top_;
    std::set<fs::path> folders_;
    std::set<std::string> files_;
    std::map<std::string, fs::path> elsewhere_;
    std::map<std::string, Yaml> test_settings_;
    std::map<std::string, Yaml> settings_;
};

bool is_settings_file(const fs::path& file);

}  // namespace judge::package
