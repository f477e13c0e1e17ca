#include "judge/statement/html.hpp"

#include "judge/base/text/text.hpp"
#include "judge/statement/markdown.hpp"

namespace judge::statement {
namespace {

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
    std::string html = unchecked_html(markdown_to_render(markdown));
    // The page has the first level.
    html = replace_each(html, {{"<h1>", "<h2>"}, {"</h1>", "</h2>"}});
    return with_targets(with_targets(html, "<a href=\"", true, resolve), "<img src=\"", false, resolve);
}

}  // namespace judge::statement
