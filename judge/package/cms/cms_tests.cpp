#include "judge/package/cms/cms_tests.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <regex>

#include "judge/base/text/text.hpp"
#include "judge/package/cms/cms_gen.hpp"
#include "judge/package/empty_answer.hpp"

namespace judge::package {
namespace {

constexpr double usual_cms_total = 100;

std::string cms_input_name(std::size_t index) {
    return fmt::format("input/input{}.txt", index);
}

std::string cms_codename(std::size_t index) {
    return fmt::format("{:03}", index);
}

TestList list_cms_tests(const Problem& problem, const Yaml& yaml) {
    const std::optional<Yaml> stated = yaml.find("n_input");
    const std::size_t count = stated ? stated->whole_number(0, most_task_tests) : 0;
    const fs::path file = first_file_of(problem.generators, "cases.gen GEN");
    TestList list;
    if (!file.empty()) {
        list = file.filename() == "GEN" ? read_gen_file(problem, file) : read_cases_gen_file(problem, file);
        if (!stated || count == list.tests.size() ||
            (list.subtasks.empty() && !yaml.find("score_type_parameters"))) {
            return list;
        }
        if (!yaml.find("score_type_parameters")) {
            stated->refuse(fmt::format("n_input is {}, but gen/{} lists {}", count, file.filename().native(),
                                       counted(list.tests.size(), "test")),
                           "Make the two agree, or remove n_input.");
        }
        list = {};
    }
    while (stated ? list.tests.size() < count
                  : fs::exists(problem.directory / cms_input_name(list.tests.size()))) {
        list.tests.push_back({.place = stated ? line_of(*stated) : TaskLine{.file = problem.manifest()}});
    }
    return list;
}

// A subtask takes so many of the next tests, those whose names match a pattern, or those that it lists.
std::vector<std::size_t> tests_chosen_by(const Yaml& choice, std::size_t count, std::size_t& next) {
    std::vector<std::size_t> chosen;
    if (choice.is_list()) {
        for (const Yaml& name : choice.items()) {
            chosen.push_back(name.whole_number(0, count - 1));
        }
        return chosen;
    }
    const std::string text = choice.text();
    // The names have three digits, so "007" is a pattern and 7 a count.
    const bool is_digits = !text.empty() && text.find_first_not_of("0123456789") == std::string::npos;
    if (is_digits && !choice.is_quoted() && (text == "0" || !text.starts_with('0'))) {
        chosen.resize(choice.whole_number(0, count - next));
        std::iota(chosen.begin(), chosen.end(), next);
        next += chosen.size();
        return chosen;
    }
    try {
        const std::regex pattern(text);
        for (std::size_t index = 0; index < count; ++index) {
            if (std::regex_search(cms_codename(index), pattern, std::regex_constants::match_continuous)) {
                chosen.push_back(index);
            }
        }
    } catch (const std::regex_error&) {
        choice.refuse("this is neither a number of tests nor a regular expression",
                      R"(Write it like 5 or "00[0-4]".)");
    }
    return chosen;
}

std::vector<Subtask> stated_subtasks(const Yaml& parameters, const TestList& list) {
    std::vector<Subtask> subtasks;
    std::size_t next = 0;
    for (const Yaml& item : parameters.items()) {
        const std::vector<Yaml> pair =
            item.is_map() ? std::vector{item.at("max_score"), item.at("testcases")} : item.items();
        if (pair.size() < 2) {
            item.refuse("a subtask needs its points and its tests", "Write it like [20, 5].");
        }
        subtasks.push_back({.name = subtasks.size() < list.subtasks.size()
                                        ? list.subtasks[subtasks.size()].name
                                        : fmt::format("subtask-{}", subtasks.size() + 1),
                            .points = pair[0].number(0, most_task_points),
                            .tests = tests_chosen_by(pair[1], list.tests.size(), next),
                            .place = line_of(item)});
    }
    return subtasks;
}

std::vector<Subtask> one_sum(const TestList& list, double points) {
    Subtask all{.name = "tests",
                .points = points,
                .rule = ScoreRule::sum,
                .tests = std::vector<std::size_t>(list.tests.size())};
    std::iota(all.tests.begin(), all.tests.end(), 0);
    return {all};
}

std::vector<Subtask> cms_subtasks(const Problem& problem, const Yaml& yaml, const TestList& list) {
    const std::optional<Yaml> type = yaml.find("score_type");
    const std::string name = type ? lower_case(type->text()) : "";
    // A product is the least where every share is 0 or 1.
    const bool has_shares = !problem.output_validators.empty() || problem.manager;
    if (type && name != "sum" && name != "min" && name != "groupmin" && (name != "groupmul" || has_shares)) {
        line_of(*type).refuse_feature(fmt::format("the score type {}", printable_line(type->text())),
                                      "Use Sum or GroupMin.");
    }
    if (const std::optional<Yaml> parameters = yaml.find("score_type_parameters"); parameters && type) {
        return name == "sum" && !parameters->is_list()
                   ? one_sum(list,
                             parameters->number(0, most_task_points) * static_cast<double>(list.tests.size()))
                   : stated_subtasks(*parameters, list);
    }
    const std::optional<Yaml> total = yaml.find("total_value");
    std::vector<Subtask> subtasks =
        list.subtasks.empty() ? one_sum(list, total ? total->number(0, most_task_points) : usual_cms_total)
                              : list.subtasks;
    const bool is_task_makers = problem.manifest().extension() == ".orig";
    for (Subtask& subtask : subtasks) {
        if (type) {
            subtask.rule = name == "sum" ? ScoreRule::sum : ScoreRule::least;
        } else if (is_task_makers && subtasks.size() == 1) {
            subtask.rule = ScoreRule::sum;
        }
    }
    return subtasks;
}

// Teams have seen a test that is copied from the statement. What a grader prints for it may still be secret.
void mark_if_in_statement(const Problem& problem, const ListedTest& listed, TestCase& test) {
    const fs::path folder = listed.copied.parent_path().lexically_relative(problem.directory);
    if ((folder != "testo" && folder != "statement" && folder != "att") ||
        !fs::is_regular_file(listed.copied)) {
        return;
    }
    if (problem.included_files.empty() && !problem.manager) {
        test.marked_sample = true;
        return;
    }
    const fs::path shown =
        listed.copied.parent_path() / replace_all(listed.copied.filename().native(), "input", "output");
    if (shown != listed.copied && fs::is_regular_file(shown)) {
        test.marked_sample = true;
        test.full_feedback = false;
        test.stand_ins = {.shown_input = listed.copied, .shown_answer = shown};
    }
}

class CmsTestFinder {
public:
    CmsTestFinder(Problem& problem, const TestList& list, fs::path reference)
        : problem_(problem), list_(list), reference_(std::move(reference)) {
        for (std::size_t index = 0; index < list.tests.size(); ++index) {
            holds_inputs_ = holds_inputs_ && fs::exists(problem.directory / cms_input_name(index));
        }
        if (!holds_inputs_ && fs::exists(problem.generators / "GEN") &&
            !fs::exists(problem.generators / "cases.gen")) {
            generator_ = program_named(problem.generators, "generator generatore");
        }
    }

