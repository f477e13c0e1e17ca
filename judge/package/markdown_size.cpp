#include "judge/package/markdown_size.hpp"

#include <md4c.h>

#include "judge/base/diagnostic.hpp"
#include "judge/base/text/text.hpp"

namespace judge::package {
namespace {

constexpr Bytes largest_rendering = mebibytes(8);
constexpr std::size_t tag_bytes = 8;

// md4c stops at a negative result.
int add_rendered(void* total, std::size_t bytes) {
    return (*static_cast<Bytes*>(total) += Bytes{bytes}) > largest_rendering ? -1 : 0;
}

std::size_t attribute_bytes(MD_SPANTYPE type, const void* detail) {
    if (type == MD_SPAN_A) {
        const auto* link = static_cast<const MD_SPAN_A_DETAIL*>(detail);
        return link->href.size + link->title.size;
    }
    if (type == MD_SPAN_IMG) {
        const auto* figure = static_cast<const MD_SPAN_IMG_DETAIL*>(detail);
        return figure->src.size + figure->title.size;
    }
    return 0;
}

}  // namespace

void require_modest_markdown(std::string_view markdown) {
    MD_PARSER parser{};
    parser.flags = MD_FLAG_TABLES | MD_FLAG_LATEXMATHSPANS | MD_FLAG_NOHTML;
    parser.enter_block = [](MD_BLOCKTYPE, void*, void* total) { return add_rendered(total, tag_bytes); };
    parser.enter_span = [](MD_SPANTYPE type, void* detail, void* total) {
        return add_rendered(total, tag_bytes + attribute_bytes(type, detail));
    };
    const auto leave = [](auto, void*, void* total) { return add_rendered(total, 0); };
    parser.leave_block = leave;
    parser.leave_span = leave;
    parser.text = [](MD_TEXTTYPE, const MD_CHAR*, MD_SIZE size, void* total) {
        return add_rendered(total, size);
    };
    Bytes total;
    md_parse(markdown.data(), static_cast<MD_SIZE>(markdown.size()), &parser, &total);
    if (total > largest_rendering) {
        throw InputError({.code = "too-large",
                          .message = "the Markdown's links and tables expand it to more than " +
                                     to_text(largest_rendering),
                          .hint = "Shorten the targets of its link references, or its tables."});
    }
}

}  // namespace judge::package
