#include "judge/package/icpc/rules/rules.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "judge/base/text/text.hpp"
#include "judge/package/icpc/rules/command.hpp"
#include "judge/package/icpc/rules/test_rule.hpp"
#include "judge/package/names.hpp"

namespace judge::package {
namespace {

constexpr std::size_t most_rule_tests = 20'000;
constexpr Bytes most_rule_text = mebibytes(256);

// In the order in which their tests are numbered. Earlier versions wrote some with an "s".
constexpr std::array<std::string_view, 8> top_folders{
    "sample",        "secret",       "invalid_output",    "invalid_answer",
    "invalid_input", "valid_output", "testing_tool_test", "fuzz"};

using RuleEntries = std::vector<std::pair<std::string, Yaml>>;

bool is_numbered(const Yaml& folder) {
    const std::optional<Yaml> data = folder.find("data");
    return data && data->is_list();
}

// In a list's order, or else by name.
RuleEntries entries_in(const Yaml& folder) {
    RuleEntries all;
    const std::optional<Yaml> data = folder.find("data");
    const bool is_list = data && data->is_list();
    for (const Yaml& item : data ? data->one_or_more() : std::vector<Yaml>()) {
        const RuleEntries entries = item.merged().entries();
        if (is_list && entries.size() != 1) {
            item.refuse("an item of this list must be one name with its rule",
                        "Start each name with \"- \", and indent its keys further than the name.");
        }
        for (const auto& [key, rule] : entries) {
            all.emplace_back(key, rule.merged());
        }
    }
    if (data && !data->is_list()) {
        std::ranges::sort(all, {}, &RuleEntries::value_type::first);
    }
    return all;
}

RuleEntries top_entries_in(const Yaml& root) {
    if (is_numbered(root)) {
        root.at("data").refuse("the folders at the top cannot be numbered",
                               R"(Write "sample:" and "secret:" without "- ".)");
    }
    RuleEntries entries = entries_in(root);
    for (auto& [key, folder] : entries) {
        key.resize(key.size() - (contains(key, "valid_") && key.ends_with('s') ? 1 : 0));
        if (std::ranges::count(top_folders, key) == 0) {
            folder.refuse(fmt::format("data/ has no folder \"{}\"", key),
                          suggest(key, std::vector<std::string>(top_folders.begin(), top_folders.end())));
        }
        if (!folder.is_null() && is_test_rule(folder)) {
            folder.refuse(fmt::format("{} must be a folder", key), "Put its tests under \"data:\".");
        }
    }
    std::erase_if(entries, [](const auto& entry) { return entry.second.is_null(); });
    std::ranges::stable_sort(entries, {},
                             [](const auto& entry) { return std::ranges::find(top_folders, entry.first); });
    return entries;
}

// Empty for a rule without one.
std::vector<std::int64_t> count_of(const Yaml& test) {
    const std::optional<Yaml> count = test.is_map() ? test.find("count") : std::nullopt;
    return count ? read_count(*count) : std::vector<std::int64_t>();
}

std::size_t numbered_tests_in(const Yaml& folder) {
    std::size_t total = 0;
    const bool numbered = is_numbered(folder);
    for (const auto& [key, entry] : entries_in(folder)) {
        if (!is_test_rule(entry)) {
            total += numbered_tests_in(entry);
        } else if (numbered) {
            total += std::max<std::size_t>(1, count_of(entry).size());
        }
    }
    return total;
}

std::string numbered_name(std::size_t number, std::size_t last, const std::string& key) {
    return fmt::format("{:0{}}{}{}", number, std::to_string(last).size(), key.empty() ? "" : "-", key);
}

// Only consecutive values are padded to one width.
std::size_t width_of_count(const std::vector<std::int64_t>& values) {
    const auto [least, most] = std::ranges::minmax(values);
    return most - least + 1 == std::ssize(values)
               ? std::max(std::to_string(least).size(), std::to_string(most).size())
               : 1;
}

class RulesReader {
public:
    RulesReader(const Problem& problem, const fs::path& file) : problem_(problem), rules_{.file = file} {}

