#include "judge/statement/html.hpp"

#include <algorithm>
#include <cmath>

#include "judge/base/text/text.hpp"
#include "judge/statement/maths_text.hpp"

namespace judge::statement {
namespace {

std::string html_attribute(std::string_view name, const std::string& value) {
    return value.empty() ? "" : " " + std::string(name) + "=\"" + html_escaped(value) + "\"";
}

std::string span_attribute(std::string_view name, std::size_t count) {
    return html_attribute(name, count > 1 ? std::to_string(count) : "");
}

// Pages allow no styles in attributes, so alignment and width are given in the older way.
class HtmlWriter {
public:
    HtmlWriter(const Document& document, const HtmlOptions& options)
        : document_(document), options_(options) {}

    std::string write() {
        write(document_.blocks);
        if (!document_.notes.empty()) {
            html_ += "<ol class=\"notes\">\n";
            for (std::size_t number = 0; const Nodes& note : document_.notes) {
                html_ += "<li" + html_attribute("id", note_id(++number)) + ">";
                write(note);
                html_ += "</li>\n";
            }
            html_ += "</ol>\n";
        }
        return std::move(html_);
    }

private:
    std::string note_id(std::size_t number) const {
        return options_.id_prefix + "note-" + std::to_string(number);
    }

    void write(const Nodes& nodes) {
        for (const Node& node : nodes) {
            if (node.is_block()) {
                write_block(node);
            } else {
                write_inline(node);
            }
        }
    }

    void element(const std::string& tag, const Node& node, const std::string& attributes = {}) {
        const bool is_turned = node.is_block() && is_right_to_left(node.children);
        html_ += "<" + tag + attributes + (is_turned ? " dir=\"rtl\">" : ">");
        write(node.children);
        html_ += "</" + tag + (node.is_block() ? ">\n" : ">");
    }

    void write_inline(const Node& node) {
        static const std::map<Kind, std::string> tags{{Kind::emphasis, "em"},    {Kind::strong, "strong"},
                                                      {Kind::monospace, "code"}, {Kind::underlined, "u"},
                                                      {Kind::struck, "del"},     {Kind::superscript, "sup"},
                                                      {Kind::subscript, "sub"}};
        switch (node.kind) {
            case Kind::text:
                html_ += html_escaped(node.text);
                break;
            case Kind::soft_break:
            case Kind::line_break:
                html_ += node.kind == Kind::line_break ? "<br>\n" : "\n";
                break;
            case Kind::link:
                element("a", node, html_attribute("href", link_address(node.text)));
                break;
            case Kind::maths:
            case Kind::display_maths:
                html_ += node.kind == Kind::maths ? "<x-equation>" : "<x-equation type=\"display\">";
                html_ += html_escaped(options_.maths_as_text ? maths_text(node.text) : node.text) +
                         "</x-equation>";
                break;
            case Kind::image:
                write_image(node);
                break;
            case Kind::note_mark:
                html_ += "<sup><a" + html_attribute("href", "#" + note_id(node.number)) + ">" +
                         std::to_string(node.number) + "</a></sup>";
                break;
            default:
                element(tags.at(node.kind), node);
        }
    }

    std::string link_address(const std::string& target) const {
        if (is_web_address(target)) {
            return target;
        }
        return options_.link ? options_.link(target) : "";
    }

    void write_image(const Node& image) {
        const FigureAddress figure =
            options_.figure && !image.text.empty() ? options_.figure(image.text) : FigureAddress();
        const std::string description = words_of(image.children);
        if (figure.is_link) {
            html_ += "<a" + html_attribute("href", figure.address) + ">[Figure: " + html_escaped(image.text) +
                     "]</a>";
        } else if (figure.address.empty()) {
            html_ += "<i>[A figure that cannot be shown" +
                     html_escaped(description.empty() ? "" : ": " + description) + "]</i>";
        } else {
            html_ += "<img" + html_attribute("src", figure.address) + " alt=\"" + html_escaped(description) +
                     "\"" +
                     (image.width > 0
                          ? html_attribute("width", std::to_string(std::lround(100 * image.width)) + "%")
                          : span_attribute("width", figure.width_pixels)) +
                     ">";
        }
    }

    void write_cell(const Node& cell) {
        static const std::map<Alignment, std::string> names{
            {Alignment::left, ""}, {Alignment::centre, "center"}, {Alignment::right, "right"}};
        if (!cell.cell.is_covered) {
            element(cell.cell.is_heading ? "th" : "td", cell,
                    html_attribute("align", names.at(cell.cell.alignment)) +
                        span_attribute("colspan", cell.cell.columns) +
                        span_attribute("rowspan", cell.cell.rows));
        }
    }

    void write_block(const Node& node) {
        static const std::map<Kind, std::string> tags{
            {Kind::paragraph, "p"}, {Kind::bullet_list, "ul"}, {Kind::quotation, "blockquote"},
            {Kind::table, "table"}, {Kind::figure, "figure"},  {Kind::caption, "figcaption"}};
        switch (node.kind) {
            case Kind::heading:
                element("h" + std::to_string(std::min<std::size_t>(node.number + 1, 6)), node);
                break;
            case Kind::numbered_list:
                element("ol", node,
                        html_attribute("start", node.number != 1 ? std::to_string(node.number) : ""));
                break;
            case Kind::item:
                html_ +=
                    node.text.empty() ? "<li>" : "<li class=\"labelled\">" + html_escaped(node.text) + " ";
                write(node.children);
                html_ += "</li>\n";
                break;
            case Kind::code_block:
                html_ += "<pre><code>" + html_escaped(node.text) + "</code></pre>\n";
                break;
            case Kind::rule:
                html_ += "<hr>\n";
                break;
            case Kind::row:
                html_ += "<tr>";
                write(node.children);
                html_ += "</tr>\n";
                break;
            case Kind::cell:
                write_cell(node);
                break;
            case Kind::centred:
                element("div", node, " class=\"centred\"");
                break;
            case Kind::next_sample:
            case Kind::remaining_samples:
                break;
            default:
                element(tags.at(node.kind), node);
        }
    }

    const Document& document_;
    const HtmlOptions& options_;
    std::string html_;
};

}  // namespace

std::string html_of(const Document& document, const HtmlOptions& options) {
    return HtmlWriter(document, options).write();
}

bool is_web_address(std::string_view target) {
    const std::string scheme = lower_case(target.substr(0, target.find(':') + 1));
    return scheme == "https:" || scheme == "http:" || scheme == "mailto:";
}

}  // namespace judge::statement
