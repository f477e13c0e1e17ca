#include "judge/package/icpc/data/data_folder.hpp"

#include <spdlog/spdlog.h>

#include "judge/base/text/text.hpp"
#include "judge/package/icpc/leniency.hpp"
#include "judge/package/names.hpp"

namespace judge::package {
namespace {

constexpr const char* legacy_settings_file = "testdata.yaml";
constexpr const char* new_settings_file = "test_group.yaml";

constexpr KnownKeys group_keys{
    .shared = "",
    .legacy_only =
        "on_reject grading grader_flags input_validator_flags output_validator_flags accept_score "
        "reject_score range scoring",
    .new_only =
        "max_score score_aggregation static_validation_score require_pass args input_validator_args "
        "static_validator_args output_validator_args input_visualizer_args output_visualizer_args "
        "full_feedback"};

}  // namespace

bool is_settings_file(const fs::path& file) {
    return file.filename() == legacy_settings_file || file.filename() == new_settings_file;
}

DataFolder::DataFolder(Problem& problem, std::initializer_list<fs::path> folders)
    : top_(problem.directory / "data"), folders_(folders) {
    for (const char* file : {legacy_settings_file, new_settings_file}) {
        if (fs::exists(fs::symlink_status(path(file)))) {
            files_.insert(file);
        }
    }
    for (const fs::path& folder : folders) {
        list(problem, folder);
    }
    for (const std::string& file : files_) {
        if (file.ends_with(".yaml") && is_settings_file(file) && !contains(file, ".files/")) {
            add_settings(problem, file, Yaml::load(path(file), problem.constants));
        }
    }
}

void DataFolder::list(const Problem& problem, const fs::path& folder) {
    if (!fs::exists(fs::symlink_status(path(folder)))) {
        return;
    }
    for (const fs::path& file : list_files(path(folder), is_hidden, most_package_files)) {
        // Only the newest format has a judge pass over unusual names.
        if (problem.format == PackageFormat::icpc_2025_09 ? is_package_path(file.native())
                                                          : printable_line(file.native()) == file.native()) {
            files_.insert(folder / file);
        } else if (file.extension() == ".in") {
            spdlog::warn(
                "{} is not a test: the format allows only letters, digits, '_', '-' and '.' in names",
                printable_line(path(folder / file).native()));
        }
    }
}

bool DataFolder::covers(const fs::path& name) const {
    return !name.has_parent_path() || folders_.contains(*name.begin());
}

void DataFolder::add_file(const std::string& name, fs::path place) {
    files_.insert(name);
    elsewhere_[name] = std::move(place);
}

std::optional<Yaml> DataFolder::settings_of_test(const Problem& problem, const std::string& test) const {
    if (has(test + ".yaml")) {
        return Yaml::load(path(test + ".yaml"), problem.constants);
    }
    return test_settings_.contains(test) ? std::optional(test_settings_.at(test)) : std::nullopt;
}

void DataFolder::add_settings(Problem& problem, const fs::path& file, const Yaml& given) {
    if (!has(file)) {
        elsewhere_[file] = problem.generators / "generators.yaml";
    }
    // Scripts that write these files repeat this key, which changes no verdict.
    std::vector<int> repeats;
    const Yaml yaml = given.with_last_of("input_validator_flags", repeats);
    for (const int line : repeats) {
        problem.remarks.push_back(
            {.code = "duplicate-key",
             .message = "input_validator_flags is given twice, and only the last counts",
             .hint = "Put all the flags on one line.",
             .file = path(file),
             .line = line});
    }
    if (!settings_.emplace(file.parent_path(), yaml).second) {
        refuse_package(path(file), "this folder has both test_group.yaml and testdata.yaml",
                       "Keep one of them.");
    }
    if (problem.is_legacy() != (file.filename() == legacy_settings_file)) {
        remark_on_mixture(problem, path(file), "a file of this name");
    } else if (!problem.is_legacy() && !file.has_parent_path()) {
        remark_on_mixture(problem, path(file), "a file directly in data/");
    }
    check_keys(problem, yaml, path(file), group_keys);
}

std::optional<Yaml> DataFolder::own(const fs::path& folder, std::string_view key) const {
    const auto found = settings_.find(folder);
    return found == settings_.end() ? std::nullopt : found->second.find(key);
}

std::optional<Yaml> DataFolder::inherited(fs::path folder, std::string_view key) const {
    while (!own(folder, key) && !folder.empty()) {
        folder = folder.parent_path();
    }
    return own(folder, key);
}

}  // namespace judge::package
