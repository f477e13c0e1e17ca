#include "judge/package/cms/cms_gen.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/tokenizer.hpp>
#include <charconv>
#include <cmath>
#include <set>

#include "judge/base/text/text.hpp"

namespace judge::package {
namespace {

// A validator is given the input's name, and gets its content on stdin.
constexpr const char* validated_file = "/dev/stdin";

// What the two files have in common.
class TestLister {
public:
    TestList list;

    void open_subtask(std::string_view points, const TaskLine& place) {
        if (list.subtasks.empty() && !list.tests.empty()) {
            list.tests.front().place.refuse("this test comes before the first subtask",
                                            "Open a subtask above it.");
        }
        double value = -1;
        const char* const end = std::to_address(points.end());
        if (std::from_chars(std::to_address(points.begin()), end, value).ptr != end || std::isnan(value) ||
            value < 0 || value > most_task_points) {
            place.refuse(fmt::format("\"{}\" is not a number of points", printable_line(points)),
                         "Write it like 20.");
        }
        list.subtasks.push_back(
            {.name = fmt::format("subtask-{}", list.subtasks.size() + 1), .points = value, .place = place});
    }

    Subtask& current(const TaskLine& place) {
        if (list.subtasks.empty()) {
            place.refuse("this line comes before the first subtask",
                         "Move it below the line that opens its subtask.");
        }
        return list.subtasks.back();
    }

    void add_test(ListedTest test) {
        if (list.tests.size() >= most_task_tests) {
            test.place.refuse(fmt::format("there are more than {} tests", most_task_tests), "Remove some.");
        }
        if (!list.subtasks.empty()) {
            list.subtasks.back().tests.push_back(list.tests.size());
        }
        list.tests.push_back(std::move(test));
    }

    // "*" stands for the first `star_end` subtasks, and makes no cycle.
    void depend_on(std::string_view names, const TaskLine& place, std::size_t star_end) {
        current(place);
        for (const std::string& name : split(names, " \t")) {
            dependencies_.push_back(
                {.subtask = list.subtasks.size() - 1, .name = name, .place = place, .star_end = star_end});
        }
    }

    // To depend on a subtask is to have its tests too.
    TestList finish() {
        std::vector<Subtask>& subtasks = list.subtasks;
        std::vector<std::set<std::size_t>> direct(subtasks.size());
        std::vector<Subtask> by_name = subtasks;
        for (const Dependency& dependency : dependencies_) {
            for (std::size_t other = 0;
                 dependency.name == "*" && other < std::min(dependency.star_end, subtasks.size()); ++other) {
                direct[dependency.subtask].insert(other);
            }
            if (dependency.name != "*") {
                const std::size_t other = index_of(dependency);
                direct[dependency.subtask].insert(other);
                by_name[dependency.subtask].required.push_back(other);
                by_name[dependency.subtask].place = dependency.place;
            }
        }
        in_order_of_requirements(by_name);
        for (std::size_t index = 0; index < subtasks.size(); ++index) {
            subtasks[index].tests.clear();
            for (const std::size_t other : reached_from(index, direct)) {
                std::ranges::copy(by_name[other].tests, std::back_inserter(subtasks[index].tests));
            }
        }
        return std::move(list);
    }

private:
    struct Dependency {
        std::size_t subtask;
        std::string name;
        TaskLine place;
        std::size_t star_end;
    };

    std::size_t index_of(const Dependency& dependency) const {
        std::vector<std::string> names;
        std::ranges::transform(list.subtasks, std::back_inserter(names), &Subtask::name);
        const auto found = std::ranges::find(names, dependency.name);
        if (found == names.end()) {
            dependency.place.refuse(
                fmt::format("there is no subtask \"{}\"", printable_line(dependency.name)),
                suggest(dependency.name, names));
        }
        return static_cast<std::size_t>(found - names.begin());
    }

    static std::set<std::size_t> reached_from(std::size_t start,
                                              const std::vector<std::set<std::size_t>>& direct) {
        std::set<std::size_t> reached{start};
        for (std::vector<std::size_t> ahead{start}; !ahead.empty();) {
            const std::size_t next = ahead.back();
            ahead.pop_back();
            std::ranges::copy_if(direct[next], std::back_inserter(ahead),
                                 [&](std::size_t other) { return reached.insert(other).second; });
        }
        return reached;
    }

    std::vector<Dependency> dependencies_;
};

std::string before_comment(std::string_view text) {
    return std::string(trimmed(text.substr(0, text.find('#'))));
}

std::vector<std::string> subtask_environment(std::size_t subtask, const std::string& name) {
    return {fmt::format("TM_SUBTASK={}", subtask), "TM_SUBTASK_NAME=" + name};
}

class CasesGenReader {
public:
    explicit CasesGenReader(const Problem& problem) : problem_(problem) {}

    TestList read(const fs::path& file) {
        for (const NumberedLine& line : numbered_lines(file)) {
            const std::string text = before_comment(line.text);
            if (text.starts_with(':')) {
                read_command(trimmed(std::string_view(text).substr(1)), line.place);
            } else if (!text.empty()) {
                add_generated(generator_, text, line.place);
            }
        }
        return lister_.finish();
    }

private:
    struct Tool {
        fs::path source;
        std::vector<std::string> words;  // a generator's parameters, or a validator's arguments
    };
    using Tools = std::map<std::string, Tool>;

    static std::pair<std::string, std::string> first_word_and_rest(std::string_view text) {
        const std::size_t end = std::min(text.size(), text.find_first_of(" \t"));
        return {std::string(text.substr(0, end)), std::string(trimmed(text.substr(end)))};
    }

