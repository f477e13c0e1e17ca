#include "judge/package/olympiad/task_files.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/files/temporary_directory.hpp"
#include "judge/base/text/text.hpp"
#include "judge/base/text/text_file.hpp"

namespace judge::package {
namespace {

[[noreturn]] void refuse_task_binary(const fs::path& file) {
    refuse_package(file, "this program comes without its source, and a task's binaries are never run",
                   fmt::format("Put its source beside it, such as {}.cpp.", file.stem().native()));
}

// A key that is only a part of another, as "diff" is of "difficulty", is no slip of the fingers.
std::vector<std::string> of_like_length(std::vector<std::string> keys, const std::string& given) {
    std::erase_if(keys,
                  [&](const std::string& key) { return std::abs(std::ssize(key) - std::ssize(given)) > 2; });
    return keys;
}

}  // namespace

void TaskLine::refuse(std::string message, std::string hint) const {
    refuse_package(file, std::move(message), std::move(hint), line);
}

void TaskLine::refuse_feature(std::string_view feature, std::string hint) const {
    throw InputError({.code = "unsupported-package",
                      .message = fmt::format("{} is not supported", feature),
                      .hint = std::move(hint),
                      .file = file,
                      .line = line});
}

TaskLine line_of(const Yaml& yaml) {
    return {.file = yaml.file(), .line = yaml.line()};
}

std::vector<NumberedLine> numbered_lines(const fs::path& file) {
    constexpr Bytes longest_list = mebibytes(8);
    if (!fs::is_regular_file(file) || fs::file_size(file) > longest_list.count) {
        refuse_package(file, "this is not a text file of at most " + to_text(longest_list),
                       "Check that it is the right file.");
    }
    const std::string text = read_text_file(file);
    std::vector<NumberedLine> lines;
    int number = 0;
    for (const std::string_view line : lines_of(text)) {
        ++number;
        if (!trimmed(line).empty()) {
            lines.push_back({.text = std::string(trimmed(line)), .place = {.file = file, .line = number}});
        }
    }
    return lines;
}

void check_task_keys(Problem& problem, const Yaml& yaml, std::string_view known) {
    const std::vector<std::string> keys = split(known, " ");
    for (const auto& [key, value] : yaml.entries()) {
        if (std::ranges::count(keys, key) > 0) {
            continue;
        }
        const std::string message = fmt::format("unknown key \"{}\"", printable_line(key));
        if (const std::string hint = suggest(key, of_like_length(keys, key));
            hint.starts_with("Did you mean")) {
            value.refuse(message, hint.substr(0, hint.find('?') + 1) + " If not, remove it.");
        }
        problem.remarks.push_back({.code = "unknown-key",
                                   .message = message + " has no effect",
                                   .hint = "Remove it, unless another tool reads it.",
                                   .file = value.file(),
                                   .line = value.line()});
    }
}

std::optional<Yaml> find_any(const Yaml& yaml, std::initializer_list<std::string_view> keys) {
    for (const std::string_view key : keys) {
        if (std::optional<Yaml> value = yaml.find(key)) {
            return value;
        }
    }
    return std::nullopt;
}

bool flag_or(const Yaml& yaml, std::string_view key, bool otherwise) {
    const std::optional<Yaml> value = yaml.find(key);
    return value ? value->boolean() : otherwise;
}

std::string text_or(const Yaml& yaml, std::string_view key, std::string_view otherwise) {
    const std::optional<Yaml> value = yaml.find(key);
    return value ? value->text() : std::string(otherwise);
}

Seconds time_limit_in(const Yaml& seconds) {
    return Seconds(seconds.number(shortest_time_limit.count(), longest_time_limit.count()));
}

Bytes memory_limit_in(const Yaml& mebibyte_count) {
    return mebibytes(mebibyte_count.whole_number(1, largest_size_limit));
}

fs::path task_path(const fs::path& folder, const std::string& name, const TaskLine& place) {
    const fs::path path = fs::path(name).lexically_normal();
    if (name.empty() || contains(name, std::string_view("\0", 1)) || path.is_absolute() ||
        *path.begin() == "..") {
        place.refuse(fmt::format("\"{}\" is not a path within the task", printable_line(name)),
                     "Copy the file into the task's folder, and give its path from there.");
    }
    return folder / path;
}

fs::path task_file(const fs::path& folder, const std::string& name, const TaskLine& place) {
    fs::path path = task_path(folder, name, place);
    if (std::error_code unusable; !fs::is_regular_file(path, unusable)) {
        place.refuse(fmt::format("there is no file {}", printable_line(name)),
                     "Add the file, or mend its name here.");
    }
    return path;
}

std::vector<fs::path> files_in(const fs::path& folder) {
    std::vector<fs::path> files = fs::is_directory(folder) ? sorted_entries(folder) : std::vector<fs::path>();
    std::erase_if(files, [](const fs::path& file) {
        std::error_code dangling;
        return is_hidden(file.filename().native()) || !fs::is_regular_file(file, dangling);
    });
    return files;
}

std::string language_code_by_name(const fs::path& file) {
    static const std::map<std::string, std::string> codes{
        {".c", "c"},         {".cc", "cpp"},        {".cpp", "cpp"},    {".cxx", "cpp"},
        {".c++", "cpp"},     {".cs", "csharp"},     {".go", "go"},      {".hs", "haskell"},
        {".java", "java"},   {".js", "javascript"}, {".kt", "kotlin"},  {".ml", "ocaml"},
        {".pas", "pascal"},  {".php", "php"},       {".py", "python3"}, {".py3", "python3"},
        {".py2", "python2"}, {".rb", "ruby"},       {".rs", "rust"}};
    const auto found = codes.find(file.extension());
    return found == codes.end() ? "" : found->second;
}

bool is_task_source(const fs::path& file) {
    return !language_code_by_name(file).empty() || file.extension() == ".sh" ||
           (!file.has_extension() && plain_text(read_file(file, Bytes{16})).starts_with("#!"));
}

std::vector<fs::path> sources_named(const fs::path& folder, std::string_view stems) {
    std::vector<fs::path> sources;
    for (const std::string& stem : split(stems, " ")) {
        const fs::path bare = folder / stem;
        for (const fs::path& file : files_in(bare.parent_path())) {
            if (file.stem() == bare.filename() && is_task_source(file)) {
                sources.push_back(file);
            }
        }
    }
    std::ranges::stable_sort(sources, {}, [](const fs::path& file) {
        const std::string code = language_code_by_name(file);
        return std::tuple(code != "cpp", code != "c", code != "python3", code.empty());
    });
    return sources;
}

fs::path program_named(const fs::path& folder, std::string_view stems) {
    std::vector<fs::path> sources = sources_named(folder, stems);
    // A script without an ending is what building another has left.
    if (sources.size() > 1) {
        std::erase_if(sources, [](const fs::path& file) { return !file.has_extension(); });
    }
    if (sources.size() > 1) {
        refuse_package(sources[1],
                       fmt::format("this program is also there as {}", sources[0].filename().native()),
                       "Remove or rename the one that is not in use.");
    }
    if (!sources.empty()) {
        return sources.front();
    }
    for (const std::string& stem : split(stems, " ")) {
        for (const std::string& name : {stem, stem + ".exe"}) {
            if (fs::is_regular_file(folder / name)) {
                refuse_task_binary(folder / name);
            }
        }
    }
    return {};
}

fs::path task_source(const fs::path& folder, const std::string& name, const TaskLine& place) {
    fs::path file = task_file(folder, name, place);
    if (!is_task_source(file)) {
        place.refuse(
            fmt::format("{} is not a source in a known language, and a task's binaries are never run",
                        printable_line(name)),
            "Name the program's source here.");
    }
    return file;
}

fs::path first_file_of(const fs::path& folder, std::string_view names) {
    for (const std::string& name : split(names, " ")) {
        if (std::error_code unusable; fs::is_regular_file(folder / name, unusable)) {
            return folder / name;
        }
    }
    return {};
}

void attach_folder(Problem& problem, const fs::path& folder) {
    constexpr std::size_t most_attachments = 1000;
    if (!fs::is_directory(folder)) {
        return;
    }
    try {
        for (const fs::path& file : list_files(folder, is_hidden, most_attachments)) {
            problem.attachments[file] = folder / file;
        }
    } catch (const InputError& error) {
        // They change no verdict.
        Diagnostic remark = error.diagnostic();
        remark.code = "no-effect";
        remark.message += ", so the attachments are left out";
        problem.remarks.push_back(std::move(remark));
    }
}

void list_customary_solutions(Problem& problem, const fs::path& folder, std::string_view stems) {
    if (fs::exists(problem.submissions)) {
        return;
    }
    for (const fs::path& source : sources_named(folder, stems)) {
        problem.solutions.push_back({.label = "accepted", .path = source});
    }
}

fs::path derived_folder(Problem& problem) {
    if (!problem.derived) {
        problem.derived = std::make_shared<TemporaryDirectory>(fs::temp_directory_path(), "judge-task-");
    }
    return std::static_pointer_cast<const TemporaryDirectory>(problem.derived)->path();
}

}  // namespace judge::package
