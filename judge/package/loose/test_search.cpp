#include "judge/package/loose/test_search.hpp"

#include <fcntl.h>

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "judge/base/diagnostic.hpp"
#include "judge/base/text/text.hpp"
#include "judge/package/icpc/domjudge.hpp"
#include "judge/package/olympiad/formats.hpp"

namespace judge::package {
namespace {

constexpr std::size_t most_searched_entries = 50'000;
constexpr std::size_t deepest_search = 16;

// What editors, archivers and build tools leave.
bool is_litter(const std::string& name) {
    return is_hidden(name) || name.starts_with('#') || name.ends_with('~') ||
           name.ends_with(":Zone.Identifier") || name.starts_with("cmake-build-") ||
           contains("/__MACOSX/__pycache__/CMakeFiles/node_modules/site-packages/venv/", "/" + name + "/");
}

// A virtual environment or a build folder, whatever it is called.
bool is_made_by_a_tool(const fs::path& folder) {
    return std::ranges::any_of(std::array{"pyvenv.cfg", "conda-meta", "CMakeCache.txt", "CACHEDIR.TAG"},
                               [&](const char* mark) {
                                   std::error_code unusable;
                                   return fs::exists(folder / mark, unusable);
                               });
}

bool holds_program(const fs::path& file) {
    const Descriptor opened = try_open_at(AT_FDCWD, file, O_RDONLY | O_NONBLOCK);
    const std::string start = opened ? read_up_to(opened.get(), Bytes{4}) : "";
    return start == "\177ELF" || start == "\xCF\xFA\xED\xFE" || start.starts_with("MZ\x90");
}

struct TestSearch {
    const fs::path& root;
    FoundTests found{};
    std::vector<std::string> files{};
    std::vector<fs::path> above{};  // the real paths of the folders that are being searched
    std::size_t entries = 0;

    [[noreturn]] static void give_up(const fs::path& place, std::string_view why, std::string hint) {
        throw InputError({.code = "too-many-files",
                          .message = fmt::format("gave up looking for tests ({}), as {}", sought_tests, why),
                          .hint = std::move(hint),
                          .file = place});
    }

    void search(const fs::path& folder) {
        const std::string narrow_it = "Name the folder that holds the tests, as with --tests DIR.";
        std::error_code error;
        const fs::path real = fs::canonical(root / folder, error);
        if (std::ranges::any_of(above,
                                [&](const fs::path& one) { return one == real || is_beneath(one, real); })) {
            give_up(root / folder, "this link loops back to a folder above itself",
                    "Remove the link. " + narrow_it);
        }
        if (above.size() > deepest_search) {
            give_up(root, fmt::format("the folders go more than {} deep", deepest_search), narrow_it);
        }
        above.push_back(real);
        const fs::directory_iterator listing(root / folder, error);
        if (error) {
            found.unreadable.push_back(folder.empty() ? "." : folder);
        }
        for (const fs::directory_entry& entry : listing) {
            if (++entries > most_searched_entries) {
                give_up(root, fmt::format("there are more than {} files here", most_searched_entries),
                        narrow_it);
            }
            take(entry, folder / entry.path().filename());
        }
        above.pop_back();
    }

    void take(const fs::directory_entry& entry, const fs::path& path) {
        std::error_code dangling;
        if (is_litter(path.filename())) {
            return;
        }
        if (entry.is_regular_file(dangling)) {
            files.push_back(path);
            if (path.has_parent_path() && path.filename() == "judge.yaml") {
                found.nested_settings.push_back(path);
            }
        } else if (entry.is_directory(dangling) && has_manifest(entry.path())) {
            found.packages.push_back(path);
        } else if (entry.is_directory(dangling) && !is_made_by_a_tool(entry.path())) {
            search(path);
        }
    }
};

}  // namespace

bool has_manifest(const fs::path& directory) {
    std::error_code unusable;
    return fs::exists(directory / "problem.yaml", unusable) ||
           fs::exists(directory / "problem.xml", unusable) ||
           fs::exists(directory / domjudge_settings, unusable) || olympiad_format_of(directory);
}

FoundTests search_for_tests(const fs::path& directory) {
    TestSearch search{.root = directory};
    search.search({});
    static_cast<Pairing&>(search.found) = pair_tests(
        std::move(search.files), [&](const std::string& file) { return holds_program(directory / file); });
    std::ranges::sort(search.found.packages);
    std::ranges::sort(search.found.nested_settings);
    return std::move(search.found);
}

}  // namespace judge::package
