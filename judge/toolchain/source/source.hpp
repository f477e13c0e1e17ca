#pragma once

#include <string>
#include <string_view>

#include "judge/base/files/files.hpp"
#include "judge/model/program.hpp"
#include "judge/toolchain/language.hpp"

namespace judge::toolchain {

// Picks the names within a directory that are no part of its program.
using NameFilter = bool (*)(std::string_view name);
// What editors, archivers and build tools leave.
bool is_clutter(std::string_view name);

// One file as an editor saved it, decoded. The size limit applies to the plain text, so that it does not
// depend on the editor.
struct SourceText {
    enum class Kind { source, unmarked_wide_text, binary, rich_text };

    explicit SourceText(std::string_view bytes);

    std::string plain;
    Kind kind = Kind::source;
};

// A line end in UTF-32 with CRLF takes eight bytes for one.
constexpr std::uint64_t widest_encoding = 8;

// Reads a file, or the source files of a directory, as plain text. An empty `language` is told from the
// names. Throws InputError for what is missing, binary, or in no known language.
Program read_program(const fs::path& path, std::string_view language, Bytes size_limit,
                     NameFilter ignore = is_clutter);
// The same for a submission's files in memory, by their relative paths. It is the one file or folder at the
// top, or else a directory of them all.
Program program_from(const std::map<std::string, std::string>& files, std::string_view language,
                     Bytes size_limit);

// A directory with a `build` or a `run` script, and all else that is in it.
Program read_scripts(const fs::path& directory, Bytes size_limit, NameFilter ignore = is_clutter);
// Adds the files of a directory that the program lacks, text or not.
void add_other_files(Program& program, const fs::path& directory, Bytes size_limit,
                     NameFilter ignore = is_clutter);

// What a program of one file is called while it is built, whatever its user calls it. No odd name reaches a
// command line that way, and equal content shares one build.
std::string lone_file_name(const Language& language, std::string_view source = {});
// Of a program that is no directory: the name in `files` of the user's own file. The rest are its headers.
const std::string& lone_file_of(const Program& program);
// Whether the compiler is given this file, rather than finding it through another.
bool is_compiled(const Program& program, const std::string& name);
// Puts the user's name back into a compiler's or a program's messages.
std::string with_own_name(const Program& program, std::string_view messages);

bool mentions(const Program& program, std::string_view header);

// For a program of one file, the SHA-256 of its plain text.
std::string digest_of(const Program& program);

}  // namespace judge::toolchain
