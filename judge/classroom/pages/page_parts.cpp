#include "judge/classroom/pages/page_parts.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/text/text.hpp"
#include "judge/classroom/judging/judgement.hpp"

namespace judge::classroom {
namespace {

// One student's generated table must not make the whole class's report too large to open.
constexpr Bytes longest_listing = kibibytes(128);
constexpr std::size_t most_listed_lines = 5000;

constexpr std::string_view common_style = R"(
:root { color-scheme: light dark; --text: #1c2128; --paper: #fff; --quiet: #59636e; --link: #0b57c2 }
@media screen and (prefers-color-scheme: dark) { :root { --text: #e3e7ec; --paper: #15181c; --quiet: #9ba6b2; --link: #7db3ff } }
body { font: 15px/1.5 system-ui, sans-serif; color: var(--text); background: var(--paper); max-width: 72rem; margin: 2rem auto; padding: 0 1rem }
h1 { margin-bottom: .2rem } h2 { margin-top: 2rem; border-bottom: 1px solid #8885 } h3 { font-size: 1rem }
h1, h3, p, li { overflow-wrap: anywhere }
a { color: var(--link) } .quiet { color: var(--quiet) }
table { border-collapse: collapse } th, td { padding: .15rem .6rem; text-align: left; border-bottom: 1px solid #8883 }
.texts { display: flex; flex-wrap: wrap; gap: .8rem } .texts figure { flex: 1 1 14rem; min-width: 0; margin: 0 }
.texts figcaption { color: var(--quiet); font-size: .85rem }
.text, .listing { font: 13px/1.4 ui-monospace, monospace; background: #8881; margin: .2rem 0; padding: .5rem; overflow: auto; tab-size: 4 }
.text { max-height: 16rem }
.listing { display: flex; gap: 1rem } .listing pre { margin: 0; font: inherit }
.listing .numbers { color: var(--quiet); text-align: right; user-select: none }
)";

}  // namespace

std::string whole_page(std::string_view title, std::string_view style, std::string_view body) {
    return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{}</title>
<style>{}{}</style>
</head>
<body>
{}</body>
</html>
)",
                       html_escaped(title), common_style, style, body);
}

std::string captioned_text(std::string_view caption, std::string_view text) {
    // A browser drops one line end after <pre>, which must not be the text's own.
    return fmt::format("<figure><figcaption>{}</figcaption><pre class=\"text\">\n{}</pre></figure>\n",
                       html_escaped(caption),
                       text.empty() ? "<i class=\"quiet\">nothing</i>" : html_escaped(text));
}

std::string source_listing(const Program& program) {
    std::string html;
    Bytes room = longest_listing;
    for (const auto& [name, whole] : program.files) {
        const std::string shown = excerpt(whole, room);
        room.count -= std::min<std::uint64_t>(room.count, shown.size());
        const std::vector<std::string_view> lines = lines_of(shown);
        std::string numbers;
        std::string code;
        for (std::size_t line = 0; line < std::min(lines.size(), most_listed_lines); ++line) {
            numbers += fmt::format("{}\n", line + 1);
            code += html_escaped(lines[line]) + "\n";
        }
        const bool is_cut = shown.size() != whole.size() || lines.size() > most_listed_lines;
        html += fmt::format(
            "<p class=\"quiet\">{}{}</p>\n<div class=\"listing\"><pre class=\"numbers\" "
            "aria-hidden=\"true\">{}</pre>"
            "<pre>\n{}</pre></div>\n",
            html_escaped(program.is_directory ? name : program.name),
            is_cut ? " (only its start is shown)" : "", numbers, code);
    }
    return html;
}

std::string as_sentence(std::string_view clause) {
    std::string text(trimmed(clause));
    if (!text.empty() && text.front() >= 'a' && text.front() <= 'z') {
        text.front() = static_cast<char>(text.front() - 'a' + 'A');
    }
    return html_escaped(text.empty() || text.ends_with('.') ? text : text + ".");
}

std::string mark_out_of(double mark, double max_score) {
    return mark_text(mark) + (max_score == unbounded_score ? "" : " out of " + mark_text(max_score));
}

}  // namespace judge::classroom
