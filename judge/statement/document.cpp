#include "judge/statement/document.hpp"

#include <algorithm>
#include <cctype>

#include "judge/base/text/encoding.hpp"
#include "judge/base/text/text.hpp"
#include "judge/statement/maths_text.hpp"

namespace judge::statement {
namespace {

Direction first_direction(std::string_view text) {
    while (const std::optional<CodePoint> first = first_code_point(text)) {
        if (const Direction direction = direction_of(first->value); direction != Direction::none) {
            return direction;
        }
        text.remove_prefix(first->length);
    }
    return Direction::none;
}

Direction first_direction(std::span<const Node> nodes) {
    for (const Node& node : nodes) {
        const Direction direction =
            node.kind == Kind::text ? first_direction(node.text) : first_direction(node.children);
        if (direction != Direction::none && node.kind != Kind::monospace) {
            return direction;
        }
    }
    return Direction::none;
}

}  // namespace

bool Figure::needs_picture() const {
    return file.empty() || lower_case(file.extension().native()) == ".pdf";
}

void append(Nodes& nodes, Node node) {
    if (node.kind == Kind::text && !nodes.empty() && nodes.back().kind == Kind::text) {
        nodes.back().text += node.text;
    } else if (node.kind != Kind::text || !node.text.empty()) {
        nodes.push_back(std::move(node));
    }
}

void append(Nodes& nodes, Nodes more) {
    for (Node& node : more) {
        append(nodes, std::move(node));
    }
}

std::string words_of(std::span<const Node> nodes) {
    std::string words;
    for (const Node& node : nodes) {
        if (node.kind == Kind::text || node.kind == Kind::code_block) {
            words += node.text;
        } else if (node.kind == Kind::maths || node.kind == Kind::display_maths) {
            words += maths_text(node.text);
        }
        words += words_of(node.children);
        if (node.is_block() || node.kind == Kind::soft_break || node.kind == Kind::line_break) {
            words += ' ';
        }
    }
    return words;
}

std::size_t column_count(const Node& table) {
    std::size_t most = 1;
    for (const Node& row : table.children) {
        std::size_t count = 0;
        for (const Node& cell : row.children) {
            count += cell.cell.columns;
        }
        most = std::max(most, count);
    }
    return most;
}

Direction direction_of(char32_t character) {
    const auto is_in = [&](char32_t first, char32_t last) { return character >= first && character <= last; };
    if (character < 0x80) {
        return std::isalpha(static_cast<int>(character)) != 0 ? Direction::left_to_right : Direction::none;
    }
    // Hebrew, Arabic and their neighbours, and their presentation forms.
    if (is_in(0x590, 0x8FF) || is_in(0xFB1D, 0xFDFF) || is_in(0xFE70, 0xFEFC)) {
        return Direction::right_to_left;
    }
    return character < 0xC0 || is_in(0x2000, 0x2BFF) ? Direction::none : Direction::left_to_right;
}

bool is_right_to_left(std::span<const Node> nodes) {
    return first_direction(nodes) == Direction::right_to_left;
}

Diagnostic loss(std::string message, std::string hint, std::string file, int line) {
    return {.code = "statement-not-shown",
            .message = std::move(message),
            .hint = std::move(hint),
            .file = std::move(file),
            .line = line};
}

}  // namespace judge::statement
