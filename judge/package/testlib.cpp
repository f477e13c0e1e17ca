#include "judge/package/testlib.hpp"

#include <algorithm>
#include <set>

#include "judge/base/text/encoding.hpp"
#include "judge/base/text/text.hpp"

namespace judge::package {
namespace {

constexpr std::string_view testlib_guard = "_TESTLIB_H_";

// Empty for what is no C++, or cannot be read; building it reports that.
std::string cpp_source_at(const fs::path& file) {
    const std::vector<std::string> endings = split(".cpp .cc .cxx .c++ .h .hpp", " ");
    std::error_code unreadable;
    return std::ranges::count(endings, lower_case(file.extension().native())) > 0 &&
                   fs::is_regular_file(file, unreadable)
               ? plain_text(read_up_to(open_input(file, "source file").get(), mebibytes(16)))
               : "";
}

// A source with testlib pasted into it names all of its functions.
std::string_view after_testlib(std::string_view source) {
    const std::size_t end = contains(source, testlib_guard) ? source.rfind("__testlib_") : std::string::npos;
    return source.substr(end == std::string::npos ? 0 : end);
}

// A definition directly under an #ifdef counts only if that name is defined before.
bool defines_icpc_exit_code(std::string_view source) {
    std::set<std::string> defined;
    std::vector<bool> in_force{true};
    for (const std::string_view line : lines_of(source)) {
        const std::vector<std::string> words = split(trimmed(line).starts_with('#') ? line : "", "# \t()");
        const std::string directive = words.empty() ? "" : words.front();
        if (directive.starts_with("if") || (directive == "elif" && in_force.size() > 1)) {
            const bool asks = directive == "ifdef" || (words.size() == 3 && words[1] == "defined");
            in_force.resize(in_force.size() + (directive == "elif" ? 0 : 1));
            in_force.back() = !asks || defined.contains(words.back());
        } else if (directive == "else") {
            in_force.back() = true;
        } else if (directive == "endif" && in_force.size() > 1) {
            in_force.pop_back();
        } else if (directive == "define" && words.size() > 1 && in_force.back()) {
            defined.insert(words[1]);
            if (words[1] == "OK_EXIT_CODE" && words.size() > 2 && words[2] == "42") {
                return true;
            }
        }
    }
    return false;
}

bool exits_as_icpc_by_itself(std::string_view own_source) {
    const std::vector<std::string> words = split(own_source, " \t\n()=,;:?{}");
    return std::ranges::count(words, "42") > 0 && std::ranges::count(words, "43") > 0;
}

// The headers beside a program that its sources name, other than testlib's.
std::string named_headers_beside(const fs::path& program, std::string_view sources) {
    std::string text;
    for (const fs::path& file : sorted_entries(program.parent_path())) {
        const std::string name = file.filename();
        if (file.extension().native().starts_with(".h") && name != testlib_header &&
            contains(sources, name)) {
            text += cpp_source_at(file) + "\n";
        }
    }
    return text;
}

std::vector<fs::path> folders_beneath(const std::vector<fs::path>& parents) {
    std::vector<fs::path> folders;
    for (const fs::path& parent : parents) {
        std::ranges::copy_if(sorted_entries(parent), std::back_inserter(folders), [](const fs::path& path) {
            std::error_code unreadable;
            return !is_hidden(path.filename().native()) && path.filename() != "data" &&
                   fs::is_directory(fs::symlink_status(path, unreadable));
        });
    }
    return folders;
}

std::vector<fs::path> files_other_than_testlib(const fs::path& program) {
    std::vector<fs::path> files = fs::is_directory(program) ? sorted_entries(program) : std::vector{program};
    std::erase(files, program / testlib_header);
    return files;
}

}  // namespace

std::string own_source_of(const fs::path& program) {
    std::string own;
    for (const fs::path& file : files_other_than_testlib(program)) {
        own.append(after_testlib(cpp_source_at(file))).append("\n");
    }
    return own;
}

TestlibUse testlib_use_of(const Problem& problem, const fs::path& program) {
    // Its scripts decide how it is called.
    if (std::error_code unusable;
        fs::is_regular_file(program / "build", unusable) || fs::is_regular_file(program / "run", unusable)) {
        return {};
    }
    const std::string own = own_source_of(program);
    TestlibUse use{.checks = contains(own, "registerTestlib") || contains(own, "registerChecker"),
                   .interacts = contains(own, "registerInteraction")};
    if (use.checks || use.interacts) {
        std::string whole;
        for (const fs::path& file : files_other_than_testlib(program)) {
            whole += cpp_source_at(file) + "\n";
        }
        whole += named_headers_beside(program, whole);
        whole += contains(whole, "__testlib_") ? "" : cpp_source_at(find_testlib(problem, program));
        use.speaks_icpc = defines_icpc_exit_code(whole) || exits_as_icpc_by_itself(own);
    }
    return use;
}

bool uses_testlib(const std::map<std::string, std::string>& files) {
    return std::ranges::any_of(files, [](const auto& file) {
        return fs::path(file.first).filename() == testlib_header || contains(file.second, testlib_guard);
    });
}

fs::path find_testlib(const Problem& problem, const fs::path& program) {
    constexpr int deepest = 3;
    const auto first_in = [](const std::vector<fs::path>& folders) {
        const auto found = std::ranges::find_if(folders, [](const fs::path& folder) {
            std::error_code unusable;
            return !folder.empty() && fs::is_regular_file(folder / testlib_header, unusable);
        });
        return found == folders.end() ? fs::path() : *found / testlib_header;
    };
    std::vector<fs::path> folders{program, program.parent_path()};
    folders.insert(folders.end(), problem.header_folders.begin(), problem.header_folders.end());
    folders.insert(folders.end(), {problem.generators, problem.directory});
    fs::path header = first_in(folders);
    // Loose tests may lie in a folder with all of their owner's other files.
    if (problem.format == PackageFormat::loose || problem.directory.empty()) {
        return header;
    }
    folders = {problem.directory};
    for (int depth = 0; depth < deepest && header.empty(); ++depth) {
        folders = folders_beneath(folders);
        header = first_in(folders);
    }
    return header;
}

}  // namespace judge::package
