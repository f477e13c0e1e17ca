#include "judge/classroom/download/program_choice.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <span>
#include <tuple>

#include "judge/base/diagnostic.hpp"
#include "judge/base/text/encoding.hpp"
#include "judge/base/text/text.hpp"
#include "judge/classroom/download/course_names.hpp"
#include "judge/package/archive/file_bundle.hpp"
#include "judge/toolchain/source/cpp_tokens.hpp"
#include "judge/toolchain/source/java_source.hpp"
#include "judge/toolchain/source/source.hpp"

namespace judge::classroom {
namespace {

using toolchain::Language;
using HandedFiles = std::vector<HandedFile>;

constexpr std::size_t most_sources = 200;

std::string few_names(const std::vector<std::string>& names) {
    const std::size_t named = std::min<std::size_t>(names.size(), 3);
    return fmt::format("{}{}", fmt::join(std::span(names).first(named), ", "),
                       named < names.size() ? fmt::format(" and {} more", names.size() - named) : "");
}

// The numbers in a name, by which "a (2).c" comes after "a.c", and "v10" after "v9".
std::vector<std::pair<std::size_t, std::string>> numbers_in_name(std::string name) {
    std::ranges::replace_if(name, [](char letter) { return letter < '0' || letter > '9'; }, ' ');
    std::vector<std::pair<std::size_t, std::string>> numbers;
    for (const std::string& number : split(name, " ")) {
        numbers.emplace_back(number.size(), number);
    }
    return numbers;
}

// What the versions of one file have in common.
std::string versionless(const std::string& path) {
    std::string name = replace_each(lower_case(path), {{"_v", ""}, {"-v", ""}, {" v", ""}});
    std::erase_if(name, [](char letter) { return contains("0123456789 ()-_", {&letter, 1}); });
    return name;
}

const Language* commonest_handed_language(const HandedFiles& files) {
    std::map<const Language*, std::size_t> sizes;
    for (const HandedFile& file : files) {
        const Language* language = toolchain::language_of(as_source_name(file.path));
        if (language != nullptr && !language->only_for_packages && file.fault.empty()) {
            sizes[language] += trimmed(file.content).empty() ? 1U : 1000U;
        }
    }
    const auto most = std::ranges::max_element(sizes, {}, [](const auto& entry) { return entry.second; });
    return most == sizes.end() ? nullptr : most->first;
}

// The name that the file had before a browser or a course system numbered it.
std::string original_name(const HandedFile& file, const Language& language) {
    fs::path path = as_source_name(file.path);
    std::string stem = path.stem();
    if (const std::size_t open = stem.rfind('('); open != std::string::npos && open > 0 &&
                                                  stem.ends_with(')') &&
                                                  is_number(stem.substr(open + 1, stem.size() - open - 2))) {
        stem = std::string(trimmed(stem.substr(0, open)));
    }
    if (language.main_class && !language.file_classes) {
        const std::string type = toolchain::outline_of_java(plain_text(file.content)).public_type;
        stem = type.empty() ? stem : type;
    }
    return path.replace_filename(stem + path.extension().native());
}

struct Source {
    const HandedFile* file;
    fs::path name;
    std::string text;
};

// A student's own tests and their like.
bool is_students_tool(const Source& source) {
    const std::string stem = lower_case(source.name.stem().native());
    return stem.starts_with("test") || stem.ends_with("_test") ||
           source.name.stem().native().ends_with("Test") || stem == "gen" || stem == "generator" ||
           stem.starts_with("brute");
}

bool has_main_function(const Source& source, const Language& language) {
    if (language.main_class && !language.file_classes) {
        return !toolchain::outline_of_java(source.text).main_classes.empty();
    }
    if (!language.gcc_shortcuts) {
        return std::ranges::any_of(language.main_marks,
                                   [&](const std::string& mark) { return contains(source.text, mark); });
    }
    std::vector<toolchain::Token> tokens = toolchain::cpp_tokens(source.text);
    std::erase_if(tokens, [](const auto& token) { return token.kind == toolchain::TokenKind::inert; });
    return std::ranges::adjacent_find(tokens, [](const auto& name, const auto& next) {
               return name.text == "main" && next.text == "(";
           }) != tokens.end();
}

// Whether another file imports it or calls its class.
bool is_used_by_another(const Source& source, const std::vector<Source>& all, const Language& language) {
    const std::string stem = source.name.stem();
    const std::vector<std::string> uses =
        language.main_class
            ? std::vector<std::string>{"new " + stem + "(", " " + stem + ".", "(" + stem + "."}
            : std::vector<std::string>{"import " + stem + "\n", "import " + stem + " ", "from " + stem + " ",
                                       "./" + stem};
    return !language.gcc_shortcuts && std::ranges::any_of(all, [&](const Source& other) {
        return !is_students_tool(other) &&
               versionless(other.name.filename()) != versionless(source.name.filename()) &&
               std::ranges::any_of(uses, [&](const std::string& use) { return contains(other.text, use); });
    });
}

// The files in which a program could start.
std::vector<const Source*> starting_files(const std::vector<Source>& sources, const Language& language) {
    std::vector<const Source*> with_main;
    std::vector<const Source*> unused;
    for (const Source& source : sources) {
        if (toolchain::is_source(language, source.name) && !is_used_by_another(source, sources, language)) {
            unused.push_back(&source);
            if (has_main_function(source, language)) {
                with_main.push_back(&source);
            }
        }
    }
    // A script needs no main function.
    const bool has_none =
        std::ranges::all_of(with_main, [](const Source* one) { return is_students_tool(*one); });
    return has_none && !language.gcc_shortcuts && !language.main_class ? unused : with_main;
}

const Source* likeliest_start(const std::vector<const Source*>& starts, const Language& language) {
    std::map<std::string, const Source*> last_versions;
    for (const Source* start : starts) {
        last_versions[versionless(start->name)] = start;
    }
    const auto rank = [&](const auto& entry) {
        const Source& source = *entry.second;
        const std::string stem = lower_case(source.name.stem().native());
        const bool is_usual =
            stem == "main" ||
            std::ranges::count(language.main_files, lower_case(source.name.filename().native())) > 0;
        return std::tuple(!is_students_tool(source), !trimmed(source.text).empty(), is_usual,
                          -std::ranges::count(source.name.native(), '/'), source.file->modified, source.name);
    };
    return std::ranges::max_element(last_versions, {}, rank)->second;
}

// Leaves one program of several, and returns the file in which it starts, if that is known.
fs::path keep_one_program(std::vector<Source>& sources, const Language& language,
                          std::vector<std::string>& left_out) {
    const std::vector<const Source*> starts = starting_files(sources, language);
    if (starts.empty()) {
        return {};
    }
    fs::path chosen = likeliest_start(starts, language)->name;
    std::set<fs::path> rivals;
    for (const Source* start : starts) {
        if (start->name != chosen) {
            left_out.push_back(start->file->path);
            const fs::path folder = start->name.parent_path();
            rivals.insert(is_beneath(chosen, folder) ? start->name : folder);
        }
    }
    std::erase_if(sources, [&](const Source& source) {
        return std::ranges::any_of(rivals,
                                   [&](const fs::path& rival) { return is_beneath(source.name, rival); });
    });
    return chosen;
}

// In the order of their versions, and only the last of those that had one name.
std::vector<Source> sources_among(const HandedFiles& files, const Language& language,
                                  std::vector<std::string>& left_out) {
    std::vector<Source> sources;
    for (const HandedFile& file : files) {
        const fs::path path = as_source_name(file.path);
        if (!file.fault.empty() || path.filename() == "module-info.java" ||
            (!toolchain::is_source(language, path) && !toolchain::is_header(language, path))) {
            continue;
        }
        const fs::path name = original_name(file, language);
        if (const auto older = std::ranges::find(sources, name, &Source::name); older != sources.end()) {
            left_out.push_back(older->file->path);
            sources.erase(older);
        }
        sources.push_back({.file = &file, .name = name, .text = plain_text(file.content)});
        if (sources.size() > most_sources) {
            throw InputError({.code = "too-large",
                              .message = fmt::format("there are more than {} source files", most_sources),
                              .hint = {}});
        }
    }
    return sources;
}

Program program_of(const std::vector<Source>& sources, const fs::path& start, const Language& language,
                   Bytes limit) {
    fs::path top = sources.front().name.parent_path();
    while (
        !std::ranges::all_of(sources, [&](const Source& source) { return is_beneath(source.name, top); })) {
        top = top.parent_path();
    }
    package::Files files;
    for (const Source& source : sources) {
        files[package::safe_file_name(source.name.lexically_relative(top).native())] = source.file->content;
    }
    package::require_tree(files);
    Program program = toolchain::program_from(files, language.id, limit);
    if (program.is_directory && !start.empty() && !language.main_class && !language.gcc_shortcuts) {
        program.entry_point = package::safe_file_name(start.lexically_relative(top).native());
    }
    return program;
}

void choose_among_sources(const HandedFiles& files, const Language& language, Bytes limit, Student& student) {
    std::vector<std::string> left_out;
    std::vector<Source> sources = sources_among(files, language, left_out);
    if (sources.empty()) {
        return;
    }
    const fs::path start = sources.size() > 1 ? keep_one_program(sources, language, left_out) : fs::path();
    student.program = program_of(sources, start, language, limit);
    if (!left_out.empty()) {
        std::vector<std::string> judged;
        judged.reserve(sources.size());
        for (const Source& source : sources) {
            judged.push_back(source.file->path);
        }
        student.notes.push_back(fmt::format("There are several versions or programs: judged {}, and not {}.",
                                            few_names(judged), few_names(left_out)));
    }
}

// A script with no ending, or any lone text if the teacher has named the language.
void choose_among_texts(const HandedFiles& files, const DownloadOptions& options, Student& student) {
    for (const HandedFile& file : files) {
        if (!student.program && file.fault.empty() && !file.content.empty() &&
            (file.content.starts_with("#!") || (!options.language.empty() && files.size() == 1))) {
            student.program = toolchain::program_from({{fs::path(file.path).filename(), file.content}},
                                                      options.language, options.source_limit);
        }
    }
}

std::string why_no_source(const HandedFiles& files) {
    if (files.empty()) {
        return "No file was handed in.";
    }
    std::vector<std::string> names;
    for (const HandedFile& file : files) {
        if (!file.fault.empty()) {
            return fmt::format("{} {}.", file.path.empty() ? "The folder" : file.path, file.fault);
        }
        if (std::set<fs::path>{".7z", ".rar", ".tar", ".tgz", ".gz", ".xz", ".bz2"}.contains(
                fs::path(lower_case(file.path)).extension())) {
            return fmt::format("{} was not opened, as only ZIP archives are.", file.path);
        }
        names.push_back(file.path);
    }
    return fmt::format("No source code was handed in, only {}.", few_names(names));
}

std::string why_unusable(const Program& program, Bytes limit) {
    if (program.over_size_limit) {
        return fmt::format("{} is larger than the limit of {}.", program.name, to_text(limit));
    }
    const bool is_empty =
        std::ranges::all_of(program.files, [](const auto& file) { return trimmed(file.second).empty(); });
    return is_empty ? program.name + " is empty." : "";
}

}  // namespace

Student choose_program(HandedWork work, const DownloadOptions& options) {
    Student student{.id = {}, .name = {}, .fault = work.fault};
    if (!student.fault.empty()) {
        return student;
    }
    std::ranges::stable_sort(work.files, {},
                             [](const HandedFile& file) { return numbers_in_name(file.path); });
    const Language* language = commonest_handed_language(work.files);
    // --language cpp17 is for those who wrote C++, and not for the one who wrote Python.
    if (const Language* named =
            options.language.empty() ? nullptr : &toolchain::language_named(options.language);
        named != nullptr && language != nullptr &&
        toolchain::is_source(*named, "a" + language->extensions.front())) {
        language = named;
    }
    try {
        if (language != nullptr) {
            choose_among_sources(work.files, *language, options.source_limit, student);
        } else {
            choose_among_texts(work.files, options, student);
        }
        student.fault = student.program ? why_unusable(*student.program, options.source_limit)
                                        : why_no_source(work.files);
    } catch (const InputError& error) {
        student.fault = printable_line(error.diagnostic().located_message()) + ".";
    }
    if (!student.fault.empty()) {
        student.program.reset();
        return student;
    }
    if (const auto unread =
            std::ranges::find_if(work.files, [](const HandedFile& file) { return !file.fault.empty(); });
        unread != work.files.end()) {
        student.notes.push_back(fmt::format("{} was left out, as it {}.", unread->path, unread->fault));
    }
    return student;
}

}  // namespace judge::classroom
