#include "judge/package/loose/pairing.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>

#include "judge/base/files/files.hpp"
#include "judge/base/text/text.hpp"

namespace judge::package {
namespace {

constexpr std::string_view name_separators = "._- ";

enum class Role { none, input, output };

bool is_decimal_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

bool is_small_letter(char letter) {
    return letter >= 'a' && letter <= 'z';
}

bool is_capital_letter(char letter) {
    return letter >= 'A' && letter <= 'Z';
}

bool has_digit(std::string_view text) {
    return std::ranges::any_of(text, is_decimal_digit);
}

Role role_of_word(std::string_view word) {
    static const std::map<std::string, Role> roles = [] {
        std::map<std::string, Role> table;
        for (const std::string& name : split("in inp input inputs", " ")) {
            table[name] = Role::input;
        }
        for (const std::string& name :
             split("out oup outp output outputs ou ans answer answers sol ok exp expected res result", " ")) {
            table[name] = Role::output;
        }
        return table;
    }();
    const auto found = roles.find(lower_case(word));
    return found == roles.end() ? Role::none : found->second;
}

struct RoleWord {
    std::size_t start = 0;
    std::size_t size = 0;
    Role role = Role::none;

    std::size_t end() const { return start + size; }
};

// A word ends where the letters do, and before the capital in "sampleInput".
std::size_t end_of_word(std::string_view path, std::size_t start) {
    std::size_t end = start;
    while (end < path.size() &&
           (is_small_letter(path[end]) ||
            (is_capital_letter(path[end]) && (end == start || !is_small_letter(path[end - 1]))))) {
        ++end;
    }
    return end;
}

struct NamedFile {
    explicit NamedFile(std::string whole_path) : path(std::move(whole_path)) {
        // Notepad adds ".txt" to whatever name it is given.
        const std::string ending = lower_case(fs::path(path).extension().native());
        stem = path.substr(0, path.size() - (ending == ".txt" || ending == ".dat" ? ending.size() : 0));
        name_start = stem.rfind('/') + 1;
        for (std::size_t start = 0; start < stem.size();) {
            const std::size_t end = end_of_word(stem, start);
            if (const Role role = role_of(start, end); role != Role::none) {
                words.push_back({.start = start, .size = end - start, .role = role});
            }
            start = std::max(end, start + 1);
        }
    }

    // A single letter is also a problem's name, so it counts only in I.1, O.1, 1.i, 1.o and 1.a.
    Role role_of(std::size_t start, std::size_t end) const {
        if (end != start + 1) {
            return role_of_word(std::string_view(stem).substr(start, end - start));
        }
        const std::string letter = lower_case(stem.substr(start, 1));
        const bool is_ending = end == stem.size() && start > name_start && stem[start - 1] == '.';
        const bool leads_number = start == name_start && end + 1 < stem.size() && stem[end] == '.' &&
                                  stem.find_first_not_of("0123456789", end + 1) == std::string::npos;
        if (letter == "i" && (is_ending || leads_number)) {
            return Role::input;
        }
        return (letter == "o" && (is_ending || leads_number)) || (letter == "a" && is_ending) ? Role::output
                                                                                              : Role::none;
    }

    // What an input and its answer have in common.
    std::string skeleton() const {
        std::string text = stem;
        for (const auto& word : words | std::views::reverse) {
            text.replace(word.start, word.size, 1, '\0');
        }
        return text;
    }

    // Without a word and one separator beside it.
    std::string without(const std::vector<RoleWord>& dropped) const {
        std::string text = stem;
        const auto is_separator = [&](std::size_t place) {
            return place < text.size() && name_separators.find(text[place]) != std::string_view::npos;
        };
        for (const auto& word : dropped | std::views::reverse) {
            text.erase(word.start, word.size);
            if (is_separator(word.start - 1) &&
                (word.start == text.size() || !is_decimal_digit(text[word.start]))) {
                text.erase(word.start - 1, 1);
            } else if (is_separator(word.start)) {
                text.erase(word.start, 1);
            }
        }
        return fs::path(text).relative_path().lexically_normal();
    }

