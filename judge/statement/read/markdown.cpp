#include "judge/statement/read/markdown.hpp"

#include <md4c-html.h>
#include <md4c.h>

#include <algorithm>
#include <charconv>
#include <exception>
#include <utility>

#include "judge/base/text/text.hpp"
#include "judge/package/markdown_size.hpp"
#include "judge/statement/read/markdown_dialects.hpp"
#include "judge/statement/read/tex_maths.hpp"
#include "judge/statement/read/tex_vocabulary.hpp"

namespace judge::statement {
namespace {

constexpr std::size_t deepest_markdown = 40;
constexpr std::size_t most_markdown_nodes = 500'000;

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

// md4c has the table of entities only in its HTML renderer, which then escapes these four again.
std::string entity_text(std::string_view entity) {
    std::string html;
    const auto add = [](const MD_CHAR* piece, MD_SIZE size, void* to) {
        static_cast<std::string*>(to)->append(piece, size);
    };
    md_html(entity.data(), static_cast<MD_SIZE>(entity.size()), add, &html, markdown_dialect, 0);
    const std::size_t start = std::string_view("<p>").size();
    const std::string text = html.substr(start, html.rfind("</p>") - start);
    static const std::map<std::string, std::string> escaped{
        {"&lt;", "<"}, {"&gt;", ">"}, {"&quot;", "\""}, {"&amp;", "&"}};
    const auto found = escaped.find(text);
    return found != escaped.end() ? found->second : printable_line(text);
}

std::string address_text(const MD_ATTRIBUTE& address) {
    std::string text;
    for (std::size_t part = 0; address.size > 0 && address.substr_offsets[part] < address.size; ++part) {
        const std::string_view piece(address.text + address.substr_offsets[part],
                                     address.substr_offsets[part + 1] - address.substr_offsets[part]);
        text += address.substr_types[part] == MD_TEXT_ENTITY ? entity_text(piece) : std::string(piece);
    }
    return text;
}

// "a%20b.png" names the file "a b.png".
std::string named_file(std::string_view address) {
    std::string name;
    while (!address.empty()) {
        unsigned byte = 0;
        const bool is_escape = address.size() > 2 && address[0] == '%' &&
                               std::from_chars(&address[1], &address[2] + 1, byte, 16).ptr == &address[2] + 1;
        name += is_escape ? static_cast<char>(byte) : address[0];
        address.remove_prefix(is_escape ? 3 : 1);
    }
    return printable_line(name);
}

std::string tag_attribute(std::string_view tag, const std::string& name) {
    const std::size_t start = tag.find(" " + name + "=");
    if (start == std::string_view::npos) {
        return {};
    }
    tag.remove_prefix(start + name.size() + 2);
    const bool is_quoted = tag.starts_with('"') || tag.starts_with('\'');
    return std::string(is_quoted ? tag.substr(1, tag.find(tag[0], 1) - 1)
                                 : tag.substr(0, tag.find_first_of(" >")));
}

Node markdown_block(MD_BLOCKTYPE type, const void* detail) {
    static const std::map<MD_BLOCKTYPE, Kind> kinds{
        {MD_BLOCK_QUOTE, Kind::quotation},  {MD_BLOCK_UL, Kind::bullet_list},
        {MD_BLOCK_OL, Kind::numbered_list}, {MD_BLOCK_LI, Kind::item},
        {MD_BLOCK_HR, Kind::rule},          {MD_BLOCK_H, Kind::heading},
        {MD_BLOCK_CODE, Kind::code_block},  {MD_BLOCK_P, Kind::paragraph},
        {MD_BLOCK_TABLE, Kind::table},      {MD_BLOCK_TR, Kind::row},
        {MD_BLOCK_TH, Kind::cell},          {MD_BLOCK_TD, Kind::cell}};
    Node node{.kind = kinds.contains(type) ? kinds.at(type) : Kind::text};
    if (type == MD_BLOCK_OL) {
        node.number = static_cast<const MD_BLOCK_OL_DETAIL*>(detail)->start;
    } else if (type == MD_BLOCK_H) {
        // The problem's name has the first level.
        node.number = std::max(static_cast<const MD_BLOCK_H_DETAIL*>(detail)->level, 2U) - 1;
    } else if (node.kind == Kind::cell) {
        const MD_ALIGN align = static_cast<const MD_BLOCK_TD_DETAIL*>(detail)->align;
        node.cell.alignment = align == MD_ALIGN_CENTER ? Alignment::centre : Alignment::left;
        node.cell.alignment = align == MD_ALIGN_RIGHT ? Alignment::right : node.cell.alignment;
        node.cell.is_heading = type == MD_BLOCK_TH;
    }
    return node;
}

Node markdown_span(MD_SPANTYPE type, const void* detail) {
    static const std::map<MD_SPANTYPE, Kind> kinds{
        {MD_SPAN_EM, Kind::emphasis},     {MD_SPAN_STRONG, Kind::strong},
        {MD_SPAN_A, Kind::link},          {MD_SPAN_IMG, Kind::image},
        {MD_SPAN_CODE, Kind::monospace},  {MD_SPAN_DEL, Kind::struck},
        {MD_SPAN_LATEXMATH, Kind::maths}, {MD_SPAN_LATEXMATH_DISPLAY, Kind::display_maths}};
    Node node{.kind = kinds.contains(type) ? kinds.at(type) : Kind::text};
    if (type == MD_SPAN_A) {
        node.text = address_text(static_cast<const MD_SPAN_A_DETAIL*>(detail)->href);
        node.text = contains(node.text, ":") ? node.text : named_file(node.text);
    } else if (type == MD_SPAN_IMG) {
        node.text = named_file(address_text(static_cast<const MD_SPAN_IMG_DETAIL*>(detail)->src));
    }
    return node;
}

// Builds the tree from md4c's events. An open node of the kind `text` stands for nothing but its children.
class MarkdownReader {
public:
    explicit MarkdownReader(Source& source) : source_(source), maths_(source) {}

