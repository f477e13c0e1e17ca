#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "judge/base/text/yaml.hpp"
#include "judge/model/problem.hpp"

// BAPCtools' generators.yaml describes data/ as a tree of rules. A rule makes one test, or several with a
// count, by a generator's command, from a copy, or from text in the rule itself. Names here are relative to
// data/.
namespace judge::package {

// One of a test's files: a file of the package, or else text.
struct RuleFile {
    fs::path copied{};
    std::string text{};
};

struct TestRule {
    std::optional<GeneratorCall> generator{};
    fs::path solution{};                      // empty if no rule names one
    std::map<std::string, RuleFile> files{};  // by their endings, such as ".in"
    std::optional<Yaml> settings{};           // what NAME.yaml would hold
    bool is_only_mentioned = false;           // older files list the tests that lie in data/
};

struct Rules {
    fs::path file;
    std::map<std::string, TestRule> tests{};
    std::map<std::string, Yaml> group_settings{};  // by the name of the file that each stands for
    fs::path solution{};                           // that of the root
    std::map<fs::path, std::vector<fs::path>> listed_generators{};
    std::vector<GeneratorCall> seeded_calls{};  // of the secret tests, each once
    std::vector<ExpectedMatch> matches{};
    std::vector<Diagnostic> remarks{};
};

// Throws InputError for a mistake in the file.
Rules read_rules(const Problem& problem, const fs::path& file);

}  // namespace judge::package
