#include "judge/package/tps/tps_tests.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <span>

#include "judge/base/text/text.hpp"
#include "judge/base/text/text_file.hpp"
#include "judge/package/empty_answer.hpp"
#include "judge/package/olympiad/subtasks.hpp"

namespace judge::package {
namespace {

struct TpsTests {
    std::vector<TestCase> tests{};
    std::map<std::string, std::set<std::size_t>> members{};  // by subtask
    std::map<std::string, TaskLine> first_mentions{};        // likewise
};

// A generator or a validator, which TPS names with its ending or without.
fs::path tps_program(const fs::path& folder, const std::string& name, const TaskLine& place) {
    fs::path named = task_path(folder, name, place);
    if (fs::is_regular_file(named) && is_task_source(named)) {
        return named;
    }
    fs::path source = program_named(
        folder, fs::path(name).extension() == ".exe" ? fs::path(name).replace_extension().native() : name);
    if (source.empty()) {
        place.refuse(
            fmt::format("there is no program {} in {}/", printable_line(name), folder.filename().native()),
            "Add its source, or mend its name here.");
    }
    return source;
}

TpsTests read_tps_mapping(const Problem& problem, const fs::path& file) {
    TpsTests found;
    std::map<std::string, std::size_t> indices;
    for (const NumberedLine& line : numbered_lines(file)) {
        const std::vector<std::string> words = split(line.text, " \t");
        if (words.size() != 2) {
            line.place.refuse("this line is not a subtask and a test", "Write it like \"full 2-01\".");
        }
        const auto [entry, is_new] = indices.try_emplace(words[1], found.tests.size());
        if (is_new) {
            const fs::path answer = task_path(problem.directory, "tests/" + words[1] + ".out", line.place);
            found.tests.push_back(
                {.name = words[1],
                 .input = task_file(problem.directory, "tests/" + words[1] + ".in", line.place),
                 .answer = fs::is_regular_file(answer) ? answer : fs::path()});
        }
        found.members[words[0]].insert(entry->second);
        found.first_mentions.try_emplace(words[0], line.place);
    }
    return found;
}

// The lines of gen/data open a subtask or a set of tests, include an earlier one, or make a test.
class GenDataReader {
public:
    GenDataReader(Problem& problem, const Generation& generation)
        : problem_(problem), generation_(generation) {}

    TpsTests read(const fs::path& file) {
        for (const NumberedLine& line : numbered_lines(file)) {
            const std::vector<std::string> words = split(line.text, " \t");
            if (line.text.starts_with('#')) {
                continue;
            }
            if (words.size() > 1 && (words[0] == "@subtask" || words[0] == "@testset")) {
                open_set(words, line.place);
            } else if (current_.empty()) {
                line.place.refuse("this line comes before the first subtask",
                                  "Put \"@subtask NAME\" above it.");
            } else if (words[0] == "@include") {
                include(words, line.place);
            } else if (words[0].starts_with('@')) {
                line.place.refuse(fmt::format("unknown command \"{}\"", printable_line(line.text)),
                                  "Use @subtask, @testset or @include, with a name.");
            } else {
                add_test(words, line.place);
            }
        }
        std::erase_if(found_.members,
                      [&](const auto& set) { return !found_.first_mentions.contains(set.first); });
        return std::move(found_);
    }

private:
    void open_set(const std::vector<std::string>& words, const TaskLine& place) {
        current_ = prefix_ = words[1];
        found_.members[current_];
        made_in_set_ = 0;
        if (words[0] == "@subtask") {
            prefix_ = std::to_string(subtasks_++);
            found_.first_mentions.try_emplace(current_, place);
        }
    }

    void include(const std::vector<std::string>& words, const TaskLine& place) {
        for (const std::string& name : std::span(words).subspan(1)) {
            if (!found_.members.contains(name)) {
                place.refuse(
                    fmt::format("no subtask or testset \"{}\" comes before this line", printable_line(name)),
                    "Only earlier ones can be included, so that they make no cycle.");
            }
            found_.members[current_].merge(std::set(found_.members.at(name)));
        }
    }

    void add_test(const std::vector<std::string>& words, const TaskLine& place) {
        ++made_in_set_;
        TestCase test{.name = problem_.submit_answer ? fmt::format("{:02}", found_.tests.size() + 1)
                                                     : fmt::format("{}-{:02}", prefix_, made_in_set_)};
        if (words[0] != "manual" && words[0] != "copy") {
            if (!generators_.contains(words[0])) {
                generators_[words[0]] = tps_program(problem_.generators, words[0], place);
            }
            test.generator = GeneratorCall{.source = generators_.at(words[0]),
                                           .arguments = {words.begin() + 1, words.end()}};
        } else if (words.size() == 2) {
            test.input = with_header(task_file(
                problem_.directory, (words[0] == "manual" ? "gen/manual/" : "gen/") + words[1], place));
        } else {
            place.refuse(words[0] + " takes the name of one file", "Write it like \"manual sample-1.in\".");
        }
        found_.members[current_].insert(found_.tests.size());
        found_.tests.push_back(std::move(test));
    }

    fs::path with_header(const fs::path& input) {
        if (generation_.input_header.empty() && generation_.input_footer.empty()) {
            return input;
        }
        fs::path whole = derived_folder(problem_) / fmt::format("{}.in", found_.tests.size());
        write_file(whole, generation_.input_header + read_text_file(input, Bytes{fs::file_size(input)}) +
                              generation_.input_footer);
        return whole;
    }

