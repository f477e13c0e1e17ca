#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "judge/base/files.hpp"

namespace judge::toolchain {

#ifdef __x86_64__
constexpr bool is_x86_64 = true;
#else
constexpr bool is_x86_64 = false;
#endif

struct Language {
    std::string id;  // its code in the package format
    std::string name;
    std::vector<std::string> extensions;  // of the files that are compiled; the first is the usual one
    std::vector<std::string> header_extensions;
    std::string compiler;
    std::string debian_package;
    std::vector<std::string> compile_flags;
    std::vector<std::string> quick_flags;
    std::vector<std::string> tolerant_flags;  // instead, for a program that the quick ones fail
    std::string precompiled_header;
    std::string header_warm_up;  // precompiled with it
};

const std::vector<Language>& languages();
// Throws InputError for an unknown one.
const Language& language_named(std::string_view id);
// Null if the name says nothing.
const Language* language_of(const fs::path& file);
bool is_header(const Language& language, const fs::path& file);

}  // namespace judge::toolchain
