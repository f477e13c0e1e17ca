#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "judge/base/diagnostic.hpp"
#include "judge/base/text/text.hpp"
#include "judge/base/text/yaml.hpp"
#include "judge/toolchain/language.hpp"

namespace judge::toolchain {
namespace {

// Sets the fields that a row names, and refuses any other key.
class RowReader {
public:
    explicit RowReader(const Yaml& row) : entries_(row.entries()) {}

    void operator()(const char* key, std::string& text) {
        const std::optional<Yaml> value = find(key);
        text = value ? value->text() : text;
    }
    void operator()(const char* key, std::vector<std::string>& words) {
        const std::optional<Yaml> value = find(key);
        words = value ? value->texts() : words;
    }
    void operator()(const char* key, bool& flag) {
        const std::optional<Yaml> value = find(key);
        flag = value ? value->boolean() : flag;
    }
    void operator()(const char* key, Bytes& size) {
        const std::optional<Yaml> value = find(key);
        size = value ? mebibytes(value->whole_number(0, 4096)) : size;
    }
    void operator()(const char* key, Syntax& syntax);

    void refuse_other_keys() const {
        for (const auto& [key, value] : entries_) {
            if (std::ranges::count(keys_, key) == 0) {
                value.refuse(fmt::format("unknown key \"{}\"", key), suggest(key, keys_));
            }
        }
    }

private:
    std::optional<Yaml> find(const char* key) {
        keys_.emplace_back(key);
        const auto found = std::ranges::find(entries_, keys_.back(), &std::pair<std::string, Yaml>::first);
        return found == entries_.end() || found->second.is_null() ? std::nullopt
                                                                  : std::optional(found->second);
    }

