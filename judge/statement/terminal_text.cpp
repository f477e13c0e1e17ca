#include "judge/statement/terminal_text.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "judge/base/diagnostic.hpp"
#include "judge/base/text/text.hpp"
#include "judge/statement/markdown.hpp"
#include "judge/statement/maths_text.hpp"
#include "judge/statement/text_layout.hpp"

namespace judge::statement {
namespace {

constexpr Bytes largest_text = mebibytes(16);

// md4c has the table of entities only in its HTML renderer, which then escapes these four again.
std::string entity_text(std::string_view entity) {
    const std::string html = unchecked_html(entity);
    const std::size_t start = std::string_view("<p>").size();
    const std::string text = html.substr(start, html.rfind("</p>") - start);
    static const std::map<std::string, std::string> escaped{
        {"&lt;", "<"}, {"&gt;", ">"}, {"&quot;", "\""}, {"&amp;", "&"}};
    const auto found = escaped.find(text);
    return found != escaped.end() ? found->second : printable_line(text);
}

std::string unbroken(std::string text) {
    std::ranges::replace(text, ' ', unbreakable_space);
    return text;
}

Alignment alignment_of(const void* cell) {
    const MD_ALIGN align = static_cast<const MD_BLOCK_TD_DETAIL*>(cell)->align;
    if (align == MD_ALIGN_CENTER) {
        return Alignment::centre;
    }
    return align == MD_ALIGN_RIGHT ? Alignment::right : Alignment::left;
}

class TextRenderer {
public:
    explicit TextRenderer(const TextStyle& style) : style_(style) {}

    void enter_block(MD_BLOCKTYPE type, const void* detail) {
        end_paragraph();  // a tight list's items have no paragraph of their own
        switch (type) {
            case MD_BLOCK_QUOTE:
                margins_.push_back({.next = "│ ", .later = "│ "});
                break;
            case MD_BLOCK_UL:
                numbers_.emplace_back();
                break;
            case MD_BLOCK_OL:
                numbers_.emplace_back(static_cast<const MD_BLOCK_OL_DETAIL*>(detail)->start);
                break;
            case MD_BLOCK_LI:
                start_item();
                break;
            case MD_BLOCK_TR:
                table_.rows.emplace_back();
                break;
            case MD_BLOCK_TH:
                table_.columns.push_back(alignment_of(detail));
                break;
            default:
                break;
        }
    }

    void leave_block(MD_BLOCKTYPE type) {
        switch (type) {
            case MD_BLOCK_H:
                inline_ = coloured("1") + inline_ + coloured("22");
                end_paragraph();
                return;
            case MD_BLOCK_TH:
                inline_ = coloured("1") + inline_ + coloured("22");
                [[fallthrough]];
            case MD_BLOCK_TD:
                table_.rows.back().push_back(replace_all(std::exchange(inline_, {}), "\n", " "));
                return;
            case MD_BLOCK_LI:
                end_paragraph();
                margins_.pop_back();
                return;
            case MD_BLOCK_QUOTE:
                margins_.pop_back();
                break;
            case MD_BLOCK_UL:
            case MD_BLOCK_OL:
                numbers_.pop_back();
                wants_gap_ = wants_gap_ || numbers_.empty();
                return;
            case MD_BLOCK_CODE:
                end_code();
                break;
            case MD_BLOCK_HR:
                add_line("────────");
                break;
            case MD_BLOCK_TABLE:
                for (const std::string& line : table_lines(std::exchange(table_, {}), room())) {
                    add_line(line);
                }
                break;
            case MD_BLOCK_P:
                end_paragraph();
                break;
            default:
                return;
        }
        wants_gap_ = true;
    }

    void enter_span() { span_starts_.push_back(inline_.size()); }

    void leave_span(MD_SPANTYPE type, const void* detail) {
        const std::size_t start = span_starts_.back();
        span_starts_.pop_back();
        // Each level copies its content, and no reader tells so many apart.
        if (constexpr std::size_t deepest = 16; span_starts_.size() < deepest) {
            inline_.replace(start, std::string::npos, span_text(type, inline_.substr(start), detail));
        }
    }

    void add_text(MD_TEXTTYPE type, std::string_view text) {
        if (type == MD_TEXT_SOFTBR) {
            inline_ += style_.width ? ' ' : '\n';
        } else if (type == MD_TEXT_ENTITY) {
            inline_ += entity_text(text);
        } else {
            inline_ += text;
        }
    }

    bool is_too_large() const { return text_.size() > largest_text.count; }
    const std::string& text() const { return text_; }

private:
    // What a quotation or a list's item puts before its lines.
    struct Margin {
        std::string next;
        std::string later;
    };

    std::string coloured(std::string_view code) const {
        return style_.colour ? "\033[" + std::string(code) + "m" : "";
    }

