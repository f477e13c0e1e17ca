#include "judge/statement/markdown.hpp"

#include <md4c-html.h>

#include <set>

#include "judge/base/text/text.hpp"
#include "judge/package/markdown_size.hpp"

namespace judge::statement {
namespace {

// A comment is for the setters, and may give the solution away.
std::string without_comments(std::string_view text) {
    std::string kept;
    for (std::size_t start = 0; (start = text.find("<!--")) != std::string_view::npos;) {
        const std::size_t end = text.find("-->", start);
        if (end == std::string_view::npos) {
            break;
        }
        kept += text.substr(0, start);
        text.remove_prefix(end + 3);
    }
    return kept.append(text);
}

bool is_table_rule(std::string_view line) {
    return line.find_first_not_of("|-: ") == std::string_view::npos && contains(line, "|") &&
           contains(line, "-");
}

// GitHub takes "|-|-:|" under a table's heading, but md4c wants three characters a column, and reports such a
// line as text. It is asked for those lines, so that a drawing in a block of code stays as it is.
std::string with_long_table_rules(const std::string& text) {
    std::set<const char*> rules;
    MD_PARSER parser{};
    parser.flags = markdown_dialect;
    parser.enter_block = parser.leave_block = [](MD_BLOCKTYPE, void*, void*) { return 0; };
    parser.enter_span = parser.leave_span = [](MD_SPANTYPE, void*, void*) { return 0; };
    parser.text = [](MD_TEXTTYPE type, const MD_CHAR* piece, MD_SIZE size, void* found) {
        if (type == MD_TEXT_NORMAL && is_table_rule({piece, size})) {
            static_cast<std::set<const char*>*>(found)->insert(piece);
        }
        return 0;
    };
    md_parse(text.data(), static_cast<MD_SIZE>(text.size()), &parser, &rules);
    std::string mended;
    bool follows_heading = false;
    for (const std::string_view line : lines_of(text)) {
        const bool is_short_rule =
            follows_heading && is_table_rule(line) && rules.contains(trimmed(line).data());
        mended.append(is_short_rule ? replace_all(line, "-", "---") : std::string(line)) += '\n';
        follows_heading = contains(line, "|");
    }
    return mended;
}

}  // namespace

std::string markdown_to_render(std::string_view markdown) {
    std::string text = printable(without_comments(markdown));
    package::require_modest_markdown(text);
    text = with_long_table_rules(text);
    package::require_modest_markdown(text);
    return text;
}

std::string unchecked_html(std::string_view markdown) {
    std::string html;
    const auto append = [](const MD_CHAR* piece, MD_SIZE size, void* to) {
        static_cast<std::string*>(to)->append(piece, size);
    };
    md_html(markdown.data(), static_cast<MD_SIZE>(markdown.size()), append, &html, markdown_dialect, 0);
    return html;
}

}  // namespace judge::statement
