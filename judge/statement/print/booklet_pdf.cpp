#include <algorithm>
#include <cstdlib>

#include "judge/base/text/text.hpp"
#include "judge/statement/print/pictures.hpp"
#include "judge/statement/print/print.hpp"
#include "judge/statement/print/tex_writer.hpp"

namespace judge::statement {
namespace {

using InputFiles = std::map<std::string, std::string>;

Fonts installed_fonts(const PrintTools& tools) {
    const auto run = tools.run({"sh", "-c", R"("$0" --format="$1" :scalable=true:slant=0 >fonts)",
                                PrintTools::require("fc-list"), Fonts::list_format},
                               Seconds(60), [](const fs::path&) {});
    return Fonts(tools.result(*run, "fonts"));
}

// Returns the name of each figure's file among `inputs`.
std::map<std::string, std::string> add_figures(const PrintTools& tools, const Sheet& sheet,
                                               InputFiles& inputs, std::vector<Diagnostic>& losses) {
    std::map<std::string, Figure> figures = sheet.statement.figures;
    if (sheet.is_pdf()) {
        figures[""] = {.file = sheet.source, .mentioned_in = sheet.source};
    }
    std::map<std::string, std::string> files;
    for (const auto& [name, figure] : figures) {
        try {
            PrintableFigure made = printable_figure(tools, figure);
            files[name] = "figure" + std::to_string(inputs.size()) + made.ending;
            inputs[files[name]] = std::move(made.bytes);
        } catch (const DiagnosedError& error) {
            losses.push_back(figure_loss(figure, error));
        }
    }
    return files;
}

void add_missing_characters(TexText& text, const fs::path& file, std::vector<Diagnostic>& losses) {
    std::string characters;
    for (const std::string& character : text.take_missing()) {
        characters += character;
    }
    if (!characters.empty()) {
        losses.push_back(loss("no installed font has these characters: " + excerpt(characters, Bytes{60}),
                              "Install one that does, such as Debian's fonts-noto-core or fonts-noto-cjk.",
                              file));
    }
}

// Nothing unless this line of TeX's log says that something is not on the page as it should be.
std::optional<std::string> complaint_in(std::span<const std::string> lines) {
    constexpr double margin_points = 60;
    const std::string& line = lines.front();
    if (line.starts_with("! ")) {
        const auto near = lines.first(std::min<std::size_t>(lines.size(), 12));
        const auto context =
            std::ranges::find_if(near, [](const std::string& one) { return one.starts_with("l."); });
        return line.substr(2) +
               (context != near.end()
                    ? " It is at:" + context->substr(std::min(context->find(' '), context->size()))
                    : "");
    }
    if (line.starts_with("Overfull") &&
        std::strtod(line.substr(line.find('(') + 1).c_str(), nullptr) > margin_points) {
        return "something is too large for the page.";
    }
    return line.starts_with("Missing character") ? std::optional(line) : std::nullopt;
}

void add_complaints(const std::string& log, const Booklet& booklet, std::vector<Diagnostic>& losses) {
    constexpr std::size_t most_for_a_sheet = 3;
    const std::vector<std::string> lines = split(log, "\n");
    fs::path file;
    std::size_t count = 0;
    for (std::size_t index = 0; index < lines.size(); ++index) {
        if (lines[index].starts_with(sheet_mark) && !lines[index].ends_with("end")) {
            const std::size_t sheet = std::strtoul(lines[index].c_str() + sheet_mark.size(), nullptr, 10);
            file = sheet < booklet.sheets.size() ? booklet.sheets[sheet].source : file;
            count = 0;
        } else if (const auto complaint = complaint_in(std::span(lines).subspan(index));
                   complaint && ++count <= most_for_a_sheet) {
            losses.push_back(loss("TeX says: " + printable_line(excerpt(*complaint, Bytes{300})),
                                  "Look at that page, and mend the formula or the table.", file));
        }
    }
}

}  // namespace

Printed booklet_pdf(const PrintTools& tools, const Booklet& booklet) {
    const std::string xelatex = PrintTools::require("xelatex");
    const Fonts fonts = installed_fonts(tools);
    TexText text(fonts);
    Printed printed;
    InputFiles inputs;
    std::string latex = booklet_opening(booklet, text);
    add_missing_characters(text, {}, printed.losses);
    for (std::size_t index = 0; const Sheet& sheet : booklet.sheets) {
        printed.losses.insert(printed.losses.end(), sheet.statement.losses.begin(),
                              sheet.statement.losses.end());
        latex += sheet_latex(sheet, index++, add_figures(tools, sheet, inputs, printed.losses), text,
                             printed.losses);
        add_missing_characters(text, sheet.source, printed.losses);
    }
    // TeX reads a line at a time, into a buffer of a fixed size.
    inputs["booklet.tex"] = replace_all(latex, "{\\infont", "%\n{\\infont") + "\\typeout{" +
                            std::string(sheet_mark) + "end}\\end{document}\n";
    // The cover's page numbers and the widths of a long table are known only after a first pass.
    const bool needs_two_passes = !booklet.title.empty() || contains(latex, "\\begin{longtable}");
    const std::string pass = R"("$0" -interaction=nonstopmode )";
    const auto run = tools.run(
        {"sh", "-c", (needs_two_passes ? pass + "-no-pdf booklet >/dev/null; " : "") + pass + "booklet",
         xelatex},
        Seconds(60 + 5 * static_cast<double>(booklet.sheets.size())), [&](const fs::path& directory) {
            for (const auto& [name, content] : inputs) {
                write_file(directory / name, content);
            }
        });
    const std::size_t before = printed.losses.size();
    const std::string log = tools.result(*run, "booklet.log");
    add_complaints(log, booklet, printed.losses);
    printed.bytes = tools.result(*run, "booklet.pdf");
    const bool was_cut_short = contains(log, "! Emergency stop") || contains(log, "! TeX capacity") ||
                               contains(log, "That makes 100 errors") ||
                               !contains(log, std::string(sheet_mark) + "end");
    if (run->outcome().exceeded || was_cut_short || !trimmed(printed.bytes).ends_with("%%EOF")) {
        throw InputError({.code = "typesetting-failed",
                          .message = "XeTeX cannot make the PDF: " + failure_of(*run),
                          .hint = "Run `judge verify` on each problem, and check its formulas and figures.",
                          .file = printed.losses.size() > before ? printed.losses.back().file : ""});
    }
    return printed;
}

}  // namespace judge::statement