    Nodes read(std::string_view markdown) {
        text_ = without_notes(printable(without_comments(markdown)));
        package::require_modest_markdown(text_);
        text_ = with_regular_tables(with_dollar_maths(text_, source_.origin().format));
        Nodes blocks = parse();
        for (std::string& note : std::exchange(note_texts_, {})) {
            text_ = with_dollar_maths(note, source_.origin().format);
            source_.document.notes.push_back(parse());
        }
        return blocks;
    }

private:
    struct Open {
        Node node;
        std::string closing_tag{};  // if HTML opened it
        bool is_block = false;
    };

    // No exception may pass through md4c.
    template <typename Step>
    static int guarded(void* address, Step step) {
        MarkdownReader& reader = *static_cast<MarkdownReader*>(address);
        try {
            step(reader);
            return 0;
        } catch (...) {
            reader.failure_ = std::current_exception();
            return -1;
        }
    }

    Nodes parse() {
        package::require_modest_markdown(text_);
        MD_PARSER parser{};
        parser.flags = markdown_dialect;
        parser.enter_block = [](MD_BLOCKTYPE type, void* detail, void* self) {
            return guarded(self, [&](MarkdownReader& it) {
                it.enter({.node = markdown_block(type, detail), .is_block = true});
            });
        };
        parser.enter_span = [](MD_SPANTYPE type, void* detail, void* self) {
            return guarded(self,
                           [&](MarkdownReader& it) { it.enter({.node = markdown_span(type, detail)}); });
        };
        parser.leave_block = [](MD_BLOCKTYPE, void*, void* self) {
            return guarded(self, [](MarkdownReader& it) { it.leave_block(); });
        };
        parser.leave_span = [](MD_SPANTYPE, void*, void* self) {
            return guarded(self, [](MarkdownReader& it) { it.leave_span(); });
        };
        parser.text = [](MD_TEXTTYPE type, const MD_CHAR* text, MD_SIZE size, void* self) {
            return guarded(self, [&](MarkdownReader& it) { it.add_text(type, {text, size}); });
        };
        open_.assign(1, {.node = {}, .is_block = true});
        flattened_blocks_ = flattened_spans_ = 0;
        counted_ = 0;
        md_parse(text_.data(), static_cast<MD_SIZE>(text_.size()), &parser, this);
        if (failure_) {
            std::rethrow_exception(failure_);
        }
        return std::move(open_.front().node.children);
    }

