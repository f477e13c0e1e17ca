#include <fmt/format.h>

#include "judge/base/text/text.hpp"
#include "judge/base/text/text_file.hpp"
#include "judge/package/write/markdown_latex.hpp"
#include "judge/package/write/package_writer.hpp"

namespace judge::package {
namespace {

void write_one_statement(PackageWriter& writer, const fs::path& file, const fs::path& folder) {
    const std::string stem =
        file.stem() == "problem" || writer.problem.is_olympiad_task() ? "problem.en" : file.stem().native();
    if (file.extension() == ".pdf") {
        writer.copy(file, folder / (stem + ".pdf"));
        return;
    }
    const std::string text = writer.with_constants(read_text_file(file));
    if (file.extension() == ".tex") {
        writer.write(folder / (stem + ".tex"), text);
        return;
    }
    // The new format allows Markdown, but BAPCtools does not.
    const Latex latex = latex_of_markdown(replace_each(text, writer.problem.constants));
    writer.write(folder / (stem + ".tex"), fmt::format("\\problemname{{{}}}\n\n{}",
                                                       escaped_for_latex(writer.problem.name), latex.text));
    for (const std::string& figure : latex.lost_figures) {
        writer.notes.push_back(
            fmt::format("LaTeX cannot show {}, so the statement has only its caption.", figure));
    }
}

}  // namespace

void write_statement(PackageWriter& writer) {
    const Problem& problem = writer.problem;
    const fs::path folder = writer.legacy ? "problem_statement" : "statement";
    const fs::path from = problem.statement.parent_path();
    if (problem.format == PackageFormat::polygon && !problem.statement.empty()) {
        writer.notes.emplace_back(
            "The statement keeps Polygon's LaTeX commands, which other judges may not know.");
    }
    if (from == problem.directory || (problem.is_olympiad_task() && !from.empty())) {
        write_one_statement(writer, problem.statement, folder);
    }
    for (const fs::path& file :
         from.empty() || from == problem.directory ? std::vector<fs::path>() : sorted_entries(from)) {
        const std::string name = file.filename();
        const bool is_text =
            file.extension() == ".md" || file.extension() == ".tex" || file.extension() == ".pdf";
        if (name.starts_with("problem.") && is_text && !problem.is_olympiad_task()) {
            write_one_statement(writer, file, folder);
        } else if (!is_hidden(name) && file.extension() != ".svg") {
            writer.copy(file, folder / name);
        }
    }
    writer.copy(problem.directory / "attachments", "attachments");
    for (const auto& [name, file] : problem.attachments) {
        writer.copy(file, "attachments/" + name);
    }
    if (problem.is_olympiad_task()) {
        return;  // its solution/ is no editorial
    }
    if (!writer.legacy) {
        writer.copy(problem.directory / "solution", "solution");
    } else if (fs::exists(problem.directory / "solution")) {
        writer.notes.emplace_back("The editorial is left out, as the legacy format has no place for it.");
    }
}

}  // namespace judge::package
