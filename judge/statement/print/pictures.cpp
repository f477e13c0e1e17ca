#include "judge/statement/print/pictures.hpp"

#include <algorithm>

#include "judge/base/text/text.hpp"
#include "judge/statement/read/read.hpp"

namespace judge::statement {
namespace {

constexpr Seconds time_for_a_figure{20};
constexpr std::size_t most_pictures = 40;

constexpr std::string_view drawing_preamble = R"(\documentclass[11pt,border=2pt]{standalone}
\usepackage[dvipsnames,svgnames]{xcolor}
\usepackage{amsmath,amssymb,fontspec,tikz}
\IfFontExistsTF{CMU Serif}{\setmainfont{CMU Serif}}{}
\usetikzlibrary{angles,arrows,arrows.meta,automata,backgrounds,calc,decorations.markings,
  decorations.pathmorphing,decorations.pathreplacing,fit,intersections,math,matrix,patterns,plotmarks,
  positioning,quotes,shapes,trees}
\tracinglostchars=3
)";

[[noreturn]] void refuse_figure(std::string cause, std::string hint = "Mend it, or save it as PNG or JPEG.") {
    throw InputError({.code = "bad-figure", .message = std::move(cause), .hint = std::move(hint)});
}

// The tool reads the file `input` and writes `output`.
std::string converted(const PrintTools& tools, std::vector<std::string> command, const std::string& input,
                      const std::string& content, const std::string& output) {
    const auto run = tools.run(std::move(command), time_for_a_figure,
                               [&](const fs::path& directory) { write_file(directory / input, content); });
    std::string result = run->outcome().succeeded() ? tools.result(*run, output) : "";
    if (result.empty()) {
        refuse_figure(failure_of(*run));
    }
    return result;
}

std::string drawn(const PrintTools& tools, const Figure& figure) {
    std::string latex(drawing_preamble);
    for (const auto& [sign, package] : {std::pair{"axis}", "pgfplots"},
                                        {"\\pgfplotsset", "pgfplots"},
                                        {"{circuitikz}", "circuitikz"},
                                        {"{forest}", "forest"},
                                        {"{tikzcd}", "tikz-cd"}}) {
        if (contains(figure.drawing, sign) || contains(figure.definitions, sign)) {
            latex += "\\usepackage{" + std::string(package) + "}\n";
        }
    }
    latex += figure.definitions + "\\begin{document}" + figure.drawing + "\\end{document}\n";
    return converted(tools, {"xelatex", "-interaction=nonstopmode", "-halt-on-error", "drawing.tex"},
                     "drawing.tex", latex, "drawing.pdf");
}

std::size_t png_width(std::string_view png) {
    std::size_t width = 0;
    for (const char byte : png.substr(std::min<std::size_t>(16, png.size()), 4)) {
        width = width << 8U | static_cast<unsigned char>(byte);
    }
    return width;
}

// As sharp as fits.
Picture picture_of(const PrintTools& tools, const Figure& figure, Bytes room) {
    constexpr std::size_t screen_dots_per_inch = 110;
    PrintTools::require("pdftoppm");
    const std::string pdf = printable_figure(tools, figure).bytes;
    Picture picture;
    for (std::size_t dots_per_inch = 2 * screen_dots_per_inch; dots_per_inch > 10;
         dots_per_inch = dots_per_inch * 2 / 3) {
        picture.png = converted(tools,
                                {"pdftoppm", "-png", "-singlefile", "-cropbox", "-r",
                                 std::to_string(dots_per_inch), "figure.pdf", "figure"},
                                "figure.pdf", pdf, "figure.png");
        picture.width_pixels = png_width(picture.png) * screen_dots_per_inch / dots_per_inch;
        if (picture.png.size() <= room.count) {
            return picture;
        }
        // A smaller one could not be read.
        if (constexpr std::size_t narrowest = 600;
            png_width(picture.png) < narrowest && dots_per_inch < screen_dots_per_inch) {
            break;
        }
    }
    refuse_figure("its picture is too large to be sent with the others", "Save it as PNG or JPEG.");
}

}  // namespace

Pictures make_pictures(const PrintTools& tools, Document& document, Bytes room) {
    Pictures pictures;
    auto left = static_cast<std::size_t>(std::ranges::count_if(
        document.figures, [](const auto& named) { return named.second.needs_picture(); }));
    for (std::size_t tried = 0; const auto& [name, figure] : document.figures) {
        if (!figure.needs_picture()) {
            continue;
        }
        try {
            if (++tried > most_pictures) {
                refuse_figure("only " + std::to_string(most_pictures) + " are converted",
                              "Save it as PNG or JPEG.");
            }
            // Most are small, so one may take more than its share.
            Picture picture = picture_of(tools, figure, Bytes{2 * room.count / (left + 1)});
            room.count -= picture.png.size();
            pictures[name] = std::move(picture);
        } catch (const DiagnosedError& error) {
            document.losses.push_back(figure_loss(figure, error));
        }
        --left;
    }
    return pictures;
}

PagePictures prepare_for_pages(const PrintTools& tools, const Problem& problem, const fs::path& file) {
    try {
        Document document = is_readable(file) ? read_document(problem, file) : Document();
        Pictures pictures = make_pictures(tools, document, kibibytes(file == problem.statement ? 256 : 64));
        return {.pictures = std::move(pictures), .losses = std::move(document.losses)};
    } catch (const InputError& error) {
        return {.losses = {loss(error.diagnostic().message, error.diagnostic().hint, file)}};
    }
}

PrintableFigure printable_figure(const PrintTools& tools, const Figure& figure) {
    if (figure.file.empty()) {
        return {.bytes = drawn(tools, figure), .ending = ".pdf"};
    }
    std::string bytes = read_file(figure.file);
    if (lower_case(figure.file.extension().native()) == ".svg") {
        return {
            .bytes = converted(tools, {"rsvg-convert", "--format=pdf", "--output=figure.pdf", "figure.svg"},
                               "figure.svg", bytes, "figure.pdf"),
            .ending = ".pdf"};
    }
    for (const auto& [start, ending] :
         {std::pair{"%PDF", ".pdf"}, {"\x89PNG", ".png"}, {"\xFF\xD8", ".jpg"}}) {
        if (bytes.starts_with(start)) {
            return {.bytes = std::move(bytes), .ending = ending};
        }
    }
    refuse_figure("it is no PNG, JPEG, SVG or PDF", "Save it as one of those.");
}

Diagnostic figure_loss(const Figure& figure, const DiagnosedError& cause) {
    const std::string what =
        figure.file.empty() ? "the drawing" : "the figure " + figure.file.filename().native();
    std::string why = cause.diagnostic().message;
    why.erase(why.find_last_not_of('.') + 1);
    return loss(what + " cannot be shown: " + why, cause.diagnostic().hint, figure.mentioned_in, figure.line);
}

}  // namespace judge::statement
