#include "judge/authoring/verify/bounds/coverage.hpp"

#include <algorithm>
#include <atomic>
#include <set>

#include "judge/base/parallel.hpp"
#include "judge/grading/score/test_scheduler.hpp"
#include "judge/model/judging_report.hpp"

namespace judge::authoring {
namespace {

// Nothing where the validator gave no report.
using BoundsOfTests = std::vector<std::optional<std::map<BoundName, BoundUse>>>;

BoundsOfTests ask_about_tests(const ProblemContext& tools, RunCache& run_cache,
                              const std::vector<TestCase>& tests, std::size_t validator,
                              BoundsDialect dialect) {
    BoundsOfTests all(tests.size());
    std::atomic<std::size_t> done = 0;
    parallel_for(tests.size(), tools.jobs(), [&](std::size_t index) {
        const std::string key =
            tools.validators.digest(tests[index]) + " bounds " + std::to_string(validator);
        const std::optional<RunCache::Record> known = run_cache.find(key);
        const std::optional<std::string> log =
            known ? known->at(0)
                  : tools.validators.ask_for_report(validator, tests[index], bounds_request(dialect));
        if (log) {
            all[index] = read_bounds_log(dialect, *log);
        }
        if (log && !known) {
            run_cache.keep(key, {*log});
        }
        tools.context.progress.show("Asking the validators for their bounds", ++done, tests.size());
    });
    return all;
}

bool lies_further_out(BoundSide side, long double one, long double other) {
    return side == BoundSide::lower ? one < other : one > other;
}

// With the same arguments, limits that differ must follow from the input, and reaching any of them counts.
// With other arguments they are those of other subtasks, and only the widest counts.
void merge_bound(CoveredBound& all, const CoveredBound& more, bool has_same_arguments) {
    if (more.nearest && (!all.nearest || lies_further_out(all.side, *more.nearest, *all.nearest))) {
        all.nearest = more.nearest;
    }
    if (!has_same_arguments && all.limit && more.limit && *all.limit != *more.limit) {
        if (lies_further_out(all.side, *more.limit, *all.limit)) {
            all.limit = more.limit;
            all.reached = more.reached;
            all.test = more.test;
        }
        return;
    }
    if (all.limit != more.limit) {
        all.limit.reset();
    }
    if (!all.reached) {
        all.reached = more.reached;
        all.test = more.test;
    }
}

void add_bound(std::map<BoundName, CoveredBound>& bounds, const CoveredBound& bound,
               bool has_same_arguments) {
    if (const auto [known, is_new] = bounds.try_emplace(bound, bound); !is_new) {
        merge_bound(known->second, bound, has_same_arguments);
    }
}

std::map<BoundName, CoveredBound> bounds_among(const std::vector<std::size_t>& members,
                                               const std::vector<TestCase>& tests, const BoundsOfTests& uses,
                                               const std::string& validator) {
    std::map<std::pair<ValidatorArguments, std::vector<std::string>>, std::map<BoundName, CoveredBound>>
        by_arguments;
    for (const std::size_t index : members) {
        const TestCase& test = tests[index];
        for (const auto& [name, use] : uses[index].value_or(std::map<BoundName, BoundUse>())) {
            add_bound(by_arguments[{test.validator_arguments, test.arguments}],
                      {name, use, validator, use.reached ? test.name : ""}, true);
        }
    }
    std::map<BoundName, CoveredBound> bounds;
    for (const auto& [arguments, some] : by_arguments) {
        for (const auto& [name, bound] : some) {
            add_bound(bounds, bound, false);
        }
    }
    return bounds;
}

struct BoundsScope {
    std::string name;
    std::vector<std::size_t> tests;
};

void add_subtask_scopes(const TestGroup& group, std::vector<BoundsScope>& scopes) {
    if (is_subtask({.name = group.name})) {
        scopes.push_back({.name = group.name, .tests = grading::tests_under(group)});
    }
    for (const TestGroup& member : group.groups) {
        add_subtask_scopes(member, scopes);
    }
}

std::vector<BoundsScope> bounds_scopes(const Problem& problem, const std::vector<TestCase>& tests) {
    std::vector<BoundsScope> scopes(1);
    for (std::size_t index = 0; index < tests.size(); ++index) {
        scopes.front().tests.push_back(index);
    }
    add_subtask_scopes(grading::rules_for(problem, tests), scopes);
    return scopes;
}

}  // namespace

std::optional<BoundsReport> cover_bounds(const ProblemContext& tools, RunCache& run_cache,
                                         const std::vector<TestCase>& tests) {
    const std::vector<fs::path>& validators = tools.problem.input_validators;
    const std::vector<BoundsScope> scopes = bounds_scopes(tools.problem, tests);
    BoundsReport report;
    for (const BoundsScope& scope : scopes) {
        report.groups.push_back({.name = scope.name});
    }
    std::set<std::string> left_out;
    for (std::size_t validator = 0; validator < validators.size(); ++validator) {
        const Program* source = tools.validators.source_of(validator);
        const std::optional<BoundsDialect> dialect =
            source != nullptr ? bounds_dialect_of(*source) : std::nullopt;
        if (!dialect) {
            continue;
        }
        const BoundsOfTests uses = ask_about_tests(tools, run_cache, tests, validator, *dialect);
        // It may include such a library, and never hand it the arguments.
        if (std::ranges::none_of(uses, [](const auto& use) { return use.has_value(); })) {
            continue;
        }
        for (std::size_t index = 0; index < tests.size(); ++index) {
            if (!uses[index]) {
                left_out.insert(tests[index].name);
            }
        }
        for (std::size_t scope = 0; scope < scopes.size(); ++scope) {
            for (auto& [name, bound] :
                 bounds_among(scopes[scope].tests, tests, uses, validators[validator].filename())) {
                report.groups[scope].bounds.push_back(std::move(bound));
            }
        }
    }
    report.left_out.assign(left_out.begin(), left_out.end());
    return report.groups.front().bounds.empty() ? std::nullopt : std::optional(std::move(report));
}

}  // namespace judge::authoring