    Rules read(const Yaml& root) && {
        check_root_keys(root);
        if (const std::optional<Yaml> generators = root.find("generators")) {
            read_listed_generators(generators->merged());
        }
        const RuleEntries folders = top_entries_in(root);
        for (const auto& [key, folder] : folders) {
            last_number_ += numbered_tests_in(folder);
        }
        const RuleDefaults defaults = read_defaults(problem_, root, {});
        rules_.solution = defaults.solution;
        read_group_settings(root, "");
        for (const auto& [key, folder] : folders) {
            read_folder(folder, key, key, defaults);
        }
        return std::move(rules_);
    }

private:
    // People keep YAML's anchors under keys of their own there.
    void check_root_keys(const Yaml& root) {
        const std::vector<std::string> known = split(
            "data solution random_salt retries generators version test_group.yaml testdata.yaml visualizer "
            "gitignore_generated parallel type",
            " ");
        for (const auto& [key, value] : root.entries()) {
            if (std::ranges::count(known, key) > 0) {
                continue;
            }
            const std::string hint = suggest(key, known);
            if (hint.starts_with("Did you mean") || key == "sample" || key == "secret") {
                value.refuse(fmt::format("unknown key \"{}\"", key),
                             hint.starts_with("Did you mean") ? hint : "Put it under \"data:\".");
            }
            rules_.remarks.push_back({.code = "unknown-key",
                                      .message = fmt::format("the key \"{}\" has no effect", key),
                                      .hint = hint,
                                      .file = rules_.file,
                                      .line = value.line()});
        }
    }

    void read_listed_generators(const Yaml& yaml) {
        for (const auto& [name, files] : yaml.entries()) {
            std::vector<fs::path>& paths = rules_.listed_generators[problem_.generators / name];
            for (const Yaml& file : files.one_or_more()) {
                paths.push_back(file_named_in_rule(problem_, file, problem_.generators, file.text()));
            }
            if (paths.empty()) {
                files.refuse(fmt::format("the generator {} has no files", name),
                             "List them, like [main.py, shared.py].");
            }
        }
    }

    void read_group_settings(const Yaml& folder, const fs::path& name) {
        for (const char* file : {"test_group.yaml", "testdata.yaml"}) {
            if (const std::optional<Yaml> settings = folder.find(file)) {
                rules_.group_settings.emplace(name / file, settings->merged());
            }
        }
    }

    void require_name(const Yaml& place, const std::string& name) const {
        const bool is_usable = problem_.is_legacy()
                                   ? !name.empty() && !is_hidden(name) && name.size() < 240 &&
                                         !contains(name, "/") && printable_line(name) == name
                                   : !is_ignored_name(name + ".ans.statement");
        if (!is_usable || name == "test_group" || name == "testdata" || name.ends_with(".files")) {
            place.refuse(fmt::format("\"{}\" cannot be the name of a test or a folder", printable_line(name)),
                         "Use letters, digits, '_', '-' and '.'. Only an item of a list may have no name.");
        }
    }

    void read_folder(const Yaml& yaml, const std::string& key, const std::string& name,
                     const RuleDefaults& outer) {
        yaml.allow_only({"data", "include", "solution", "random_salt", "retries", "test_group.yaml",
                         "testdata.yaml", "type", "visualizer"});
        const RuleDefaults defaults = read_defaults(problem_, yaml, outer);
        read_group_settings(yaml, name);
        // Before its own tests, which it cannot include.
        const std::vector<std::pair<std::string, Yaml>> included = included_tests(yaml);
        const RuleEntries entries = entries_in(yaml);
        const auto folders = static_cast<std::size_t>(
            std::ranges::count_if(entries, [](const auto& entry) { return !is_test_rule(entry.second); }));
        const bool numbered = is_numbered(yaml);
        for (std::size_t folder = 0; const auto& [inner_key, entry] : entries) {
            if (is_test_rule(entry)) {
                read_tests(entry, inner_key, {.name = name, .is_numbered = numbered, .defaults = defaults});
                continue;
            }
            const std::string inner = numbered ? numbered_name(++folder, folders, inner_key) : inner_key;
            require_name(entry, inner);
            read_folder(entry, inner_key, fmt::format("{}/{}", name, inner), defaults);
        }
        for (const auto& [original, place] : included) {
            const std::string copy = fs::path(name) / fs::path(original).filename();
            if (!originals_.contains(copy) || originals_.at(copy) != original) {
                add_test(place, copy, rules_.tests.at(original), original);
                rules_.tests.at(copy).is_only_mentioned = false;
            }
        }
        std::vector<std::string>& tests = by_key_[key].emplace_back();
        for (auto test = originals_.lower_bound(name + "/");
             test != originals_.end() && test->first.starts_with(name + "/"); ++test) {
            tests.push_back(test->second);
        }
    }

