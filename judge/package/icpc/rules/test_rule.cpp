#include "judge/package/icpc/rules/test_rule.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>

#include "judge/base/text/text.hpp"
#include "judge/package/icpc/rules/command.hpp"

namespace judge::package {
namespace {

constexpr std::array<std::string_view, 10> rule_file_keys{
    "in",          "ans",          "out",         "in.statement", "ans.statement",
    "in.download", "ans.download", "interaction", "yaml",         "hint"};

// "{seed:7}" becomes "{seed}": its number only varies the command, and so the seed.
std::string with_plain_seed(std::string word, std::size_t& seeds) {
    constexpr std::string_view opening = "{seed";
    for (std::size_t at = 0; (at = word.find(opening, at)) != std::string::npos;) {
        at += opening.size();
        const std::size_t end = word[at] == ':' ? word.find_first_not_of("0123456789", at + 1) : at;
        if (end != std::string::npos && end != at + 1 && word[end] == '}') {
            word.erase(at, end - at);
            ++seeds;
        }
    }
    return word;
}

struct TestRuleReader {
    const Problem& problem;
    const RuleEntry& entry;
    Rules& rules;
    RuleDefaults defaults;
    TestRule rule{};

    void read_command(const Yaml& yaml) {
        std::string command = replace_each(yaml.text(), problem.constants);
        if (entry.count) {
            command = replace_all(command, "{count}", std::to_string(*entry.count));
        } else if (contains(command, "{count}")) {
            yaml.refuse("this command has {count}, but its rule has no count", "Add one, like \"count: 5\".");
        }
        // BAPCtools knew no quotes for as long as it wrote the legacy format.
        const std::vector<std::string> words =
            problem.is_legacy() ? split(command, " \t\r\n")
                                : shell_words(command).value_or(std::vector<std::string>());
        if (words.empty()) {
            yaml.refuse("this command is empty, or leaves a quote open",
                        "Write it like \"random.py {seed} 100\".");
        }
        GeneratorCall call{.source = problem.generators / words.front(), .arguments = {}, .seed = 0};
        if (!rules.listed_generators.contains(call.source)) {
            call.source = file_named_in_rule(problem, yaml, problem.generators, words.front());
        }
        std::size_t seeds = 0;
        for (const std::string& word : std::span(words).subspan(1)) {
            call.arguments.push_back(with_plain_seed(replace_all(word, "{name}", "testcase"), seeds));
        }
        if (seeds > 1) {
            yaml.refuse("this command has {seed} more than once", "Keep one.");
        }
        if (seeds == 1) {
            offer_to_stress(call);
            call.seed = seed_of_command(defaults.salt, entry.count.value_or(1), command);
            call.attempts = defaults.attempts;
        }
        rule.generator = std::move(call);
    }

    void offer_to_stress(const GeneratorCall& call) const {
        constexpr std::size_t most_calls = 1000;
        const auto is_same = [&](const GeneratorCall& other) {
            return other.arguments == call.arguments && other.source == call.source;
        };
        if (entry.name.starts_with("secret/") && rules.seeded_calls.size() < most_calls &&
            std::ranges::none_of(rules.seeded_calls, is_same)) {
            rules.seeded_calls.push_back({.source = call.source, .arguments = call.arguments});
        }
    }

    void read_copy(const Yaml& yaml, std::string stem) {
        stem.resize(stem.size() - (stem.ends_with(".in") ? 3 : 0));
        const fs::path path = problem.generators / stem;
        rule.files = files_named(path);
        const std::string ending = rule.files.empty() ? ".in" : rule.files.begin()->first;
        file_named_in_rule(problem, yaml, problem.generators, stem + ending);
    }

    void read_texts(const Yaml& yaml) {
        std::map<std::string, Yaml> links;
        for (const std::string_view key : rule_file_keys) {
            const std::optional<Yaml> value = yaml.find(key);
            if (!value) {
                continue;
            }
            if (key == "yaml") {
                rule.settings = value->is_map() ? value->merged() : Yaml::parse(value->text(), rules.file);
                rule.files.erase(".yaml");
            } else if (value->is_map() && contains(key, ".")) {
                links.emplace(key, *value);
            } else {
                const std::string text = value->text();
                rule.files["." + std::string(key)] = {
                    .text = text.empty() || text.ends_with('\n') ? text : text + "\n"};
            }
        }
        for (const auto& [key, link] : links) {
            read_link(key, link, links);
        }
    }

    void read_link(const std::string& key, const Yaml& link, const std::map<std::string, Yaml>& links) {
        link.allow_only({"link"});
        const std::string kind = key.substr(0, key.find('.'));
        const std::string target = link.at("link").text();
        const bool is_written = rule.files.contains("." + target);
        if (target.substr(0, target.find('.')) != kind || links.contains(target) ||
            (!is_written && target != kind)) {
            link.refuse(
                fmt::format("{} cannot be a link to \"{}\"", key, target),
                fmt::format("Name {0}, or a {0}.statement or {0}.download that is written out.", kind));
        }
        if (is_written) {
            rule.files["." + key] = rule.files.at("." + target);
        } else {
            rules.remarks.push_back({.code = "unused-key",
                                     .message = "a link to a generated file has no effect",
                                     .hint = fmt::format("Write out {} or {} in the rule.", key, target),
                                     .file = rules.file,
                                     .line = link.line()});
        }
    }

