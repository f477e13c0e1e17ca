#include "judge/toolchain/source.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/diagnostic.hpp"
#include "judge/base/encoding.hpp"
#include "judge/base/sha256.hpp"
#include "judge/base/text.hpp"

namespace judge::toolchain {
namespace {

constexpr std::size_t most_files = 1000;
// A line end in UTF-32 with CRLF takes eight bytes for one.
constexpr std::uint64_t widest_encoding = 8;

// In Shift-JIS, Big5 and GBK a character's second byte can be a backslash. At the end of a comment the
// compiler would take it to mean that the next line is a comment too.
void defuse_double_byte_comments(std::string& text) {
    if (is_utf8(text)) {
        return;
    }
    for (const std::string_view line : lines_of(text)) {
        if (line.size() > 1 && line.back() == '\\' &&
            static_cast<unsigned char>(line[line.size() - 2]) > 0x80 && contains(line, "//")) {
            text[static_cast<std::size_t>(&line.back() - text.data())] = '?';
        }
    }
}

[[noreturn]] void refuse_as_no_source(const fs::path& path, std::string_view what) {
    throw InputError({.code = "binary-source",
                      .message = fmt::format("this is {}, not source code", what),
                      .hint = "Give the source file itself, saved as plain text; the judge compiles it.",
                      .file = path});
}

// The limit applies to the plain text, so that it does not depend on the editor.
void add_file(Program& program, const fs::path& path, const std::string& name, Bytes& room) {
    const Bytes most{widest_encoding * (room.count + 1024)};
    const std::string bytes = read_up_to(open_input(path, "source file").get(), most);
    std::string text = plain_text(bytes);
    if (looks_binary(text)) {
        refuse_as_no_source(path, "a binary file");
    }
    if (text.starts_with("{\\rtf")) {
        refuse_as_no_source(path, "a rich-text document");
    }
    defuse_double_byte_comments(text);
    program.over_size_limit = text.size() > room.count || bytes.size() == most.count;
    room.count -= std::min<std::uint64_t>(room.count, text.size());
    program.files[name] = std::move(text);
}

[[noreturn]] void refuse_language(const fs::path& path, std::string message) {
    std::string known;
    for (const Language& language : languages()) {
        known += fmt::format("{}{} ({}, --language {})", known.empty() ? "" : "; ", language.name,
                             language.extensions.front(), language.id);
    }
    throw InputError({.code = "unknown-language",
                      .message = std::move(message),
                      .hint = "Use a known file ending, or name the language: " + known + ".",
                      .file = path});
}

Program read_lone_file(const fs::path& path, const Language* language, Bytes room) {
    Program program;
    add_file(program, path, {}, room);
    if (language == nullptr) {
        // Notepad adds ".txt" to whatever name it is given.
        language = language_of(lower_case(path.extension().native()) == ".txt" ? path.stem() : path);
    }
    if (language == nullptr) {
        refuse_language(path, "cannot tell the language from this name");
    }
    program.name = path.filename();
    program.language = language->id;
    program.files = {{lone_file_name(*language), program.files.at({})}};
    return program;
}

bool is_clutter(std::string_view name) {
    // The last two are where CMake leaves C++ files of its own.
    return is_hidden(name) || name == "__MACOSX" || name == "CMakeFiles" || name.starts_with("cmake-build-");
}

Program read_directory(const fs::path& path, const Language* language, Bytes room) {
    const std::vector<fs::path> files = list_files(path, is_clutter, most_files);
    const auto first = std::ranges::find_if(files, [&](const fs::path& file) {
        return language_of(file) != nullptr && (language == nullptr || language_of(file) == language);
    });
    if (first == files.end()) {
        refuse_language(path, "this directory holds no source file");
    }
    language = language_of(*first);
    Program program;
    program.name = fs::canonical(path).filename();
    program.language = language->id;
    program.is_directory = true;
    for (const fs::path& file : files) {
        if (!program.over_size_limit && (language_of(file) == language || is_header(*language, file))) {
            add_file(program, path / file, file, room);
        }
    }
    return program;
}

}  // namespace

Program read_program(const fs::path& path, std::string_view language, Bytes size_limit) {
    const Language* chosen = language.empty() ? nullptr : &language_named(language);
    std::error_code reported_on_opening;
    return fs::is_directory(path, reported_on_opening) ? read_directory(path, chosen, size_limit)
                                                       : read_lone_file(path, chosen, size_limit);
}

std::string lone_file_name(const Language& language) {
    return "submission" + language.extensions.front();
}

std::string with_own_name(const Program& program, std::string_view messages) {
    if (program.is_directory) {
        return std::string(messages);
    }
    return replace_all(messages, lone_file_name(language_named(program.language)), program.name);
}

std::string digest_of(const Program& program) {
    if (program.files.size() == 1 && !program.is_directory) {
        return sha256(program.files.begin()->second);
    }
    Digest digest;
    for (const auto& [name, content] : program.files) {
        digest.add(name).add(content);
    }
    return digest.hex();
}

}  // namespace judge::toolchain