    Problem& problem_;
    const Generation& generation_;
    TpsTests found_;
    std::map<std::string, fs::path> generators_;
    std::string current_;
    std::string prefix_;
    std::size_t subtasks_ = 0;
    std::size_t made_in_set_ = 0;
};

// Each entry is a program and its arguments.
void add_tps_validators(Problem& problem, const std::optional<Yaml>& list, const Subtask& subtask,
                        std::vector<TestCase>& tests) {
    for (const Yaml& entry : list ? list->items() : std::vector<Yaml>()) {
        const std::vector<std::string> words =
            split(replace_all(entry.text(), "{subtask}", subtask.name), " \t");
        const fs::path source =
            tps_program(problem.directory / "validator", words.empty() ? "" : words.front(), line_of(entry));
        for (const std::size_t test : subtask.tests) {
            add_validator_call(problem, tests[test],
                               {.source = source, .arguments = {words.begin() + 1, words.end()}});
        }
    }
}

std::vector<Subtask> read_tps_subtasks(Problem& problem, TpsTests& found) {
    const Yaml json = load_tps_json(problem, "subtasks.json");
    check_task_keys(problem, json, "subtasks global_validators subtask_sensitive_validators");
    std::multimap<std::uint64_t, Subtask> by_index;
    std::vector<std::string> names;
    for (const auto& [name, entry] : json.at("subtasks").entries()) {
        check_task_keys(problem, entry, "index score validators");
        const std::set<std::size_t>& members = found.members[name];
        Subtask subtask{.name = name,
                        .points = entry.at("score").number(0, most_task_points),
                        .tests = {members.begin(), members.end()},
                        .place = line_of(entry)};
        for (const std::optional<Yaml>& list :
             {json.find("global_validators"), json.find("subtask_sensitive_validators"),
              entry.find("validators")}) {
            add_tps_validators(problem, list, subtask, found.tests);
        }
        names.push_back(name);
        by_index.emplace(entry.at("index").whole_number(0, most_task_tests), std::move(subtask));
    }
    for (const auto& [name, place] : found.first_mentions) {
        if (std::ranges::count(names, name) == 0) {
            place.refuse(fmt::format("subtasks.json has no subtask \"{}\"", printable_line(name)),
                         suggest(name, names));
        }
    }
    std::vector<Subtask> subtasks;
    for (auto& [index, subtask] : by_index) {
        subtasks.push_back(std::move(subtask));
    }
    return subtasks;
}

// The files of a task with a grader carry its passwords, so there teams get the examples in public/ instead.
void mark_tps_samples(const Problem& problem, bool has_secrets, TpsTests& found) {
    std::vector<fs::path> examples;
    for (const char* folder : {"public/examples", "public/samples", "public/tests"}) {
        std::ranges::copy_if(files_in(problem.directory / folder), std::back_inserter(examples),
                             [](const fs::path& file) {
                                 return file.extension() == ".in" &&
                                        fs::is_regular_file(fs::path(file).replace_extension(".out"));
                             });
    }
    auto example = examples.begin();
    for (const std::size_t index : found.members["samples"]) {
        TestCase& test = found.tests[index];
        test.marked_sample = !has_secrets || example != examples.end();
        if (has_secrets && test.marked_sample) {
            test.full_feedback = false;
            test.stand_ins = {.shown_input = *example,
                              .shown_answer = fs::path(*example).replace_extension(".out")};
            ++example;
        }
    }
}

}  // namespace

Yaml load_tps_json(const Problem& problem, const std::string& name) {
    if (!fs::exists(problem.directory / name)) {
        refuse_package(problem.directory / name, "a TPS task needs this file, and it is missing",
                       "Add it; `tps init` shows what it holds.");
    }
    return Yaml::load(problem.directory / name);
}

void read_tps_tests(Problem& problem, const fs::path& reference) {
    const auto text_of = [&](const char* name) {
        return fs::exists(problem.generators / name) ? read_text_file(problem.generators / name) : "";
    };
    const Generation generation{.reference = reference,
                                .hashes_file = {},
                                .hashes = {},
                                .input_header = text_of("input.header"),
                                .input_footer = text_of("input.footer")};
    const fs::path list = first_file_of(problem.directory, "tests/mapping gen/data");
    if (list.empty()) {
        refuse_package(problem.generators / "data", "this file is missing, and so is tests/mapping",
                       "Run `tps gen` on the task, which writes its tests out.");
    }
    TpsTests found = list.filename() == "mapping" ? read_tps_mapping(problem, list)
                                                  : GenDataReader(problem, generation).read(list);
    for (TestCase& test : found.tests) {
        test.validator_calls.emplace();
        if (problem.manager && problem.output_validators.empty()) {
            test.answer = empty_answer();
        }
        if (test.answer.empty() && reference.empty()) {
            refuse_package(
                problem.directory / "solutions.json",
                fmt::format("the test {} has no answer, and there is no model solution to write it",
                            test.name),
                "Give one solution the verdict \"model_solution\".");
        }
        if (!test.is_complete()) {
            problem.generation = generation;
        }
    }
    const std::vector<Subtask> subtasks = read_tps_subtasks(problem, found);
    mark_tps_samples(problem,
                     !problem.included_files.empty() || problem.manager || !generation.input_header.empty() ||
                         !generation.input_footer.empty(),
                     found);
    arrange_subtasks(problem, std::move(found.tests), subtasks);
}

}  // namespace judge::package
