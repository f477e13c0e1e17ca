#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "judge/base/files/files.hpp"
#include "judge/model/syntax.hpp"
#include "judge/sandbox/run.hpp"

namespace judge::toolchain {

#ifdef __x86_64__
constexpr bool is_x86_64 = true;
#else
constexpr bool is_x86_64 = false;
#endif

// A package's program that brings its own `build` or `run`.
constexpr const char* script_language = "script";

// A row of languages.yaml.
struct Language {
    std::string id;
    std::string code;  // in the package format; several rows may share one
    std::string name;
    std::vector<std::string> extensions;  // of the files that are compiled; the first is the usual one
    std::vector<std::string> headers;
    std::string shebang;  // a first line of #! with this word decides the language
    std::vector<std::string> main_files;
    std::vector<std::string> main_marks;  // words that only the starting file is likely to have
    bool main_class = false;
    bool file_classes = false;  // a function outside every class is in a class named after its file
    bool only_for_packages = false;
    Syntax syntax;

    std::string compiler;
    std::string debian_package;
    std::vector<std::string> version{"--version"};
    // These three are commands, and get the compiler's path as their next argument.
    std::vector<std::string> version_command;  // instead of `version`
    std::vector<std::string> launcher;
    std::vector<std::string> prebuild;  // fills the folder .library, once for all compilations
    bool compiles_slowly = false;
    std::vector<std::string> flags;
    std::vector<std::string> common_flags;
    std::vector<std::string> x86_64_flags;
    std::vector<std::string> define;  // the arguments that define "{name}"; empty if it has no such thing
    std::vector<std::string> define_with_value;
    bool gcc_shortcuts = false;
    std::string precompiled_header;
    bool class_archive = false;
    std::vector<std::string> compile;  // after the flags; empty if there is nothing to compile
    std::vector<std::string> compile_environment;
    std::vector<std::string> error_marks;  // of the line that tells best why a compilation failed

    std::vector<std::string> run;
    sandbox::Runtime runtime;  // its paths may still hold wildcards
    Bytes runtime_memory;      // on top of the limit
    std::string example;
};

// Those that come with the judge, and then the user's. Throws InputError for a mistake in the user's file.
const std::vector<Language>& languages();
// Changes and adds rows as a file says.
void read_languages(const fs::path& file, std::vector<Language>& table);

// Throws InputError for an unknown one.
const Language& language_named(std::string_view id);
// Null if the name says nothing.
const Language* language_of(const fs::path& file);
bool is_source(const Language& language, const fs::path& file);
bool is_header(const Language& language, const fs::path& file);

// The user's PATH is not searched: the sandbox could not read what it finds.
std::optional<std::string> find_tool(const std::string& name);

}  // namespace judge::toolchain
