#include "judge/package/hydro/hydro_tests.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "judge/base/text/text.hpp"
#include "judge/base/text/text_file.hpp"
#include "judge/package/empty_answer.hpp"
#include "judge/package/hydro/hydro_names.hpp"
#include "judge/package/olympiad/subtasks.hpp"

namespace judge::package {
namespace {

struct HydroLimits {
    double milliseconds = 1000;
    double mebibyte_count = 256;
};

struct HydroCase {
    fs::path input;
    fs::path answer;
    HydroLimits limits;
    double points = 0;  // 0 if none are stated
};

struct HydroSubtask {
    std::uint64_t id = 0;
    ScoreRule rule = ScoreRule::least;
    double points = 0;  // likewise
    HydroLimits limits{};
    std::vector<HydroCase> cases{};
    std::vector<Yaml> required{};
    TaskLine place{};
};

// A number and one of the units, in any letter case.
double quantity_in(const Yaml& yaml, const std::map<std::string, double>& units, double most,
                   std::string_view example) {
    const std::string text = lower_case(trimmed(yaml.text()));
    double number = 0;
    const char* const end = std::to_address(text.end());
    const std::string unit(std::from_chars(text.data(), end, number, std::chars_format::fixed).ptr, end);
    const double amount = units.contains(unit) ? number * units.at(unit) : 0;
    if (std::isnan(amount) || amount <= 0 || amount > most) {
        yaml.refuse(fmt::format("\"{}\" is not a usable limit", printable_line(yaml.text())),
                    fmt::format("Write it like {}.", example));
    }
    return amount;
}

HydroLimits hydro_limits(const Yaml& yaml, HydroLimits limits) {
    if (const std::optional<Yaml> time = yaml.find("time")) {
        // A bare number is in milliseconds, unless it is a text with a fraction.
        const double bare = contains(time->text(), ".") && time->is_quoted() ? 1000 : 1;
        limits.milliseconds = std::max(
            1.0,
            std::floor(quantity_in(
                           *time, {{"", bare}, {"s", 1000}, {"m", 1}, {"ms", 1}, {"u", 0.001}, {"us", 0.001}},
                           longest_time_limit.count() * 1000, "1s or 500ms") +
                       1e-6));
    }
    if (const std::optional<Yaml> memory = yaml.find("memory")) {
        limits.mebibyte_count = std::ceil(quantity_in(
            *memory,
            {{"", 1}, {"k", 1.0 / 1024}, {"kb", 1.0 / 1024}, {"m", 1}, {"mb", 1}, {"g", 1024}, {"gb", 1024}},
            largest_size_limit, "256m"));
    }
    return limits;
}

double hydro_points(const Yaml& yaml) {
    const std::optional<Yaml> score = yaml.find("score");
    return score ? score->number(0, most_task_points) : 0;
}

std::vector<HydroCase> read_hydro_cases(Problem& problem, const fs::path& folder, const Yaml& list,
                                        const HydroLimits& limits) {
    std::vector<HydroCase> cases;
    for (const Yaml& item : list.items()) {
        check_task_keys(problem, item, "input output time memory score id");
        const auto file = [&](const char* key) {
            const std::optional<Yaml> name = item.find(key);
            return name && !name->text().empty() && name->text() != "/dev/null"
                       ? task_file(folder, name->text(), line_of(*name))
                       : empty_answer();
        };
        cases.push_back({.input = file("input"),
                         .answer = file("output"),
                         .limits = hydro_limits(item, limits),
                         .points = hydro_points(item)});
    }
    return cases;
}

HydroSubtask read_hydro_subtask(Problem& problem, const fs::path& folder, const Yaml& item,
                                const HydroLimits& limits, std::uint64_t position) {
    static const std::map<std::string, ScoreRule> rules{
        {"min", ScoreRule::least}, {"max", ScoreRule::most}, {"sum", ScoreRule::sum}};
    check_task_keys(problem, item, "id score type time memory if cases");
    const std::string type = text_or(item, "type", "min");
    if (!rules.contains(type)) {
        item.at("type").refuse(fmt::format("a subtask's type cannot be \"{}\"", printable_line(type)),
                               "Use min, max or sum.");
    }
    const std::optional<Yaml> id = item.find("id");
    HydroSubtask subtask{.id = id ? id->whole_number(0, most_task_tests) : position,
                         .rule = rules.at(type),
                         .points = hydro_points(item),
                         .limits = hydro_limits(item, limits),
                         .place = line_of(item)};
    if (const std::optional<Yaml> cases = item.find("cases")) {
        subtask.cases = read_hydro_cases(problem, folder, *cases, subtask.limits);
    }
    if (const std::optional<Yaml> required = item.find("if")) {
        subtask.required = required->one_or_more();
        subtask.place = line_of(*required);
    }
    return subtask;
}

void add_cases_by_name(const Problem& problem, const fs::path& folder, const HydroLimits& limits,
                       std::vector<HydroSubtask>& subtasks) {
    for (const auto& [id, named] : hydro_tests_by_name(folder)) {
        auto subtask = std::ranges::find(subtasks, id, &HydroSubtask::id);
        if (subtask == subtasks.end()) {
            subtask =
                subtasks.insert(subtask, {.id = id,
                                          .rule = named.is_all_or_nothing ? ScoreRule::least : ScoreRule::sum,
                                          .limits = limits,
                                          .place = {.file = problem.manifest()}});
        }
        for (const NamedCase& one : named.cases) {
            subtask->cases.push_back(
                {.input = folder / one.input, .answer = folder / one.output, .limits = subtask->limits});
        }
    }
}

std::vector<HydroSubtask> list_hydro_subtasks(Problem& problem, const fs::path& folder, const Yaml& config) {
    const HydroLimits limits = hydro_limits(config, {});
    std::vector<HydroSubtask> subtasks;
    if (const std::optional<Yaml> cases = config.find("cases"); cases && !cases->items().empty()) {
        subtasks.push_back({.id = 1,
                            .rule = ScoreRule::sum,
                            .cases = read_hydro_cases(problem, folder, *cases, limits),
                            .place = line_of(*cases)});
    } else if (const std::optional<Yaml> listed = config.find("subtasks")) {
        for (const Yaml& item : listed->items()) {
            subtasks.push_back(read_hydro_subtask(problem, folder, item, limits, subtasks.size() + 1));
        }
    }
    if (std::ranges::all_of(subtasks, [](const HydroSubtask& one) { return one.cases.empty(); })) {
        add_cases_by_name(problem, folder, limits, subtasks);
    }
    if (subtasks.empty()) {
        refuse_package(folder, "there are no tests here under names that Hydro would find",
                       "Call them 1.in and 1.out, 2.in and 2.out and so on, or list them under \"cases\" in "
                       "config.yaml.");
    }
    std::ranges::stable_sort(subtasks, {}, &HydroSubtask::id);
    return subtasks;
}

// Those that state no points share what is left of the total in whole numbers, and the last get the odd ones.
void share_out_points(auto& members, double total) {
    double open = 0;
    for (const auto& member : members) {
        total -= member.points;
        open += member.points == 0 ? 1 : 0;
    }
    total = std::max(total, 0.0);
    double served = 0;
    for (auto& member : members) {
        if (member.points == 0) {
            member.points = std::floor(total / open) + (served >= open - std::fmod(total, open) ? 1 : 0);
            ++served;
        }
    }
}

// Makes one test of the cases that are alike in all that matters.
class HydroTestSet {
public:
    HydroTestSet(Problem& problem, const Yaml& config, const std::vector<HydroSubtask>& subtasks)
        : problem_(problem),
          output_pattern_(text_or(config, "filename", "")),
          takes_named_outputs_(text_or(config, "subType", "") == "multi") {
        for (const HydroSubtask& subtask : subtasks) {
            for (const HydroCase& one : subtask.cases) {
                largest_.milliseconds = std::max(largest_.milliseconds, one.limits.milliseconds);
                largest_.mebibyte_count = std::max(largest_.mebibyte_count, one.limits.mebibyte_count);
            }
        }
        problem.limits.time = Seconds(largest_.milliseconds / 1000);
        problem.limits.memory = mebibytes(static_cast<std::uint64_t>(largest_.mebibyte_count));
    }