    static std::vector<std::string> shell_words(const std::string& text, const TaskLine& place) {
        using Separator = boost::escaped_list_separator<char>;
        if (contains(text, "\\") || (contains(text, "'") && contains(text, "\""))) {
            place.refuse_feature("a backslash, or both kinds of quotes, in a generator's arguments",
                                 "Use one kind of quotes.");
        }
        std::vector<std::string> words;
        std::ranges::copy_if(boost::tokenizer<Separator>(text, Separator("", " \t", "\"'")),
                             std::back_inserter(words),
                             [](const std::string& word) { return !word.empty(); });
        return words;
    }

    static const Tool& tool_named(const Tools& tools, const std::string& name, const TaskLine& place) {
        if (!tools.contains(name)) {
            place.refuse(
                fmt::format("no program is called \"{}\"", printable_line(name)),
                R"(Define it above, with a line like ": GEN NAME gen/FILE" or ": VAL NAME gen/FILE".)");
        }
        return tools.at(name);
    }

    void define_or_choose(Tools& tools, std::string& chosen, const std::string& rest, const TaskLine& place) {
        const std::vector<std::string> words = split(rest, " \t");
        if (words.size() > 1) {
            tools[words[0]] = {.source = task_source(problem_.directory, words[1], place),
                               .words = {words.begin() + 2, words.end()}};
        } else {
            tool_named(tools, rest, place);
            chosen = rest;
        }
    }

    void read_command(std::string_view text, const TaskLine& place) {
        const auto [command, rest] = first_word_and_rest(text);
        const auto [first, others] = first_word_and_rest(rest);
        if (command == "GEN") {
            define_or_choose(generators_, generator_, rest, place);
        } else if (command == "VAL") {
            define_or_choose(validators_, validator_, rest, place);
        } else if (command == "SUBTASK") {
            lister_.open_subtask(first, place);
            Subtask& subtask = lister_.current(place);
            subtask.name = others.empty() ? subtask.name : printable_line(others);
            generator_ = validator_ = "default";
        } else if (command == "STDEP") {
            lister_.depend_on(rest, place, lister_.list.subtasks.size());
        } else if (command == "COPY") {
            add_validated({.place = place, .copied = task_path(problem_.directory, rest, place)}, {});
        } else if (command == "RUN") {
            add_generated(first, others, place);
        } else if (command != "CONSTRAINT") {
            place.refuse(fmt::format("unknown command \"{}\"", printable_line(command)),
                         suggest(command, split("GEN VAL CONSTRAINT SUBTASK STDEP COPY RUN", " ")));
        }
    }

    void add_generated(const std::string& name, const std::string& arguments, const TaskLine& place) {
        const Tool& generator = tool_named(generators_, name, place);
        ListedTest test{
            .place = place, .generator = generator.source, .arguments = shell_words(arguments, place)};
        std::map<std::string, std::string> variables;
        for (std::size_t at = 0; at < std::min(generator.words.size(), test.arguments.size()); ++at) {
            variables["$" + generator.words[at]] = test.arguments[at];
        }
        add_validated(std::move(test), std::move(variables));
    }

    void add_validated(ListedTest test, std::map<std::string, std::string> variables) {
        const std::string name = lister_.current(test.place).name;
        const std::size_t number = lister_.list.subtasks.size() - 1;
        variables.insert(
            {{"$INPUT", validated_file}, {"$ST_NUM", std::to_string(number)}, {"$ST_NAME", name}});
        if (const auto found = validators_.find(validator_); found != validators_.end()) {
            const Tool& validator = found->second;
            ValidatorCall call{.source = validator.source, .environment = subtask_environment(number, name)};
            for (const std::string& word :
                 validator.words.empty() ? split("$INPUT $ST_NUM", " ") : validator.words) {
                call.arguments.push_back(variables.contains(word) ? variables.at(word) : word);
            }
            test.validator_calls.push_back(std::move(call));
        }
        lister_.add_test(std::move(test));
    }

    const Problem& problem_;
    TestLister lister_;
    Tools generators_;
    Tools validators_;
    std::string generator_ = "default";
    std::string validator_ = "default";
};

}  // namespace

ValidatorCall usual_validator_call(const fs::path& validator, std::size_t subtask, const std::string& name) {
    return {.source = validator,
            .arguments = {validated_file, std::to_string(subtask + 1)},
            .environment = subtask_environment(subtask, name)};
}

TestList read_gen_file(const Problem& problem, const fs::path& file) {
    TestLister lister;
    for (const NumberedLine& line : numbered_lines(file)) {
        if (!line.text.starts_with('#')) {
            lister.add_test({.place = line.place, .arguments = split(before_comment(line.text), " \t")});
            continue;
        }
        // CMS allows a space after the #, which makes a comment for task-maker.
        const std::string_view comment = trimmed(std::string_view(line.text).substr(1));
        const std::string value = before_comment(comment.substr(comment.find(':') + 1));
        if (comment.starts_with("ST:")) {
            lister.open_subtask(value, line.place);
        } else if (comment.starts_with("COPY:")) {
            lister.add_test({.place = line.place, .copied = task_path(problem.directory, value, line.place)});
        } else if (line.text.starts_with("#STNAME:") && !value.empty()) {
            lister.current(line.place).name = printable_line(value);
        } else if (line.text.starts_with("#STDEP:")) {
            lister.depend_on(value, line.place, std::numeric_limits<std::size_t>::max());
        }
    }
    return lister.finish();
}

TestList read_cases_gen_file(const Problem& problem, const fs::path& file) {
    return CasesGenReader(problem).read(file);
}

}  // namespace judge::package
