#include "judge/base/codecs/crypto.hpp"
#include "judge/base/text/text.hpp"
#include "judge/statement/html.hpp"
#include "judge/statement/print/pictures.hpp"
#include "judge/statement/print/print.hpp"
#include "judge/statement/terms.hpp"

namespace judge::statement {
namespace {

constexpr const char* katex_folder = "/usr/share/javascript/katex";

constexpr std::string_view booklet_style = R"(
body { max-width: 48rem; margin: 2rem auto; padding: 0 1rem; font: 17px/1.5 serif; color: #111; background: #fff; }
h1, .facts, .cover, .centred, figure { text-align: center; }
.cover ul { display: inline-block; list-style: none; text-align: start; }
section { break-before: page; margin-top: 3rem; }
section:first-child { break-before: auto; }
.facts span { margin: 0 1em; }
img { max-width: 100%; }
p > img:only-child { display: block; margin: auto; }
figure { margin: 1rem 0; break-inside: avoid; }
figcaption, .notes { font-size: .9em; }
.notes { border-top: 1px solid #888; padding-top: .5rem; }
.labelled { list-style: none; }
table { border-collapse: collapse; margin: 1rem 0; }
.centred table, figure table { margin: 1rem auto; }
th, td { border: 1px solid #888; padding: .2rem .6rem; }
th:not([align]), td:not([align]) { text-align: start; }
pre { border: 1px solid #888; padding: .5rem; white-space: pre-wrap; overflow-wrap: anywhere; text-align: left; }
code { white-space: pre-wrap; }
x-equation, code { direction: ltr; unicode-bidi: isolate; }
x-equation[type=display] { display: block; overflow-x: auto; text-align: center; }
.katex { font-size: 1.1em; }
.sample { display: grid; grid-template-columns: 1fr 1fr; gap: 1rem; }
h3 + pre, .sample h3 { margin: .3rem 0; }
object { width: 100%; height: 90vh; }
)";

std::string data_address(const std::string& type, const std::string& bytes) {
    return "data:" + type + ";base64," + to_base64(bytes);
}

// With its fonts, of which every browser takes the first form.
std::string embedded_katex() {
    const fs::path folder = katex_folder;
    std::string style = read_file(folder / "katex.min.css");
    for (const fs::path& font : sorted_entries(folder / "fonts")) {
        if (font.extension() == ".woff2") {
            style = replace_all(style, "fonts/" + font.filename().native(),
                                data_address("font/woff2", read_file(font)));
        }
    }
    return "<style>" + style + "</style>\n<script>" + read_file(folder / "katex.min.js") + R"(
for (const equation of document.querySelectorAll('x-equation')) {
  katex.render(equation.textContent, equation, {displayMode: equation.hasAttribute('type'), throwOnError: false});
}</script>
)";
}

std::string image_type(const fs::path& file) {
    const std::string ending = lower_case(file.extension().native()).substr(1);
    return "image/" + replace_each(ending, {{"jpg", "jpeg"}, {"svg", "svg+xml"}});
}

std::string sample_html(const std::string& heading, const std::string& text) {
    return "<div><h3>" + html_escaped(heading) + "</h3><pre>\n" + html_escaped(printable(text)) +
           "</pre></div>";
}

std::string samples_html(const Sheet& sheet) {
    const std::string& language = sheet.statement.language;
    std::string html;
    for (std::size_t count = 0; const SheetSample& sample : sheet.samples) {
        const std::string number = " " + std::to_string(++count);
        html += "<div class=\"sample\">" +
                sample_html(term("Sample input", language) + number, sample.input) +
                sample_html(term("Sample output", language) + number, sample.answer) + "</div>\n";
    }
    for (const std::string& dialogue : sheet.interactions) {
        html += sample_html(term("Interaction", language) + " (< " + term("Input", language) + ", > " +
                                term("Output", language) + ")",
                            dialogue);
    }
    return html;
}

std::string sheet_html(const PrintTools& tools, const Sheet& sheet, const std::string& id, bool has_katex,
                       std::vector<Diagnostic>& losses) {
    Document document = sheet.statement;
    const Pictures pictures = make_pictures(tools, document, mebibytes(16));
    losses.insert(losses.end(), document.losses.begin(), document.losses.end());
    const auto figure = [&](const std::string& name) -> FigureAddress {
        if (const auto picture = pictures.find(name); picture != pictures.end()) {
            return {.address = data_address("image/png", picture->second.png),
                    .width_pixels = picture->second.width_pixels};
        }
        const Figure& own = document.figures.at(name);
        return {.address =
                    own.needs_picture() ? "" : data_address(image_type(own.file), read_file(own.file))};
    };
    std::string html = "<section id=\"" + id + "\" lang=\"" + html_escaped(document.language) +
                       R"("><h1 dir="auto">)" + html_escaped(sheet.heading()) + "</h1>\n<p class=\"facts\">";
    for (const std::string& fact : sheet.facts()) {
        html += "<span dir=\"auto\">" + html_escaped(fact) + "</span> ";
    }
    html += "</p>\n";
    if (sheet.is_pdf()) {
        html += R"(<object type="application/pdf" data=")" +
                data_address("application/pdf", read_file(sheet.source)) +
                "\">The statement is a PDF, which this browser does not show.</object>\n";
    }
    return html + html_of(document, {.figure = figure, .id_prefix = id + "-", .maths_as_text = !has_katex}) +
           samples_html(sheet) + "</section>\n";
}

}  // namespace

Printed booklet_html(const PrintTools& tools, const Booklet& booklet) {
    const bool has_katex = fs::exists(fs::path(katex_folder) / "katex.min.js");
    Printed printed;
    std::string contents;
    std::string body;
    for (std::size_t count = 0; const Sheet& sheet : booklet.sheets) {
        const std::string id = "problem-" + std::to_string(++count);
        contents += "<li><a href=\"#" + id + "\">" + html_escaped(sheet.heading()) + "</a></li>\n";
        body += sheet_html(tools, sheet, id, has_katex, printed.losses);
    }
    if (!booklet.title.empty()) {
        body.insert(0, "<header class=\"cover\"><h1>" + html_escaped(booklet.title) + "</h1><p>" +
                           html_escaped(booklet.subtitle) + "</p><ul>\n" + contents + "</ul></header>\n");
    }
    if (contains(body, "<x-equation") && has_katex) {
        body += embedded_katex();
    } else if (contains(body, "<x-equation")) {
        printed.losses.push_back(loss("KaTeX is not installed, so formulas are written as plain text",
                                      "On Debian or Ubuntu, run: sudo apt-get install libjs-katex", {}));
    }
    const std::string& title = booklet.title.empty() ? booklet.sheets.at(0).name : booklet.title;
    printed.bytes =
        "<!doctype html>\n<html><head><meta charset=\"utf-8\">\n"
        "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<title>" +
        html_escaped(title) + "</title>\n<style>" + std::string(booklet_style) + "</style></head><body>\n" +
        body + "</body></html>\n";
    return printed;
}

}  // namespace judge::statement
