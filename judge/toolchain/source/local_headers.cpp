#include "judge/toolchain/source/local_headers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <map>
#include <optional>

#include "judge/base/text/encoding.hpp"
#include "judge/base/text/text.hpp"
#include "judge/toolchain/source/source.hpp"

namespace judge::toolchain {
namespace {

// The name in an #include line, with its quotes or brackets. Empty for any other line.
std::string_view included_by(std::string_view line) {
    for (const std::string_view word : {"#", "include"}) {
        line = trimmed(line);
        if (!line.starts_with(word)) {
            return {};
        }
        line.remove_prefix(word.size());
    }
    line = trimmed(line);
    const std::size_t end = line.find(line.starts_with('<') ? '>' : '"', 1);
    return (line.starts_with('<') || line.starts_with('"')) && end != std::string_view::npos
               ? line.substr(0, end + 1)
               : "";
}

struct HeaderSearch {
    Program& program;
    const Language& language;
    fs::path folder;
    Bytes size_limit;
    HeaderReach reach;
    std::map<fs::path, std::string> names{};  // each file on the disk, to its name in the program
    std::deque<fs::path> unread{};            // for their own includes
    Bytes size{};

    bool lies_outside(const fs::path& file) const { return *file.lexically_relative(folder).begin() == ".."; }

    bool may_take(const fs::path& file, const fs::path& as_written) const {
        // <atcoder/dsu> may be a file here, but a `queue` beside the source is a compiled queue.cpp.
        const bool is_code =
            is_header(language, file) || (!file.has_extension() && as_written.has_parent_path());
        const bool is_allowed = reach == HeaderReach::anywhere
                                    ? is_code || is_source(language, file)
                                    : is_header(language, file) && !lies_outside(file);
        std::error_code unusable;
        return is_allowed && !is_hidden(file.filename().native()) && fs::is_regular_file(file, unusable);
    }

    std::optional<fs::path> locate(const fs::path& includer, std::string_view spelt) const {
        const fs::path name = replace_all(spelt.substr(1, spelt.size() - 2), "\\", "/");
        for (const fs::path& base : {spelt.starts_with('"') ? includer.parent_path() : folder, folder}) {
            if (fs::path file = (base / name).lexically_normal(); may_take(file, name)) {
                return file;
            }
        }
        return std::nullopt;
    }

    const std::string& name_for(const fs::path& file) {
        constexpr std::size_t most_headers = 1000;
        if (const auto known = names.find(file); known != names.end()) {
            return known->second;
        }
        // A build has no folder above its own.
        std::string name = replace_all(file.lexically_relative(folder).native(), "../", "_up/");
        while (program.files.contains(name)) {
            name += "_";
        }
        const std::string& text = program.files[name] =
            plain_text(read_up_to(open_input(file, "header").get(), Bytes{8 * (size_limit.count + 1)}));
        size += Bytes{text.size()};
        program.over_size_limit = size > size_limit || names.size() > most_headers;
        unread.push_back(file);
        return names[file] = name;
    }

    void follow_includes(const fs::path& includer) {
        std::string& text = program.files.at(names.at(includer));
        std::string rewritten;
        std::size_t copied = 0;
        for (const std::string_view line : lines_of(text)) {
            const std::string_view spelt = included_by(line);
            const std::optional<fs::path> file =
                spelt.empty() || program.over_size_limit ? std::nullopt : locate(includer, spelt);
            if (!file) {
                continue;
            }
            const std::string& name = name_for(*file);
            if (contains(spelt, "..") || contains(spelt, "\\") || spelt[1] == '/' ||
                name != file->lexically_relative(folder).native()) {
                const auto place = static_cast<std::size_t>(spelt.data() - text.data());
                rewritten +=
                    fmt::format("{}\"{}\"", text.substr(copied, place - copied),
                                ("/" / fs::path(name))
                                    .lexically_relative(("/" / fs::path(names.at(includer))).parent_path())
                                    .native());
                copied = place + spelt.size();
            }
        }
        text = rewritten + text.substr(copied);
    }
};

}  // namespace

std::vector<fs::path> add_local_headers(Program& program, const fs::path& source, Bytes size_limit,
                                        HeaderReach reach) {
    const Language& language = language_named(program.language);
    if (program.is_directory || program.over_size_limit || !language.gcc_shortcuts) {
        return {};
    }
    const fs::path folder = fs::weakly_canonical(fs::absolute(source).parent_path());
    const fs::path own = folder / source.filename();
    const std::string name = lone_file_of(program);
    HeaderSearch search{.program = program,
                        .language = language,
                        .folder = folder,
                        .size_limit = size_limit,
                        .reach = reach,
                        .names = {{own, name}},
                        .unread = {own},
                        .size = Bytes{program.files.at(name).size()}};
    std::vector<fs::path> found;
    for (; !search.unread.empty(); search.unread.pop_front()) {
        found.push_back(search.unread.front());
        search.follow_includes(found.back());
    }
    std::erase(found, own);
    return found;
}

}  // namespace judge::toolchain