    // Listed once, since every command reads the table and Yaml::find lists a map anew for each key.
    std::vector<std::pair<std::string, Yaml>> entries_;
    std::vector<std::string> keys_{"like"};
};

void RowReader::operator()(const char* key, Syntax& syntax) {
    const std::optional<Yaml> value = find(key);
    if (!value) {
        return;
    }
    RowReader read(*value);
    read.keys_.clear();
    read("line_comments", syntax.line_comments);
    read("block_comments", syntax.block_comments);
    read("nested_comments", syntax.nested_comments);
    read("strings", syntax.strings);
    read("raw_strings", syntax.raw_strings);
    read("name_letters", syntax.name_letters);
    read("ignore_case", syntax.ignore_case);
    read("keywords", syntax.keywords);
    read("conditions", syntax.conditions);
    read("loops", syntax.loops);
    read("types", syntax.types);
    read("definitions", syntax.definitions);
    read("ignored_words", syntax.ignored_words);
    read("ignored_statements", syntax.ignored_statements);
    read("entry_points", syntax.entry_points);
    read("called_implicitly", syntax.called_implicitly);
    read("block_starts", syntax.block_starts);
    read("block_ends", syntax.block_ends);
    read("block_headings", syntax.block_headings);
    read("statement_ends", syntax.statement_ends);
    read("lines_end_statements", syntax.lines_end_statements);
    read("types_before_names", syntax.types_before_names);
    read("equations", syntax.equations);
    read.refuse_other_keys();
    for (const std::vector<std::string>* marks : {&syntax.block_comments, &syntax.raw_strings}) {
        if (marks->size() % 2 != 0 || std::ranges::count(*marks, "") > 0) {
            value->refuse("block_comments and raw_strings need a closing mark after each opening one",
                          R"(Write them like ["/*", "*/"].)");
        }
    }
}

void read_row(const Yaml& row, Language& language) {
    RowReader read(row);
    read("code", language.code);
    read("name", language.name);
    read("extensions", language.extensions);
    read("headers", language.headers);
    read("shebang", language.shebang);
    read("main_files", language.main_files);
    read("main_marks", language.main_marks);
    read("main_class", language.main_class);
    read("file_classes", language.file_classes);
    read("only_for_packages", language.only_for_packages);
    read("syntax", language.syntax);
    read("compiler", language.compiler);
    read("debian_package", language.debian_package);
    read("version", language.version);
    read("version_command", language.version_command);
    read("launcher", language.launcher);
    read("prebuild", language.prebuild);
    read("compiles_slowly", language.compiles_slowly);
    read("flags", language.flags);
    read("common_flags", language.common_flags);
    read("x86_64_flags", language.x86_64_flags);
    read("define", language.define);
    read("define_with_value", language.define_with_value);
    read("gcc_shortcuts", language.gcc_shortcuts);
    read("precompiled_header", language.precompiled_header);
    read("class_archive", language.class_archive);
    read("compile", language.compile);
    read("compile_environment", language.compile_environment);
    read("error_marks", language.error_marks);
    read("run", language.run);
    read("readable", language.runtime.readable_paths);
    read("environment", language.runtime.environment);
    read("memory_errors", language.runtime.memory_errors);
    read("socket_pairs", language.runtime.socket_pairs);
    read("event_loop", language.runtime.event_loop);
    read("thread_priorities", language.runtime.thread_priorities);
    read("own_memory_map", language.runtime.own_memory_map);
    read("runtime_memory_mib", language.runtime_memory);
    read("example", language.example);
    read.refuse_other_keys();
}

void require_usable(const Yaml& row, const Language& language) {
    const auto lacks_dot = [](const std::string& ending) { return !ending.starts_with('.'); };
    if (language.compiler.empty() || language.run.empty() ||
        (language.extensions.empty() && language.id != script_language) ||
        std::ranges::any_of(language.extensions, lacks_dot)) {
        row.refuse(fmt::format("the language {} needs extensions, a compiler and a run command", language.id),
                   R"(Write them like {extensions: [.pl], compiler: perl, run: [perl, "{main}"]}.)");
    }
    for (const std::string& path : language.runtime.readable_paths) {
        if (!path.starts_with('/') || path == "/" || contains(path, "..")) {
            row.refuse(fmt::format("the readable path \"{}\" is not a whole path beneath /", path),
                       "Write it like /opt/compiler.");
        }
    }
}

// A whole row that a user wrote before the judge had this language must not mix with the bundled one.
bool stands_alone(const std::string& id, const Yaml& row) {
    constexpr std::array later_ids{"go",     "javascript", "kotlin", "csharp",
                                   "pascal", "haskell",    "ocaml",  "ruby"};
    return std::ranges::count(later_ids, id) > 0 && !row.find("like") && row.find("extensions") &&
           row.find("compiler") && row.find("run");
}

Language starting_point(const std::string& id, const Yaml& row, const std::vector<Language>& table) {
    const std::optional<Yaml> like = row.find("like");
    const auto base = stands_alone(id, row)
                          ? table.end()
                          : std::ranges::find(table, like ? like->text() : id, &Language::id);
    if (like && base == table.end()) {
        like->refuse(fmt::format("there is no language \"{}\" before this one", like->text()),
                     "Name one that `judge doctor` lists.");
    }
    Language language = base == table.end() ? Language() : *base;
    language.id = id;
    // With other endings it is another language, whose compiler would seem broken on this example.
    if (const std::optional<Yaml> endings = row.find("extensions"); like && endings) {
        const std::vector<std::string> own = endings->texts();
        if (std::ranges::find_first_of(own, language.extensions) == own.end()) {
            language.example.clear();
        }
    }
    if (base == table.end()) {
        language.code = language.name = id;
    }
    return language;
}

}  // namespace

void read_languages(const fs::path& file, std::vector<Language>& table) {
    try {
        for (const auto& [id, row] : Yaml::load(file).entries()) {
            Language language = starting_point(lower_case(id), row, table);
            read_row(row, language);
            require_usable(row, language);
            const auto known = std::ranges::find(table, language.id, &Language::id);
            (known == table.end() ? table.emplace_back() : *known) = std::move(language);
        }
    } catch (const InputError& error) {
        Diagnostic diagnostic = error.diagnostic();
        diagnostic.code = "bad-languages";
        throw InputError(std::move(diagnostic));
    }
}

}  // namespace judge::toolchain