    void read_matches(const Yaml& yaml) const {
        const auto add = [&](const std::optional<Yaml>& patterns, bool in_answer) {
            for (const Yaml& pattern : patterns ? patterns->one_or_more() : std::vector<Yaml>()) {
                rules.matches.push_back({.test = entry.name,
                                         .in_answer = in_answer,
                                         .pattern = pattern.text(),
                                         .line = pattern.line()});
            }
        };
        if (yaml.is_map()) {
            yaml.allow_only({"in", "ans"});
            add(yaml.find("in"), false);
            add(yaml.find("ans"), true);
        } else {
            add(yaml, false);
        }
    }

    void read_map(const Yaml& yaml) {
        // Those from "hint" on are of BAPCtools' earlier versions.
        yaml.allow_only({"generate",     "copy",          "count",       "match",        "solution",
                         "random_salt",  "retries",       "in",          "ans",          "out",
                         "in.statement", "ans.statement", "in.download", "ans.download", "interaction",
                         "yaml",         "hint",          "desc",        "type",         "visualizer"});
        defaults = read_defaults(problem, yaml, defaults);
        if (const std::optional<Yaml> command = yaml.find("generate")) {
            read_command(*command);
        }
        if (const std::optional<Yaml> stem = yaml.find("copy")) {
            read_copy(*stem, stem->text());
        }
        read_texts(yaml);
        if (const std::optional<Yaml> patterns = yaml.find("match")) {
            read_matches(*patterns);
        }
    }

    void read_mention() {
        rule.is_only_mentioned = true;
        rule.files = files_named(problem.directory / "data" / entry.name);
    }

    void require_input() const {
        const auto has = [&](const char* ending) { return rule.files.contains(ending); };
        // A sample may be only for show.
        if (!rule.generator && !has(".in") &&
            !(entry.name.starts_with("sample/") && (has(".in.statement") || has(".interaction")))) {
            entry.yaml.refuse(
                fmt::format("the test {} has no input", entry.name),
                fmt::format(R"(Give it a command, "copy" or "in", or add data/{}.in.)", entry.name));
        }
    }
};

}  // namespace

fs::path file_named_in_rule(const Problem& problem, const Yaml& place, const fs::path& folder,
                            const std::string& name) {
    const fs::path path = (folder / name).lexically_normal();
    const fs::path plain = path.has_filename() ? path : path.parent_path();
    if (std::error_code unusable;
        (!is_beneath(plain, problem.directory) && !is_beneath(plain, problem.generators)) ||
        plain == folder || !fs::exists(plain, unusable)) {
        place.refuse(fmt::format("there is no \"{}\" in {}", printable_line(name), folder.native()),
                     "Add it, or name a file or directory that the package has.");
    }
    return plain;
}

RuleDefaults read_defaults(const Problem& problem, const Yaml& yaml, RuleDefaults outer) {
    constexpr std::uint64_t most_attempts = 10'000;
    if (const std::optional<Yaml> solution = yaml.find("solution")) {
        const std::string path(trimmed(solution->text()));
        if (!path.starts_with('/')) {
            solution->refuse("a solution's path must start with / for the package",
                             "Write it like /submissions/accepted/a.cpp.");
        }
        outer.solution = file_named_in_rule(problem, *solution, problem.directory, path.substr(1));
    }
    if (const std::optional<Yaml> salt = yaml.find("random_salt")) {
        outer.salt = salt->text();
    }
    if (const std::optional<Yaml> retries = yaml.find("retries")) {
        outer.attempts = retries->whole_number(1, most_attempts);
    }
    return outer;
}

bool is_test_rule(const Yaml& yaml) {
    return !yaml.is_map() || std::ranges::any_of(yaml.entries(), [](const auto& entry) {
        const std::string& key = entry.first;
        return key == "generate" || key == "copy" || key == "count" || key == "match" ||
               std::ranges::count(rule_file_keys, key) > 0;
    });
}

std::map<std::string, RuleFile> files_named(const fs::path& stem) {
    std::map<std::string, RuleFile> files;
    for (const std::string_view key : rule_file_keys) {
        const std::string ending = "." + std::string(key);
        if (std::error_code unusable; fs::is_regular_file(stem.native() + ending, unusable)) {
            files[ending] = {.copied = stem.native() + ending};
        }
    }
    return files;
}

TestRule read_test_rule(const Problem& problem, const RuleEntry& entry, const RuleDefaults& outer,
                        Rules& rules) {
    TestRuleReader reader{.problem = problem, .entry = entry, .rules = rules, .defaults = outer};
    const Yaml& yaml = entry.yaml;
    if (yaml.is_map()) {
        reader.read_map(yaml);
    } else if (yaml.is_null() || yaml.text().empty()) {
        reader.read_mention();
    } else if (yaml.text().ends_with(".in")) {
        reader.read_copy(yaml, yaml.text());
    } else {
        reader.read_command(yaml);
    }
    reader.require_input();
    reader.rule.solution = reader.defaults.solution;
    return std::move(reader.rule);
}

}  // namespace judge::package
