#include "judge/toolchain/source/source.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/codecs/sha256.hpp"
#include "judge/base/diagnostic.hpp"
#include "judge/base/text/encoding.hpp"
#include "judge/base/text/text.hpp"
#include "judge/toolchain/source/java_source.hpp"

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

// Unlike GCC, most compilers refuse bytes that are not UTF-8, even in a comment. Each becomes its Latin-1
// letter, unless the file names its encoding as Python's may.
std::string as_its_compiler_needs(const Language& language, std::string_view source) {
    if (language.gcc_shortcuts || is_utf8(source) || contains(source.substr(0, 200), "coding:") ||
        contains(source.substr(0, 200), "coding=")) {
        return std::string(source);
    }
    return with_stray_bytes_as_latin1(source);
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
    require_mark_on_wide_text(bytes, path);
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
        if (!language.only_for_packages) {
            known +=
                fmt::format("{}{} ({})", known.empty() ? "" : ", ", language.id, language.extensions.front());
        }
    }
    throw InputError(
        {.code = "unknown-language",
         .message = std::move(message),
         .hint = "Use a known file ending, or name the language, as in --language cpp: " + known + ".",
         .file = path});
}

const Language* language_by_shebang(std::string_view source) {
    const std::string_view line = source.starts_with("#!") ? source.substr(0, source.find('\n')) : "";
    const auto found = std::ranges::find_if(languages(), [&](const Language& language) {
        return !language.shebang.empty() && contains(line, language.shebang);
    });
    return found == languages().end() ? nullptr : &*found;
}

Program read_lone_file(const fs::path& path, const Language* language, Bytes room) {
    Program program;
    add_file(program, path, {}, room);
    const std::string source = program.files.at({});
    language = language != nullptr ? language : language_by_shebang(source);
    if (language == nullptr) {
        // Notepad adds ".txt" to whatever name it is given.
        language = language_of(lower_case(path.extension().native()) == ".txt" ? path.stem() : path);
    }
    if (language == nullptr) {
        refuse_language(path, "cannot tell the language from this name");
    }
    program.name = path.filename();
    program.language = language->id;
    program.files = {{lone_file_name(*language, source), as_its_compiler_needs(*language, source)}};
    return program;
}

// A stray script must not outvote a program, so a tie goes to the language that comes first in the table.
const Language* commonest_language(const std::vector<fs::path>& files) {
    std::map<const Language*, std::size_t> counts;
    for (const fs::path& file : files) {
        ++counts[language_of(file)];
    }
    counts.erase(nullptr);
    const auto most = std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; });
    return most == counts.end() ? nullptr : most->first;
}

Program read_directory(const fs::path& path, const Language* language, Bytes room, NameFilter ignore) {
    const std::vector<fs::path> files = list_files(path, ignore, most_files);
    language = language != nullptr ? language : commonest_language(files);
    if (language == nullptr ||
        std::ranges::none_of(files, [&](const fs::path& file) { return is_source(*language, file); })) {
        refuse_language(path, "this directory holds no source file");
    }
    Program program;
    program.name = fs::canonical(path).filename();
    program.language = language->id;
    program.is_directory = true;
    for (const fs::path& file : files) {
        if (!program.over_size_limit && (is_source(*language, file) || is_header(*language, file))) {
            add_file(program, path / file, file, room);
            program.files[file] = as_its_compiler_needs(*language, program.files[file]);
        }
    }
    return program;
}

}  // namespace

bool is_clutter(std::string_view name) {
    // The last two are where CMake leaves C++ files of its own.
    return is_hidden(name) || name == "__MACOSX" || name == "__pycache__" || name == "CMakeFiles" ||
           name.starts_with("cmake-build-");
}

Program read_program(const fs::path& path, std::string_view language, Bytes size_limit, NameFilter ignore) {
    const Language* chosen = language.empty() ? nullptr : &language_named(language);
    if (chosen != nullptr && chosen->extensions.empty()) {
        refuse_language(path, chosen->name + " are only for a package's own programs");
    }
    std::error_code reported_on_opening;
    return fs::is_directory(path, reported_on_opening) ? read_directory(path, chosen, size_limit, ignore)
                                                       : read_lone_file(path, chosen, size_limit);
}

Program read_scripts(const fs::path& directory, Bytes size_limit, NameFilter ignore) {
    Program program{
        .name = directory.filename(), .language = script_language, .files = {}, .is_directory = true};
    add_other_files(program, directory, size_limit, ignore);
    return program;
}

void add_other_files(Program& program, const fs::path& directory, Bytes size_limit, NameFilter ignore) {
    Bytes size;
    for (const fs::path& file : list_files(directory, ignore, most_files)) {
        size += Bytes{fs::file_size(directory / file)};
        program.over_size_limit = program.over_size_limit || size > size_limit;
        if (!program.over_size_limit && !program.files.contains(file)) {
            program.files[file] = without_bom_or_crlf(read_file(directory / file));
        }
    }
}

std::string lone_file_name(const Language& language, std::string_view source) {
    const std::string required =
        language.main_class && !language.file_classes ? outline_of_java(source).public_type : "";
    return (required.empty() ? "submission" : required) + language.extensions.front();
}

const std::string& lone_file_of(const Program& program) {
    const Language& language = language_named(program.language);
    const auto own = std::ranges::find_if(
        program.files, [&](const auto& file) { return file.first == lone_file_name(language, file.second); });
    return (own == program.files.end() ? program.files.begin() : own)->first;
}

bool is_compiled(const Program& program, const std::string& name) {
    return is_source(language_named(program.language), name) &&
           (program.is_directory || name == lone_file_of(program));
}

std::string with_own_name(const Program& program, std::string_view messages) {
    if (program.is_directory || program.files.empty()) {
        return std::string(messages);
    }
    return replace_all(messages, lone_file_of(program), program.name);
}

bool mentions(const Program& program, std::string_view header) {
    return !header.empty() && std::ranges::any_of(program.files, [&](const auto& file) {
        return contains(file.second, header);
    });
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
