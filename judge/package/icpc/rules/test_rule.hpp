#pragma once

#include "judge/package/icpc/rules/rules.hpp"

// One test's entry in generators.yaml.
namespace judge::package {

// What a folder hands down to the rules in it.
struct RuleDefaults {
    fs::path solution{};
    std::string salt{};
    std::size_t attempts = 1;
};

// `outer`, with what this entry says itself.
RuleDefaults read_defaults(const Problem& problem, const Yaml& yaml, RuleDefaults outer);

// Whether the entry is a test, and not a folder.
bool is_test_rule(const Yaml& yaml);

// The files that a test of this name has, such as "manual/1" for manual/1.in and manual/1.ans.
std::map<std::string, RuleFile> files_named(const fs::path& stem);

// Throws InputError unless `folder` / `name` exists, and lies in the package or among its generators.
fs::path file_named_in_rule(const Problem& problem, const Yaml& place, const fs::path& folder,
                            const std::string& name);

struct RuleEntry {
    Yaml yaml;
    std::string name;
    std::optional<std::int64_t> count;
};

// Adds its patterns, its call and its remarks to `rules`.
TestRule read_test_rule(const Problem& problem, const RuleEntry& entry, const RuleDefaults& outer,
                        Rules& rules);

}  // namespace judge::package
