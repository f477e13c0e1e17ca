#include "judge/statement/html.hpp"

#include <md4c-html.h>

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

// md4c escapes every "<" of the text, so each opening that is found is one of its own tags.
std::string with_targets(std::string_view html, std::string_view opening, bool may_leave,
                         const LinkResolver& resolve) {
    std::string safe;
    for (std::size_t start = 0; (start = html.find(opening)) != std::string_view::npos;) {
        safe += html.substr(0, start + opening.find(' '));
        html.remove_prefix(start + opening.size());
        const std::string_view target = html.substr(0, html.find('"'));
        html.remove_prefix(std::min(target.size() + 1, html.size()));
        const std::string scheme = lower_case(target.substr(0, target.find(':') + 1));
        const bool is_web = scheme == "https:" || scheme == "http:" || scheme == "mailto:";
        const std::string address = is_web && may_leave
                                        ? std::string(target)
                                        : html_escaped(resolve(replace_all(target, "&amp;", "&")));
        if (!address.empty()) {
            safe.append(opening.substr(opening.find(' '))).append(address).append("\"");
        }
    }
    return safe.append(html);
}

}  // namespace

std::string markdown_html(std::string_view markdown, const LinkResolver& resolve) {
    const std::string text = printable(without_comments(markdown));
    package::require_modest_markdown(text);
    std::string html;
    const auto append = [](const MD_CHAR* piece, MD_SIZE size, void* to) {
        static_cast<std::string*>(to)->append(piece, size);
    };
    md_html(text.data(), static_cast<MD_SIZE>(text.size()), append, &html,
            MD_FLAG_NOHTML | MD_FLAG_TABLES | MD_FLAG_STRIKETHROUGH | MD_FLAG_LATEXMATHSPANS, 0);
    // The page has the first level.
    html = replace_each(html, {{"<h1>", "<h2>"}, {"</h1>", "</h2>"}});
    return with_targets(with_targets(html, "<a href=\"", true, resolve), "<img src=\"", false, resolve);
}

}  // namespace judge::statement
