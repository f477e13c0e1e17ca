#include "judge/toolchain/language.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/diagnostic.hpp"
#include "judge/base/text.hpp"
#include "judge/toolchain/cpp_warm_up.hpp"

namespace judge::toolchain {
namespace {

// ".C" is C++ and ".c" is not, but ".CPP" is only ".cpp" shouted.
bool has_extension(const fs::path& file, const std::vector<std::string>& extensions) {
    const std::string extension = file.extension();
    return std::ranges::any_of(extensions, [&](const std::string& known) {
        return known == extension || known == lower_case(extension);
    });
}

std::vector<std::string> cpp_flags() {
    std::vector<std::string> flags{"-std=gnu++20", "-O2", "-DONLINE_JUDGE", "-pipe", "-fmax-errors=20",
                                   "-x",           "c++"};
    if (is_x86_64) {
        // A frame over 1 GiB or of variable size touches a page in every 64 KiB, so that an absurd one
        // reaches the memory limit instead of crashing. Other frames touch nothing, whatever the
        // distribution's default.
        flags.insert(flags.end(), {"-fstack-clash-protection", "--param=stack-clash-protection-guard-size=30",
                                   "--param=stack-clash-protection-probe-interval=16"});
    }
    return flags;
}

}  // namespace

const std::vector<Language>& languages() {
    static const std::vector<Language> table{
        {.id = "cpp",
         .name = "C++20",
         .extensions = {".cpp", ".cc", ".cxx", ".c++", ".C"},
         .header_extensions = {".h", ".hpp", ".hh", ".hxx", ".inc", ".ipp", ".tpp"},
         .compiler = "g++",
         .debian_package = "g++",
         .compile_flags = cpp_flags(),
         .quick_flags = {"-static", "-s"},  // a static program starts sooner on every test
         .tolerant_flags =
             is_x86_64 ? std::vector<std::string>{"-mcmodel=medium"} : std::vector<std::string>{},
         .precompiled_header = "bits/stdc++.h",
         .header_warm_up = cpp_warm_up},
    };
    return table;
}

const Language& language_named(std::string_view id) {
    std::vector<std::string> ids;
    for (const Language& language : languages()) {
        if (language.id == lower_case(id)) {
            return language;
        }
        ids.push_back(language.id);
    }
    throw InputError({.code = "unknown-language",
                      .message = fmt::format("there is no language \"{}\"", id),
                      .hint = suggest(id, ids)});
}

const Language* language_of(const fs::path& file) {
    for (const Language& language : languages()) {
        if (has_extension(file, language.extensions)) {
            return &language;
        }
    }
    return nullptr;
}

bool is_header(const Language& language, const fs::path& file) {
    return has_extension(file, language.header_extensions);
}

}  // namespace judge::toolchain