    // Takes out the lines "[^name]: text", which md4c does not know.
    std::string without_notes(const std::string& text) {
        std::string kept;
        bool is_code = false;
        for (const std::string_view line : lines_of(text)) {
            is_code = is_code != line.starts_with("```");
            const std::size_t end = line.find("]:");
            if (!is_code && line.starts_with("[^") && end != std::string_view::npos) {
                note_texts_.emplace_back(line.substr(end + 2));
                note_numbers_.emplace(line.substr(0, end + 1), note_texts_.size());
            } else {
                kept += line;
            }
            kept += '\n';
        }
        return kept;
    }

    void enter(Open opened) {
        if (++nodes_ > most_markdown_nodes) {
            refuse_as_too_large("has too many parts", source_.origin().file);
        }
        if (open_.size() < deepest_markdown) {
            open_.push_back(std::move(opened));
        } else if (opened.closing_tag.empty()) {
            ++(opened.is_block ? flattened_blocks_ : flattened_spans_);
        }
    }

    // Where brackets and maths overlap, md4c leaves spans that it never entered, and stays in others. Its
    // blocks always pair up.
    void leave_span() {
        if (flattened_spans_ > 0) {
            --flattened_spans_;
            return;
        }
        while (!open_.back().closing_tag.empty()) {
            close();
        }
        if (!open_.back().is_block) {
            close();
        }
    }

    void leave_block() {
        flattened_spans_ = 0;
        if (flattened_blocks_ > 0) {
            --flattened_blocks_;
            return;
        }
        while (!open_.back().is_block) {
            close();
        }
        close();
    }

    void close() {
        Node node = std::move(open_.back().node);
        open_.pop_back();
        Nodes& siblings = open_.back().node.children;
        if (node.kind == Kind::text) {
            append(siblings, std::move(node.children));
            return;
        }
        std::optional<Kind> samples;
        if (node.kind == Kind::maths || node.kind == Kind::display_maths) {
            node.text =
                read_markdown_maths(words_of(std::exchange(node.children, {})), maths_, source_, place_);
        } else if (node.kind == Kind::code_block) {
            node.text = words_of(std::exchange(node.children, {}));
        } else if (node.kind == Kind::image) {
            node.text = source_.image(node.text, place_).text;
        } else if (node.kind == Kind::link) {
            node.text = source_.linked(node.text);
        } else if (node.kind != Kind::monospace) {
            samples = take_sample_marks(node.children);
            mark_notes(node.children);
        }
        if (node.kind != Kind::paragraph || !node.children.empty()) {
            siblings.push_back(std::move(node));
        }
        if (samples && open_.size() == 2) {
            siblings.push_back({.kind = *samples});
        }
    }

    static std::optional<Kind> take_sample_marks(Nodes& nodes) {
        std::optional<Kind> found;
        for (Node& node : nodes) {
            for (const auto& [mark, kind] : {std::pair{"{{nextsample}}", Kind::next_sample},
                                             {"{{remainingsamples}}", Kind::remaining_samples}}) {
                if (node.kind == Kind::text && contains(node.text, mark)) {
                    node.text = replace_all(node.text, mark, "");
                    found = kind;
                }
            }
        }
        std::erase_if(nodes, [](const Node& node) { return node.kind == Kind::text && node.text.empty(); });
        return found;
    }

    void mark_notes(Nodes& nodes) const {
        constexpr std::size_t longest_name = 64;
        for (Node& node : note_numbers_.empty() ? Nodes() : std::exchange(nodes, {})) {
            if (node.kind != Kind::text) {
                nodes.push_back(std::move(node));
                continue;
            }
            std::string_view rest = node.text;
            for (std::size_t start = 0; (start = rest.find("[^")) != std::string_view::npos;) {
                const std::string_view near = rest.substr(start, longest_name);
                const auto note = note_numbers_.find(std::string(near.substr(0, near.find(']') + 1)));
                const bool is_note = note != note_numbers_.end();
                append(nodes, text_node(std::string(rest.substr(0, is_note ? start : start + 2))));
                append(nodes, is_note ? Node{.kind = Kind::note_mark, .number = note->second} : Node());
                rest.remove_prefix(start + (is_note ? note->first.size() : 2));
            }
            append(nodes, text_node(std::string(rest)));
        }
    }

