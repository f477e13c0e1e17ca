#include "judge/package/solutions/expectation.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/text/text.hpp"
#include "judge/package/solutions/glob.hpp"

namespace judge::package {
namespace {

Verdicts read_verdicts(const Yaml& yaml) {
    const Verdicts known = expectable_verdicts();
    Verdicts verdicts;
    for (const Yaml& item : yaml.one_or_more()) {
        const std::string code = lower_case(trimmed(item.text()));
        const auto found =
            std::ranges::find(known, code, [](Verdict verdict) { return lower_case(code_of(verdict)); });
        if (found == known.end()) {
            item.refuse(fmt::format("\"{}\" is not a verdict that can be expected", item.text()),
                        "Use AC, WA, TLE or RTE; MLE and OLE count as RTE.");
        }
        verdicts.insert(*found);
    }
    if (verdicts.empty()) {
        yaml.refuse("no solution can meet an empty list of verdicts", "Name a verdict, or remove the key.");
    }
    return verdicts;
}

TimeLimitUse read_time_limit_use(const Yaml& yaml) {
    if (yaml.text() == "lower" || yaml.text() == "upper") {
        return yaml.text() == "lower" ? TimeLimitUse::lower : TimeLimitUse::upper;
    }
    return yaml.boolean() ? TimeLimitUse::by_verdicts : TimeLimitUse::none;
}

std::pair<double, double> read_score_range(const Yaml& yaml) {
    const std::vector<Yaml> ends = yaml.one_or_more();
    if (ends.empty() || ends.size() > 2) {
        yaml.refuse("a score is one number or a range of two", "Write it like 30 or [20, 40].");
    }
    const double least = ends.front().number(-1e18, 1e18);
    return {least, ends.back().number(least, 1e18)};
}

Expectation read_expectation(const Problem& problem, const Yaml& yaml, Expectation expectation) {
    expectation.line = yaml.line();
    if (const std::optional<Yaml> score = yaml.find("score")) {
        if (!problem.scoring) {
            score->refuse("a pass-fail problem has no scores", "Remove this key.");
        }
        expectation.score = read_score_range(*score);
    }
    if (const std::optional<Yaml> permitted = yaml.find("permitted")) {
        expectation.permitted = read_verdicts(*permitted);
    }
    if (const std::optional<Yaml> required = yaml.find("required")) {
        expectation.required = read_verdicts(*required);
    }
    if (const std::optional<Yaml> message = yaml.find("message")) {
        expectation.message = message->text();
    }
    if (const std::optional<Yaml> use = yaml.find("use_for_time_limit")) {
        expectation.time_limit_use = read_time_limit_use(*use);
    }
    return expectation;
}

}  // namespace

Verdicts expectable_verdicts() {
    return {Verdict::accepted, Verdict::wrong_answer, Verdict::time_limit_exceeded, Verdict::run_time_error};
}

bool Expectation::asks_nothing() const {
    return permitted == expectable_verdicts() && required == permitted && message.empty() && !score &&
           !bounds_limit_from_below() && !bounds_limit_from_above();
}

bool Expectation::covers(const TestCase& test) const {
    return tests == "*" || glob_matches(tests, test.name);
}

bool Expectation::bounds_limit_from_below() const {
    return time_limit_use == TimeLimitUse::lower ||
           (time_limit_use != TimeLimitUse::none && !permitted.contains(Verdict::time_limit_exceeded));
}

bool Expectation::bounds_limit_from_above() const {
    return time_limit_use == TimeLimitUse::upper ||
           (time_limit_use != TimeLimitUse::none && required == Verdicts{Verdict::time_limit_exceeded});
}

std::vector<Expectation> read_expectations(const Problem& problem, const Yaml& entry,
                                           const Expectation& base) {
    const std::vector<std::string> keys{"language", "entrypoint", "authors", "model_solution",    "permitted",
                                        "required", "score",      "message", "use_for_time_limit"};
    std::vector<Expectation> expectations{read_expectation(problem, entry, base)};
    for (const auto& [key, value] : entry.entries()) {
        if (std::ranges::count(keys, key) > 0) {
            continue;
        }
        if (!value.is_map()) {
            value.refuse(fmt::format("\"{}\" is neither a known key nor tests with keys beneath them", key),
                         suggest(key, keys));
        }
        if (const std::optional<std::string> error = glob_error(key)) {
            value.refuse(*error, "Write it like secret/*-large or secret/{easy,hard}.");
        }
        value.allow_only({"permitted", "required", "score", "message", "use_for_time_limit"});
        expectations.push_back(read_expectation(problem, value, {.tests = key}));
    }
    return expectations;
}

}  // namespace judge::package
