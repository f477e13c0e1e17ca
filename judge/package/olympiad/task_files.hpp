#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "judge/base/text/yaml.hpp"
#include "judge/model/problem.hpp"

// Finding a task's files, and saying what is wrong with them.
namespace judge::package {

// The line of a task's file that asked for something.
struct TaskLine {
    fs::path file{};
    int line = 0;

    [[noreturn]] void refuse(std::string message, std::string hint) const;
    // For what the format has and the judge cannot do.
    [[noreturn]] void refuse_feature(std::string_view feature, std::string hint) const;
};

TaskLine line_of(const Yaml& yaml);

// The lines of a text file that are not blank, trimmed.
struct NumberedLine {
    std::string text;
    TaskLine place;
};
std::vector<NumberedLine> numbered_lines(const fs::path& file);

// Refuses what looks like a misspelling of one of the `known` words, and remarks on any other key.
void check_task_keys(Problem& problem, const Yaml& yaml, std::string_view known);
// The value of the first of these keys that is there.
std::optional<Yaml> find_any(const Yaml& yaml, std::initializer_list<std::string_view> keys);
bool flag_or(const Yaml& yaml, std::string_view key, bool otherwise);
std::string text_or(const Yaml& yaml, std::string_view key, std::string_view otherwise);
Seconds time_limit_in(const Yaml& seconds);
Bytes memory_limit_in(const Yaml& mebibyte_count);

// A path that a task's file gives, from `folder`. The first refuses one that leads out of it, and the second
// also one that is not an ordinary file.
fs::path task_path(const fs::path& folder, const std::string& name, const TaskLine& place);
fs::path task_file(const fs::path& folder, const std::string& name, const TaskLine& place);
// Empty for a folder that is not there.
std::vector<fs::path> files_in(const fs::path& folder);

// The package format's code for the language of a source, by its name. Empty for any other file.
std::string language_code_by_name(const fs::path& file);
// Whether it is a source or a script, and so no binary.
bool is_task_source(const fs::path& file);
// The sources that are called one of `stems`, such as "check/checker", with any ending. C++ comes first.
std::vector<fs::path> sources_named(const fs::path& folder, std::string_view stems);
// The only such source, or an empty path. Refuses a binary that has no source.
fs::path program_named(const fs::path& folder, std::string_view stems);
// Refuses a binary.
fs::path task_source(const fs::path& folder, const std::string& name, const TaskLine& place);

// The first of these files that is there, or an empty path.
fs::path first_file_of(const fs::path& folder, std::string_view names);
void attach_folder(Problem& problem, const fs::path& folder);
// For a format that has no place for solutions: takes those called one of `stems` for accepted ones.
void list_customary_solutions(Problem& problem, const fs::path& folder, std::string_view stems);
// A private directory that lasts as long as the problem and its copies.
fs::path derived_folder(Problem& problem);

}  // namespace judge::package