    struct Parent {
        std::string name;
        bool is_numbered;
        RuleDefaults defaults;
    };

    void read_tests(const Yaml& yaml, const std::string& key, const Parent& parent) {
        const std::vector<std::int64_t> count = count_of(yaml);
        std::vector<std::string>& tests = by_key_[key].emplace_back();
        for (std::size_t index = 0; index < std::max<std::size_t>(1, count.size()); ++index) {
            const std::string own = parent.is_numbered ? numbered_name(++number_, last_number_, key) : key;
            require_name(yaml, own);
            RuleEntry entry{.yaml = yaml, .name = fmt::format("{}/{}", parent.name, own), .count = {}};
            if (!count.empty()) {
                entry.count = count[index];
                entry.name += name_ending(entry.name, count, index, parent.is_numbered);
            }
            add_test(yaml, entry.name, read_test_rule(problem_, entry, parent.defaults, rules_), entry.name);
            tests.push_back(entry.name);
        }
    }

    // Until 2026 BAPCtools counted these names from 0, and the data that it wrote then is the same test.
    std::string name_ending(const std::string& start, const std::vector<std::int64_t>& count,
                            std::size_t index, bool numbered) const {
        const std::string older = fmt::format("-{:0{}}", index, std::to_string(count.size()).size());
        std::error_code unusable;
        return numbered && fs::exists(problem_.directory / "data" / (start + older + ".in"), unusable)
                   ? older
                   : fmt::format("-{:0{}}", count[index], width_of_count(count));
    }

    std::vector<std::pair<std::string, Yaml>> included_tests(const Yaml& folder) const {
        std::vector<std::pair<std::string, Yaml>> tests;
        const std::optional<Yaml> keys = folder.find("include");
        for (const Yaml& key : keys ? keys->one_or_more() : std::vector<Yaml>()) {
            const auto known = by_key_.find(key.text());
            if (known == by_key_.end()) {
                key.refuse(fmt::format("no earlier test or folder has the key \"{}\"", key.text()),
                           "Give a key as it is written, without a path or a number. Outside a list, "
                           "entries are read in the order of their keys.");
            }
            if (known->second.size() > 1) {
                key.refuse(fmt::format("several rules have the key \"{}\"", key.text()),
                           "Give the one that you mean a key of its own.");
            }
            for (const std::string& test : known->second.front()) {
                tests.emplace_back(test, key);
            }
            require_room(key, tests.size());
        }
        return tests;
    }

    void require_room(const Yaml& place, std::size_t tests) const {
        if (tests > most_rule_tests || text_size_ > most_rule_text) {
            place.refuse(fmt::format("the rules make more than {} tests, or {} of their own text",
                                     most_rule_tests, to_text(most_rule_text)),
                         "Lower the counts, or include fewer tests.");
        }
    }

    void add_test(const Yaml& place, const std::string& name, TestRule rule, const std::string& original) {
        for (const auto& [ending, file] : rule.files) {
            text_size_ += Bytes{file.text.size()};
        }
        if (!rules_.tests.emplace(name, std::move(rule)).second) {
            place.refuse(fmt::format("two tests would be called {}", name), "Rename one of them.");
        }
        originals_[name] = original;
        require_room(place, rules_.tests.size());
    }

    const Problem& problem_;
    Rules rules_;
    std::size_t number_ = 0;  // tests in lists are numbered through the whole file
    std::size_t last_number_ = 0;
    Bytes text_size_;
    std::map<std::string, std::string> originals_;  // of each test: itself, or the one that was included
    std::map<std::string, std::vector<std::vector<std::string>>> by_key_;  // the originals under each rule
};

}  // namespace

Rules read_rules(const Problem& problem, const fs::path& file) {
    Rules rules = RulesReader(problem, file).read(Yaml::load(file).merged());
    if (!problem.constants.empty()) {
        // Constants count in settings, but not in the text of a test.
        Rules filled = RulesReader(problem, file).read(Yaml::load(file, problem.constants).merged());
        rules.group_settings = std::move(filled.group_settings);
        for (auto& [name, test] : rules.tests) {
            test.settings = filled.tests[name].settings;
        }
    }
    return rules;
}

}  // namespace judge::package
