#include "judge/statement/print/booklet.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/text/text.hpp"
#include "judge/statement/read/read.hpp"
#include "judge/statement/terms.hpp"

namespace judge::statement {
namespace {

std::vector<const TestGroup*> subtasks_of(const Problem& problem) {
    std::vector<const TestGroup*> subtasks;
    if (!problem.scoring || problem.has_no_score) {
        return subtasks;
    }
    const auto secret = std::ranges::find(problem.scoring->groups, "secret", &TestGroup::name);
    for (const TestGroup& group :
         (secret != problem.scoring->groups.end() ? *secret : *problem.scoring).groups) {
        if (group.name != "sample" && group.counts) {
            subtasks.push_back(&group);
        }
    }
    return subtasks;
}

std::string points_of(const TestGroup& group) {
    if (group.max_score != unbounded_score) {
        return fmt::format("{:g}", group.max_score);
    }
    if (!group.accept_score || !group.groups.empty()) {
        return {};
    }
    const auto tests = static_cast<double>(group.score_rule == ScoreRule::sum ? group.tests.size() : 1);
    return fmt::format("{:g}", *group.accept_score * tests);
}

// Whether a table or a list in it gives each subtask's points.
bool lists_points(const Nodes& blocks, const std::vector<const TestGroup*>& subtasks) {
    return std::ranges::any_of(blocks, [&](const Node& block) {
        if (block.kind != Kind::table && block.kind != Kind::bullet_list &&
            block.kind != Kind::numbered_list) {
            return lists_points(block.children, subtasks);
        }
        const std::vector<std::string> words = split(words_of(block.children), " ()[]:,%\u00A0");
        return block.children.size() >= subtasks.size() &&
               std::ranges::all_of(subtasks, [&](const TestGroup* group) {
                   return std::ranges::count(words, points_of(*group)) > 0;
               });
    });
}

Node subtask_row(std::vector<std::string> texts, std::size_t columns, bool is_heading) {
    Node row{.kind = Kind::row};
    for (std::size_t column = 0; column < columns; ++column) {
        row.children.push_back({.kind = Kind::cell,
                                .children = {text_node(printable_line(texts[column]))},
                                .cell = {.alignment = column == 1 ? Alignment::right : Alignment::left,
                                         .is_heading = is_heading}});
    }
    return row;
}

void add_subtasks(const Problem& problem, Document& document) {
    const std::vector<const TestGroup*> subtasks = subtasks_of(problem);
    if (subtasks.empty() || lists_points(document.blocks, subtasks)) {
        return;
    }
    const auto word = [&](const char* english) { return term(english, document.language); };
    const std::size_t columns =
        std::ranges::all_of(subtasks, [](const TestGroup* group) { return group->required.empty(); }) ? 2 : 3;
    Node table{.kind = Kind::table,
               .children = {subtask_row({word("Subtask"), word("Points"), word("Requires")}, columns, true)}};
    for (const TestGroup* group : subtasks) {
        std::string required;
        for (const std::string& name : group->required) {
            required += (required.empty() ? "" : ", ") + fs::path(name).filename().native();
        }
        table.children.push_back(
            subtask_row({fs::path(group->name).filename(), points_of(*group), required}, columns, false));
    }
    document.blocks.push_back({.kind = Kind::heading, .children = {text_node(word("Scoring"))}, .number = 1});
    document.blocks.push_back(std::move(table));
}

}  // namespace

std::vector<std::string> Sheet::facts() const {
    std::vector<std::string> lines;
    for (const auto& [fact, value] : {std::pair{"Time limit", time_limit ? to_text(*time_limit) : ""},
                                      {"Memory limit", memory_limit ? to_text(*memory_limit) : ""},
                                      {"Input", input_file},
                                      {"Output", output_file}}) {
        if (!value.empty()) {
            lines.push_back(term(fact, statement.language) + ": " + value);
        }
    }
    return lines;
}

Sheet sheet_of(const Problem& problem, const fs::path& statement) {
    Sheet sheet{.name = problem.name,
                .input_file = problem.input_file,
                .output_file = problem.output_file,
                .source = statement};
    if (!problem.submit_answer) {
        sheet.time_limit = problem.timing.limit_is_stated ? std::optional(problem.limits.time) : std::nullopt;
        sheet.memory_limit = problem.limits.memory;
    }
    try {
        if (is_readable(statement)) {
            sheet.statement = read_document(problem, statement);
        } else if (!sheet.is_pdf()) {
            sheet.statement.losses.push_back(loss("the package has no statement in Markdown, LaTeX or PDF",
                                                  "Write statement/problem.en.md.", problem.directory));
        }
    } catch (const InputError& error) {
        sheet.statement.losses.push_back(
            loss(error.diagnostic().message, error.diagnostic().hint, statement));
    }
    if (!trimmed(sheet.statement.title).empty()) {
        sheet.name = sheet.statement.title;
    }
    add_subtasks(problem, sheet.statement);
    return sheet;
}

std::string label_at(std::size_t index) {
    constexpr std::size_t letters = 26;
    return (index < letters ? "" : label_at(index / letters - 1)) + static_cast<char>('A' + index % letters);
}

}  // namespace judge::statement