    void add_text(MD_TEXTTYPE type, std::string_view text) {
        count_lines_to(text);
        Nodes& nodes = open_.back().node.children;
        if (type == MD_TEXT_SOFTBR || type == MD_TEXT_BR) {
            nodes.push_back({.kind = type == MD_TEXT_BR ? Kind::line_break : Kind::soft_break});
        } else if (type != MD_TEXT_HTML || !take_tag(text)) {
            append(nodes, text_node(type == MD_TEXT_ENTITY ? entity_text(text) : std::string(text)));
        }
    }

    // md4c's pieces mostly point into the text.
    void count_lines_to(std::string_view text) {
        const char* const piece = std::to_address(text.begin());
        const char* const from = text_.data() + counted_;
        if (std::less<>()(from, piece) && std::less<>()(piece, text_.data() + text_.size())) {
            place_.line += static_cast<int>(std::count(from, piece, '\n'));
            counted_ = static_cast<std::size_t>(piece - text_.data());
        }
    }

    // The few tags that say what Markdown cannot. Any other stays text.
    bool take_tag(std::string_view tag) {
        static const std::map<std::string, Kind> styles{
            {"<b>", Kind::strong},       {"<strong>", Kind::strong}, {"<i>", Kind::emphasis},
            {"<em>", Kind::emphasis},    {"<u>", Kind::underlined},  {"<s>", Kind::struck},
            {"<code>", Kind::monospace}, {"<tt>", Kind::monospace},  {"<kbd>", Kind::monospace},
            {"<sub>", Kind::subscript},  {"<del>", Kind::struck},    {"<sup>", Kind::superscript}};
        const std::string lower = lower_case(tag);
        const std::vector<std::string> words = split(lower, "</> ");
        const std::string name = words.empty() || !tag.starts_with('<') ? "" : words.front();
        if (name == "a" && contains(lower, " href=") && is_closed_soon("</a>")) {
            enter({.node = {.kind = Kind::link, .text = tag_attribute(tag, "href")}, .closing_tag = "</a>"});
        } else if (styles.contains(lower) && is_closed_soon("</" + name + ">")) {
            enter({.node = {.kind = styles.at(lower)}, .closing_tag = "</" + name + ">"});
        } else if (lower == open_.back().closing_tag) {
            close();
        } else if (name == "br") {
            open_.back().node.children.push_back({.kind = Kind::line_break});
        } else if (name == "img") {
            open_.back().node.children.push_back(
                source_.image(named_file(tag_attribute(tag, "src")), place_));
            append(open_.back().node.children.back().children, text_node(tag_attribute(tag, "alt")));
        } else if (!is_listed(name, "center div span font figure figcaption") &&
                   (name != "p" || (!contains(tag, "=") && words.size() != 1))) {
            if (tag.starts_with("</")) {
                source_.lose("the HTML tag <" + name + "> is shown as text", "Write it in Markdown.", place_);
            }
            return false;
        }
        return true;
    }

    bool is_closed_soon(const std::string& closing_tag) const {
        return contains(lower_case(std::string_view(text_).substr(counted_, 1000)), closing_tag);
    }

    Source& source_;
    TexInput maths_;  // keeps what formulas define
    std::string text_;
    std::vector<std::string> note_texts_;
    std::map<std::string, std::size_t> note_numbers_;
    std::vector<Open> open_;
    // How many are open beyond the deepest level.
    std::size_t flattened_blocks_ = 0;
    std::size_t flattened_spans_ = 0;
    std::size_t nodes_ = 0;
    std::size_t counted_ = 0;
    Place place_{.line = 1};
    std::exception_ptr failure_;
};

Document markdown_document(Source& source, std::string_view markdown) {
    source.document.blocks = MarkdownReader(source).read(markdown);
    return std::move(source.document);
}

}  // namespace

Document read_markdown(const Origin& origin) {
    Source source(origin);
    return markdown_document(source, source.text_of(origin.file));
}

Document read_markdown_text(std::string_view markdown) {
    Source source({});
    return markdown_document(source, markdown);
}

}  // namespace judge::statement