    std::size_t index_of(const HydroCase& one, std::size_t position) {
        TestCase test{.name = name_of(one, position), .input = one.input, .answer = one.answer};
        // Lemon's checkers are told what the test is worth.
        test.checker_arguments = problem_.checker_protocol == Protocol::lemon
                                     ? std::vector{fmt::format("{}", one.points)}
                                     : problem_.checker_arguments;
        test.time_share = one.limits.milliseconds / largest_.milliseconds;
        test.memory_share = one.limits.mebibyte_count / largest_.mebibyte_count;
        const auto [entry, is_new] = indices_.try_emplace(
            {test.input, test.answer, test.checker_arguments, test.time_share, test.memory_share},
            tests.size());
        if (is_new) {
            tests.push_back(std::move(test));
        }
        return entry->second;
    }

    std::vector<TestCase> tests;

private:
    // Where outputs are submitted, a test is called after the file that is due for it.
    std::string name_of(const HydroCase& one, std::size_t position) const {
        if (!problem_.submit_answer || !takes_named_outputs_) {
            return one.input == empty_answer() ? std::to_string(position) : one.input.stem().native();
        }
        const std::string file = output_pattern_.empty()
                                     ? std::string(trimmed(read_text_file(one.input, Bytes{200})))
                                     : replace_all(output_pattern_, "#", std::to_string(position));
        return fs::path(file).stem();
    }

