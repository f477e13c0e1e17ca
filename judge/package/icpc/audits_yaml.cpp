#include "judge/package/icpc/audits_yaml.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/text/text.hpp"
#include "judge/base/text/yaml.hpp"
#include "judge/package/near_miss.hpp"

namespace judge::package {
namespace {

constexpr std::uint64_t lowest_floor = 100;
constexpr std::uint64_t highest_floor = 100'000;

SearchFloor read_floor(const Yaml& yaml, const Problem& problem) {
    yaml.allow_only({"floor", "test"});
    if (!yaml.find("floor") || !yaml.find("test")) {
        yaml.refuse("audits.lookup_table needs both floor and test",
                    "Name a hard test and the fewest basic blocks that a search runs on it, as in "
                    "{test: secret/big, floor: 1000}; or write \"lookup_table: true\" to count nothing.");
    }
    const Yaml test = yaml.at("test");
    std::vector<std::string> names;
    std::ranges::transform(problem.tests, std::back_inserter(names), &TestCase::name);
    if (std::ranges::count(names, test.text()) == 0) {
        constexpr std::size_t most_suggested = 20;
        test.refuse(fmt::format("there is no test \"{}\"", test.text()),
                    names.size() <= most_suggested
                        ? suggest(test.text(), names)
                        : fmt::format("Name it as reports do, such as {}.", names.back()));
    }
    return {.test = test.text(), .blocks = yaml.at("floor").whole_number(lowest_floor, highest_floor)};
}

}  // namespace

void read_audits(Problem& problem) {
    const fs::path file = problem.directory / "judge.yaml";
    const std::optional<Yaml> audits = is_provided(file) ? Yaml::load(file).find("audits") : std::nullopt;
    if (!audits) {
        return;
    }
    if (!audits->is_map()) {
        audits->refuse("audits must be a map", "Write \"audits: {lookup_table: true}\".");
    }
    audits->allow_only({"lookup_table"});
    // Not by `find`, to which a key without a value is absent: the audit would silently be off.
    for (const auto& [name, setting] : audits->entries()) {
        if (!setting.is_map() && !setting.boolean()) {
            continue;
        }
        if (problem.interactive || problem.submit_answer || problem.most_passes > 1) {
            setting.refuse("the lookup-table audit needs a program that prints its answers in one go",
                           "Remove it from an interactive, multi-pass or submit-answer problem.");
        }
        problem.lookup_table_rule = {.floor = setting.is_map() ? std::optional(read_floor(setting, problem))
                                                               : std::nullopt};
    }
}

}  // namespace judge::package
