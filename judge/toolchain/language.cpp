#include "judge/toolchain/language.hpp"

#include <unistd.h>

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/diagnostic.hpp"
#include "judge/base/environment.hpp"
#include "judge/base/text/text.hpp"

namespace judge::toolchain {
namespace {

// ".C" is C++ and ".c" is not, but ".CPP" is only ".cpp" shouted.
bool has_extension(const fs::path& file, const std::vector<std::string>& extensions) {
    const std::string extension = file.extension();
    return std::ranges::any_of(extensions, [&](const std::string& known) {
        return known == extension || (extension != ".C" && known == lower_case(extension));
    });
}

std::optional<fs::path> users_table() {
    if (const std::optional<std::string> chosen = environment_variable("JUDGE_LANGUAGES")) {
        return *chosen;
    }
    const fs::path home = environment_variable("HOME").value_or("");
    const fs::path file =
        fs::path(environment_variable("XDG_CONFIG_HOME").value_or(home / ".config")) / "judge/languages.yaml";
    std::error_code unreachable;
    return file.is_absolute() && fs::exists(file, unreachable) ? std::optional(file) : std::nullopt;
}

std::vector<Language> read_tables() {
    const fs::path bundled = bundled_data_directory() / "languages.yaml";
    if (!fs::exists(bundled)) {
        throw JudgeError({.code = "broken-installation",
                          .message = "the table of languages is missing",
                          .hint = "Install judge again; the program does not work copied on its own.",
                          .file = bundled});
    }
    std::vector<Language> table;
    read_languages(bundled, table);
    if (const std::optional<fs::path> file = users_table()) {
        read_languages(*file, table);
    }
    return table;
}

}  // namespace

const std::vector<Language>& languages() {
    static const std::vector<Language> table = read_tables();
    return table;
}

const Language& language_named(std::string_view id) {
    std::vector<std::string> ids;
    for (const Language& language : languages()) {
        if (language.id == lower_case(id)) {
            return language;
        }
        if (!language.only_for_packages) {
            ids.push_back(language.id);
        }
    }
    throw InputError({.code = "unknown-language",
                      .message = fmt::format("there is no language \"{}\"", id),
                      .hint = suggest(id, ids)});
}

const Language* language_of(const fs::path& file) {
    const Language* first = nullptr;
    for (const Language& language : languages()) {
        if (is_source(language, file) && find_tool(language.compiler)) {
            return &language;
        }
        first = first == nullptr && is_source(language, file) ? &language : first;
    }
    return first;
}

bool is_source(const Language& language, const fs::path& file) {
    return has_extension(file, language.extensions);
}

bool is_header(const Language& language, const fs::path& file) {
    return has_extension(file, language.headers);
}

std::optional<std::string> find_tool(const std::string& name) {
    for (const std::string& directory : split(sandbox::search_path, ":")) {
        if (std::string path = fs::path(directory) / name; ::access(path.c_str(), X_OK) == 0) {
            return path;
        }
    }
    return std::nullopt;
}

}  // namespace judge::toolchain