    Problem& problem_;
    std::string output_pattern_;
    bool takes_named_outputs_;
    HydroLimits largest_{.milliseconds = 1, .mebibyte_count = 1};
    std::map<std::tuple<fs::path, fs::path, std::vector<std::string>, double, double>, std::size_t> indices_;
};

std::vector<std::size_t> required_subtasks(const HydroSubtask& subtask,
                                           const std::vector<HydroSubtask>& all) {
    std::vector<std::size_t> indices;
    for (const Yaml& id : subtask.required) {
        const auto found = std::ranges::find(all, id.whole_number(0, most_task_tests), &HydroSubtask::id);
        if (found == all.end()) {
            id.refuse(fmt::format("there is no subtask with the id {}", id.text()),
                      "Name the id of another subtask, or remove this one.");
        }
        indices.push_back(static_cast<std::size_t>(found - all.begin()));
    }
    return indices;
}

Subtask subtask_for(HydroSubtask& listed, HydroTestSet& set) {
    Subtask subtask{.name = fmt::format("subtask-{}", listed.id),
                    .points = listed.points,
                    .rule = listed.rule,
                    .place = listed.place};
    if (listed.rule == ScoreRule::sum) {
        share_out_points(listed.cases, listed.points);
    }
    for (HydroCase& one : listed.cases) {
        if (listed.rule != ScoreRule::sum &&
            (one.points == 0 || (listed.rule == ScoreRule::least && one.points > listed.points))) {
            one.points = listed.points;
        }
        subtask.tests.push_back(set.index_of(one, subtask.tests.size() + 1));
        subtask.test_points.push_back(one.points);
    }
    return subtask;
}

}  // namespace

void read_hydro_tests(Problem& problem, const fs::path& folder, const Yaml& config) {
    constexpr double usual_total = 100;
    std::vector<HydroSubtask> listed = list_hydro_subtasks(problem, folder, config);
    share_out_points(listed, usual_total);
    HydroTestSet set(problem, config, listed);
    std::vector<Subtask> subtasks;
    for (HydroSubtask& one : listed) {
        subtasks.emplace_back(subtask_for(one, set)).required = required_subtasks(one, listed);
    }
    if (problem.submit_answer && set.tests.size() > 1 && text_or(config, "subType", "") != "multi") {
        line_of(config.at("type"))
            .refuse_feature("one submitted text for several tests",
                            "Add \"subType: multi\", to take a file for each.");
    }
    for (TestCase& test : set.tests) {
        test.validator_calls.emplace();
        for (const fs::path& validator : std::vector(problem.input_validators)) {
            add_validator_call(problem, test, {.source = validator});
        }
    }
    arrange_subtasks(problem, std::move(set.tests), subtasks);
    if (problem.scoring) {
        for (TestGroup& group : problem.scoring->groups) {
            group.partial_score_passes = false;
            group.rounds_down = true;
        }
    }
}

}  // namespace judge::package
