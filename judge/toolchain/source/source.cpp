#include "judge/toolchain/source/source.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <set>

#include "judge/base/codecs/sha256.hpp"
#include "judge/base/diagnostic.hpp"
#include "judge/base/text/encoding.hpp"
#include "judge/base/text/text.hpp"
#include "judge/toolchain/source/java_source.hpp"

namespace judge::toolchain {
namespace {

constexpr std::size_t most_files = 1000;
constexpr std::ptrdiff_t deepest_folder = 16;

// A program's files as they were saved, on the disk or in memory. Only those that it needs are read.
struct SavedProgram {
    fs::path path;  // of the file or the directory
    std::string name;
    bool is_directory = false;
    std::vector<fs::path> files{};  // within a directory
    std::function<std::string(const fs::path& file, Bytes most)> read{};
};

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

// Takes the text's size from `room`.
std::string decoded_file(const SavedProgram& saved, const fs::path& path, Program& program, Bytes& room) {
    const Bytes most{widest_encoding * (room.count + 1024)};
    const std::string bytes = saved.read(path, most);
    SourceText text(bytes);
    if (text.kind != SourceText::Kind::source) {
        require_mark_on_wide_text(bytes, path);
        refuse_as_no_source(
            path, text.kind == SourceText::Kind::rich_text ? "a rich-text document" : "a binary file");
    }
    defuse_double_byte_comments(text.plain);
    program.over_size_limit = text.plain.size() > room.count || bytes.size() == most.count;
    room.count -= std::min<std::uint64_t>(room.count, text.plain.size());
    return std::move(text.plain);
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

Program decode_lone_file(const SavedProgram& saved, const Language* language, Bytes room) {
    const fs::path& path = saved.path;
    Program program;
    const std::string source = decoded_file(saved, path, program, room);
    language = language != nullptr ? language : language_by_shebang(source);
    if (language == nullptr) {
        // Notepad adds ".txt" to whatever name it is given.
        language = language_of(lower_case(path.extension().native()) == ".txt" ? path.stem() : path);
    }
    if (language == nullptr) {
        refuse_language(path, "cannot tell the language from this name");
    }
    program.name = saved.name;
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

Program decode_directory(const SavedProgram& saved, const Language* language, Bytes room) {
    const fs::path& path = saved.path;
    const std::vector<fs::path>& files = saved.files;
    language = language != nullptr ? language : commonest_language(files);
    if (language == nullptr ||
        std::ranges::none_of(files, [&](const fs::path& file) { return is_source(*language, file); })) {
        refuse_language(path, "this directory holds no source file");
    }
    Program program;
    program.name = saved.name;
    program.language = language->id;
    program.is_directory = true;
    for (const fs::path& file : files) {
        if (!program.over_size_limit && (is_source(*language, file) || is_header(*language, file))) {
            program.files[file] =
                as_its_compiler_needs(*language, decoded_file(saved, path / file, program, room));
        }
    }
    return program;
}

// Null if it is left to the names.
const Language* chosen_language(std::string_view id, const fs::path& path) {
    const Language* chosen = id.empty() ? nullptr : &language_named(id);
    if (chosen != nullptr && chosen->extensions.empty()) {
        refuse_language(path, chosen->name + " are only for a package's own programs");
    }
    return chosen;
}

Program decode_program(const SavedProgram& saved, const Language* language, Bytes size_limit) {
    return saved.is_directory ? decode_directory(saved, language, size_limit)
                              : decode_lone_file(saved, language, size_limit);
}

[[noreturn]] void refuse_layout(std::string message) {
    throw InputError(
        {.code = "unusable-directory", .message = std::move(message), .hint = "Send only the sources."});
}

// What `list_files` would find in `folder`, within the same bounds, if these were on the disk.
std::vector<fs::path> files_beneath(const std::map<std::string, std::string>& files, const fs::path& folder) {
    std::set<fs::path> entries;
    for (const auto& [name, content] : files) {
        fs::path entry;
        for (const fs::path& part : fs::path(name).lexically_relative(folder)) {
            if (is_clutter(part.native())) {
                break;
            }
            entries.insert(entry /= part);
        }
    }
    std::vector<fs::path> found;
    for (std::size_t seen = 0; const fs::path& entry : entries) {
        if (++seen > most_files) {
            refuse_layout(fmt::format("the folder holds more than {} files", most_files));
        }
        if (files.contains(folder / entry)) {
            found.push_back(entry);
        } else if (std::ranges::distance(entry) > deepest_folder) {
            refuse_layout(fmt::format("folders are nested more than {} deep", deepest_folder));
        }
    }
    return found;
}

}  // namespace

SourceText::SourceText(std::string_view bytes) : plain(plain_text(bytes)) {
    if (is_unmarked_wide_text(bytes)) {
        kind = Kind::unmarked_wide_text;
    } else if (looks_binary(plain)) {
        kind = Kind::binary;
    } else if (plain.starts_with("{\\rtf")) {
        kind = Kind::rich_text;
    }
}

bool is_clutter(std::string_view name) {
    // The last two are where CMake leaves C++ files of its own.
    return is_hidden(name) || name == "__MACOSX" || name == "__pycache__" || name == "CMakeFiles" ||
           name.starts_with("cmake-build-");
}

Program read_program(const fs::path& path, std::string_view language, Bytes size_limit, NameFilter ignore) {
    const Language* chosen = chosen_language(language, path);
    std::error_code reported_on_opening;
    SavedProgram saved{.path = path,
                       .name = path.filename(),
                       .is_directory = fs::is_directory(path, reported_on_opening),
                       .read = [](const fs::path& file, Bytes most) {
                           return read_up_to(open_input(file, "source file").get(), most);
                       }};
    if (saved.is_directory) {
        saved.files = list_files(path, ignore, most_files);
        saved.name = fs::canonical(path).filename();
    }
    return decode_program(saved, chosen, size_limit);
}

Program program_from(const std::map<std::string, std::string>& files, std::string_view language,
                     Bytes size_limit) {
    std::set<std::string> at_top;
    for (const auto& [name, content] : files) {
        at_top.insert(name.substr(0, name.find('/')));
    }
    const std::string top = at_top.size() == 1 ? *at_top.begin() : "";
    const Language* chosen = chosen_language(language, top);
    SavedProgram saved{
        .path = top,
        .name = top.empty() ? "submission" : top,
        .is_directory = !files.contains(top),
        .read = [&](const fs::path& file, Bytes most) { return files.at(file).substr(0, most.count); }};
    if (saved.is_directory) {
        saved.files = files_beneath(files, top);
    }
    return decode_program(saved, chosen, size_limit);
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