    // CMS runs a generator in the task's folder, so an argument may be a file for it to read.
    std::vector<fs::path> files_named_by(const std::vector<std::string>& arguments) const {
        std::vector<fs::path> files;
        for (const std::string& argument : arguments) {
            const fs::path name = fs::path(argument).lexically_normal();
            if (std::error_code unusable; !name.empty() && name.is_relative() && *name.begin() != ".." &&
                                          fs::is_regular_file(problem_.directory / name, unusable)) {
                files.push_back(name);
            }
        }
        return files;
    }

    TestCase test_at(std::size_t index) const {
        const ListedTest& listed = list_.tests[index];
        TestCase test{.name = (problem_.submit_answer ? "output_" : "") + cms_codename(index)};
        const fs::path generator = listed.generator.empty() ? generator_ : listed.generator;
        const bool is_held = holds_inputs_ || (listed.copied.empty() && generator.empty());
        if (is_held || !listed.copied.empty()) {
            const fs::path name = is_held ? fs::path(cms_input_name(index))
                                          : listed.copied.lexically_relative(problem_.directory);
            test.input = task_file(problem_.directory, name, listed.place);
        } else {
            test.generator = GeneratorCall{.source = generator,
                                           .arguments = listed.arguments,
                                           .read_files = files_named_by(listed.arguments)};
        }
        const std::string answer = fmt::format("output/output{}.txt", index);
        if (problem_.manager) {
            test.answer = empty_answer();
        } else if (reference_.empty() || (is_held && fs::exists(problem_.directory / answer))) {
            require_answer(answer, listed);
            test.answer = problem_.directory / answer;
        }
        if (!test.is_complete() && !problem_.generation) {
            problem_.generation = Generation{
                .reference = problem_.manager ? fs::path() : reference_, .hashes_file = {}, .hashes = {}};
        }
        mark_if_in_statement(problem_, listed, test);
        return test;
    }

private:
    void require_answer(const std::string& answer, const ListedTest& listed) const {
        if (!fs::is_regular_file(problem_.directory / answer)) {
            listed.place.refuse(fmt::format("there is no file {}, and no solution to write it", answer),
                                "Add the file, or the official solution as sol/solution.cpp or the like.");
        }
    }

    Problem& problem_;
    const TestList& list_;
    fs::path reference_;
    fs::path generator_;
    bool holds_inputs_ = true;
};

void add_cms_validators(Problem& problem, const TestList& list, const std::vector<Subtask>& subtasks,
                        std::vector<TestCase>& tests) {
    const fs::path validator = fs::exists(problem.generators / "cases.gen")
                                   ? fs::path()
                                   : program_named(problem.generators, "validator valida");
    for (std::size_t index = 0; index < tests.size(); ++index) {
        tests[index].validator_calls.emplace();
        for (const ValidatorCall& call : list.tests[index].validator_calls) {
            add_validator_call(problem, tests[index], call);
        }
    }
    for (std::size_t number = 0; number < subtasks.size() && !validator.empty(); ++number) {
        for (const std::size_t index : subtasks[number].tests) {
            add_validator_call(problem, tests[index],
                               usual_validator_call(validator, number, subtasks[number].name));
        }
    }
}

}  // namespace

void read_cms_tests(Problem& problem, const Yaml& yaml, const fs::path& reference) {
    const TestList list = list_cms_tests(problem, yaml);
    if (list.tests.empty()) {
        refuse_package(problem.manifest(), "the task has no tests",
                       "Add input/input0.txt and the rest, or list them in gen/GEN.");
    }
    const std::vector<Subtask> subtasks = cms_subtasks(problem, yaml, list);
    const CmsTestFinder finder(problem, list, reference);
    std::vector<TestCase> tests;
    for (std::size_t index = 0; index < list.tests.size(); ++index) {
        TestCase& test = tests.emplace_back(finder.test_at(index));
        test.checker_arguments = problem.checker_arguments;
        if (problem.submit_answer && !test.input.empty()) {
            problem.attachments[fmt::format("input_{}.txt", cms_codename(index))] = test.input;
        }
    }
    add_cms_validators(problem, list, subtasks, tests);
    arrange_subtasks(problem, std::move(tests), subtasks);
}

}  // namespace judge::package