    std::string span_text(MD_SPANTYPE type, const std::string& content, const void* detail) const {
        switch (type) {
            case MD_SPAN_EM:
                return style_.colour ? coloured("3") + content + coloured("23") : "*" + content + "*";
            case MD_SPAN_STRONG:
                return style_.colour ? coloured("1") + content + coloured("22") : "*" + content + "*";
            case MD_SPAN_DEL:
                return "~~" + content + "~~";
            case MD_SPAN_CODE:
                return unbroken(style_.colour ? coloured("36") + content + coloured("39")
                                              : "`" + content + "`");
            case MD_SPAN_IMG:
                return content.empty() ? "[Figure]" : "[Figure: " + content + "]";
            case MD_SPAN_A: {
                const MD_ATTRIBUTE& href = static_cast<const MD_SPAN_A_DETAIL*>(detail)->href;
                const std::string target(href.text, href.size);
                return target == content || !target.starts_with("http") ? content
                                                                        : content + " (" + target + ")";
            }
            case MD_SPAN_LATEXMATH: {
                constexpr std::size_t longest_kept_whole = 30;
                const std::string maths = maths_text(content);
                return display_width(maths) <= longest_kept_whole ? unbroken(maths) : maths;
            }
            case MD_SPAN_LATEXMATH_DISPLAY:
                return "\n" + unbroken("    ") + maths_text(content) + "\n";
            default:
                return content;
        }
    }

    void start_item() {
        std::optional<unsigned>& number = numbers_.back();
        const std::string mark = number ? std::to_string((*number)++) + ". " : "• ";
        margins_.push_back({.next = mark, .later = std::string(display_width(mark), ' ')});
    }

    std::size_t room() const {
        constexpr std::size_t least = 20;
        if (!style_.width) {
            return std::numeric_limits<std::size_t>::max();
        }
        std::size_t margin = 0;
        for (const Margin& one : margins_) {
            margin += display_width(one.later);
        }
        return std::max(*style_.width, margin + least) - margin;
    }

    void add_line(std::string_view line) {
        if (is_too_large()) {
            return;
        }
        if (std::exchange(wants_gap_, false) && !text_.empty()) {
            text_ += '\n';
        }
        for (Margin& margin : margins_) {
            text_ += std::exchange(margin.next, margin.later);
        }
        text_.append(line) += '\n';
    }

    void end_paragraph() {
        if (inline_.empty()) {
            return;
        }
        const std::string paragraph =
            replace_each(std::exchange(inline_, {}), {{"{{nextsample}}", ""}, {"{{remainingsamples}}", ""}});
        for (const std::string& line : wrapped(paragraph, room())) {
            if (!line.empty()) {
                add_line(line);
            }
        }
    }

    void end_code() {
        const std::string code = std::exchange(inline_, {});
        for (const std::string_view line : lines_of(code)) {
            add_line(line.empty() ? "" : "    " + std::string(line));
        }
    }

    TextStyle style_;
    std::string text_;
    std::string inline_;  // of the paragraph or cell that is being read
    std::vector<std::size_t> span_starts_;
    std::vector<Margin> margins_;
    std::vector<std::optional<unsigned>> numbers_;  // of the next item of each open list; none for bullets
    TextTable table_;
    bool wants_gap_ = false;
};

TextRenderer& renderer_at(void* address) {
    return *static_cast<TextRenderer*>(address);
}

}  // namespace

std::string markdown_text(std::string_view markdown, const TextStyle& style) {
    MD_PARSER parser{};
    parser.flags = markdown_dialect;
    parser.enter_block = [](MD_BLOCKTYPE type, void* detail, void* self) {
        renderer_at(self).enter_block(type, detail);
        return renderer_at(self).is_too_large() ? -1 : 0;
    };
    parser.leave_block = [](MD_BLOCKTYPE type, void*, void* self) {
        renderer_at(self).leave_block(type);
        return 0;
    };
    parser.enter_span = [](MD_SPANTYPE, void*, void* self) {
        renderer_at(self).enter_span();
        return 0;
    };
    parser.leave_span = [](MD_SPANTYPE type, void* detail, void* self) {
        renderer_at(self).leave_span(type, detail);
        return 0;
    };
    parser.text = [](MD_TEXTTYPE type, const MD_CHAR* text, MD_SIZE size, void* self) {
        renderer_at(self).add_text(type, {text, size});
        return 0;
    };
    const std::string source = markdown_to_render(markdown);
    TextRenderer renderer(style);
    md_parse(source.data(), static_cast<MD_SIZE>(source.size()), &parser, &renderer);
    if (renderer.is_too_large()) {
        throw InputError(
            {.code = "too-large",
             .message = "the Markdown's lists and tables expand it to more than " + to_text(largest_text),
             .hint = "Nest its lists less deeply, or shorten its tables."});
    }
    return renderer.text();
}

}  // namespace judge::statement