    // What it is taken for without a partner. A word in the middle, as in notes-in-class.txt, says too
    // little.
    Role evident_role() const {
        for (const auto& word : words | std::views::reverse) {
            const bool is_folder =
                word.end() + 1 == name_start && (word.start == 0 || stem[word.start - 1] == '/');
            const bool is_in_name =
                word.start >= name_start && (word.end() == stem.size() || word.start == name_start ||
                                             has_digit(stem.substr(word.end(), 2)));
            if ((is_folder || is_in_name) && (word.size > 1 || has_digit(stem.substr(name_start)))) {
                return word.role;
            }
        }
        return Role::none;
    }

    bool is_number() const {
        return name_start < stem.size() &&
               stem.find_first_not_of("0123456789", name_start) == std::string::npos;
    }

    std::string path;
    std::string stem;
    std::size_t name_start = 0;
    std::vector<RoleWord> words;
    std::vector<RoleWord> turned;  // those of an input that its answer has otherwise
    std::vector<std::string> answers;
    bool is_answer = false;
};

// Not input.cpp, nor output.png. COCI's end in a test's number, as in x.in.1a.
bool has_data_ending(const std::string& path) {
    const std::string ending = lower_case(fs::path(path).extension().native());
    return ending.size() < 2 || (is_decimal_digit(ending[1]) && ending != ".7z") ||
           role_of_word(ending.substr(1, end_of_word(ending, 1) - 1)) != Role::none ||
           contains(" .txt .dat .data .text .a .i .o ", " " + ending + " ");
}

// What build tools fill in, such as Makefile.in and config.h.in.
bool is_build_template(const fs::path& path) {
    const fs::path made = path.stem();
    return path.extension() == ".in" &&
           (contains("/Makefile/MANIFEST/configure/requirements/Doxyfile/", "/" + made.native() + "/") ||
            contains("/.h/.hpp/.c/.cpp/.py/.sh/.pc/.cmake/", "/" + made.extension().native() + "/"));
}

// Of two files with one skeleton. Empty unless the second is an answer to the first.
std::vector<RoleWord> turned_words(const NamedFile& input, const NamedFile& answer) {
    std::vector<RoleWord> turned;
    for (std::size_t index = 0; index < input.words.size(); ++index) {
        const RoleWord& from = input.words[index];
        const RoleWord& to = answer.words[index];
        if (from.role == Role::input && to.role == Role::output) {
            turned.push_back(from);
        } else if (input.stem.substr(from.start, from.size) != answer.stem.substr(to.start, to.size)) {
            return {};
        }
    }
    return turned;
}

void pair_by_turned_words(std::vector<NamedFile>& files) {
    // Honest tests have two or three, and the search within a skeleton is quadratic.
    constexpr std::size_t most_alike = 64;
    std::map<std::string, std::vector<NamedFile*>> by_skeleton;
    for (NamedFile& file : files) {
        by_skeleton[lower_case(file.skeleton())].push_back(&file);
    }
    for (auto& [skeleton, alike] : by_skeleton) {
        alike.resize(std::min(alike.size(), most_alike));
        for (NamedFile* input : alike) {
            // Letter case counts only where it tells two tests apart, as with a.in and A.in.
            const bool has_twin = std::ranges::any_of(alike, [&](const NamedFile* other) {
                return other->skeleton() != input->skeleton() &&
                       lower_case(other->stem) == lower_case(input->stem);
            });
            for (NamedFile* answer : alike) {
                if (auto turned = turned_words(*input, *answer);
                    !turned.empty() && (!has_twin || input->skeleton() == answer->skeleton())) {
                    input->turned = std::move(turned);
                    input->answers.push_back(answer->path);
                    answer->is_answer = true;
                }
            }
        }
    }
}

// Returns the folders in which it found any.
std::set<std::string> pair_by_added_word(std::vector<NamedFile>& files,
                                         const std::function<bool(const std::string&)>& is_program) {
    std::multimap<std::string, NamedFile*> free;
    for (NamedFile& file : files) {
        if (!file.is_answer) {
            free.emplace(file.stem, &file);
        }
    }
    std::set<std::string> folders;
    for (NamedFile& answer : files) {
        if (answer.is_answer || answer.words.empty() || answer.words.back().role != Role::output) {
            continue;
        }
        const auto [first, last] = free.equal_range(answer.without({answer.words.back()}));
        for (auto found = first; found != last; ++found) {
            if (NamedFile& input = *found->second;
                input.evident_role() != Role::output && !is_program(input.path)) {
                input.answers.push_back(answer.path);
                answer.is_answer = true;
                folders.insert(input.stem.substr(0, input.name_start));
            }
        }
    }
    return folders;
}

std::string test_name_of(const NamedFile& input) {
    std::vector<RoleWord> dropped = input.turned;
    if (input.answers.empty()) {
        std::ranges::copy_if(input.words, std::back_inserter(dropped),
                             [](const RoleWord& word) { return word.role == Role::input; });
    }
    const std::string name = input.without(dropped);
    return name.empty() || name.ends_with('/') ? name + input.stem.substr(input.name_start) : name;
}

void shorten_names(std::vector<PairedFiles>& tests) {
    std::string shared = tests.empty() ? "" : tests.front().name;
    for (const PairedFiles& test : tests) {
        shared.erase(std::ranges::mismatch(shared, test.name).in1, shared.end());
    }
    std::map<std::string, std::size_t> uses;
    for (PairedFiles& test : tests) {
        ++uses[test.name.erase(0, shared.rfind('/') + 1)];
    }
    for (PairedFiles& test : tests) {
        test.name = uses[test.name] > 1 ? test.input : test.name;
    }
}

// Each number is led by its length, so that plain order is natural order.
std::string natural_key(std::string_view text) {
    std::string key;
    for (std::size_t place = 0; place < text.size();) {
        const std::size_t end = std::min(text.size(), text.find_first_not_of("0123456789", place));
        if (end == place) {
            key += text[place++];
            continue;
        }
        place = std::min(end, text.find_first_not_of('0', place));
        key.append("0").append(end - place, '9').append("0").append(text.substr(place, end - place));
        place = end;
    }
    return lower_case(key);
}

}  // namespace

bool naturally_before(std::string_view left, std::string_view right) {
    return std::pair(natural_key(left), left) < std::pair(natural_key(right), right);
}

Pairing pair_tests(std::vector<std::string> paths,
                   const std::function<bool(const std::string&)>& is_program) {
    std::ranges::sort(paths);
    std::vector<NamedFile> files;
    for (std::string& path : paths) {
        if (has_data_ending(path)) {
            files.emplace_back(std::move(path));
        }
    }
    std::erase_if(files, [&](const NamedFile& file) { return !file.words.empty() && is_program(file.path); });
    pair_by_turned_words(files);
    const std::set<std::string> bare_folders = pair_by_added_word(files, is_program);
    Pairing pairing;
    for (const NamedFile& file : files) {
        if (file.is_answer || (file.answers.empty() && is_build_template(file.path))) {
            continue;
        }
        const bool is_bare_input =
            file.is_number() && bare_folders.contains(file.stem.substr(0, file.name_start));
        if (!file.answers.empty() || is_bare_input || file.evident_role() == Role::input) {
            pairing.tests.push_back(
                {.name = test_name_of(file), .input = file.path, .answers = file.answers});
        } else if (file.evident_role() == Role::output) {
            pairing.lone_answers.push_back(file.path);
        }
    }
    shorten_names(pairing.tests);
    std::ranges::sort(pairing.tests, naturally_before, &PairedFiles::name);
    std::ranges::sort(pairing.lone_answers, naturally_before);
    return pairing;
}

}  // namespace judge::package
