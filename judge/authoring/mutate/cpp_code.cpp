#include "judge/authoring/mutate/cpp_code.hpp"

namespace judge::authoring {

CppCode::CppCode(std::string_view source) : source_(source), tokens_(cpp_tokens(source)) {
    std::erase_if(tokens_, [](const Token& token) { return token.kind == TokenKind::inert; });
    template_brackets_.resize(size());
    for (std::size_t index = 0; index < size(); ++index) {
        if (const std::size_t end = template_end(index); end != index) {
            template_brackets_[index] = template_brackets_[end] = true;
        }
    }
}

// `open` itself unless it is the < of a template.
std::size_t CppCode::template_end(std::size_t open) const {
    if (tokens_[open].text != "<" || (*this)[open - 1].kind != TokenKind::word) {
        return open;
    }
    int depth = 0;
    for (std::size_t index = open; index < size(); ++index) {
        const std::string_view text = tokens_[index].text;
        if (is_among(text, {";", "{", "}", ")", "]", "&&", "||", "?"})) {
            break;
        }
        index = is_among(text, {"(", "["}) ? partner_of(index) : index;
        depth += text == "<" ? 1 : 0;
        depth -= is_among(text, {">", ">>"}) ? static_cast<int>(text.size()) : 0;
        if (depth <= 0) {
            return index;
        }
    }
    return open;
}

// The closing bracket, or the last token if there is none.
std::size_t CppCode::partner_of(std::size_t open) const {
    int depth = 0;
    for (std::size_t index = open; index < size(); ++index) {
        depth += is_among(tokens_[index].text, {"(", "[", "{"}) ? 1 : 0;
        depth -= is_among(tokens_[index].text, {")", "]", "}"}) ? 1 : 0;
        if (depth <= 0) {
            return index;
        }
    }
    return size() - 1;
}

bool CppCode::is_binary_operator(std::size_t index) const {
    const Token before = (*this)[index - 1];
    const bool follows_operand =
        before.kind == TokenKind::symbol
            ? is_among(before.text, {")", "]", "}", "++", "--"})
            : before.kind != TokenKind::inert &&
                  !is_among(before.text, {"return", "case", "operator", "auto", "const", "char", "int",
                                          "long", "double", "void"});
    if (!follows_operand || index + 1 == size() || is_template_bracket(index)) {
        return false;
    }
    // "Board& board" and "Node *next" lean to one side, and an operator does not.
    const bool gap_before = offset_of(index - 1) + before.text.size() < offset_of(index);
    const bool gap_after = offset_of(index) + tokens_[index].text.size() < offset_of(index + 1);
    return gap_before == gap_after || !is_among(tokens_[index].text, {"*", "&", "&&"});
}

bool CppCode::is_declaration(std::size_t first) const {
    std::size_t next = first;
    while ((*this)[next].kind == TokenKind::word) {
        ++next;
        next = next < size() && is_template_bracket(next) ? template_end(next) + 1 : next;
        if ((*this)[next].text != "::") {
            return (*this)[next].kind == TokenKind::word || is_among((*this)[next].text, {"&", "&&", "*"}) ||
                   tokens_[first].text == "auto";
        }
        ++next;
    }
    return false;
}

// Returns the token after it. Only a nested return is dropped, as the function's last one is needed.
std::size_t CppCode::read_statement(std::size_t first, bool is_nested,
                                    std::vector<std::pair<std::size_t, std::size_t>>& found) const {
    const std::string_view word = (*this)[first].text;
    if (word == "{") {
        const std::size_t close = partner_of(first);
        for (std::size_t next = first + 1; next < close;) {
            next = read_statement(next, is_nested, found);
        }
        return close + 1;
    }
    if (is_among(word, {"if", "for", "while", "switch", "catch"})) {
        const std::size_t open = first + ((*this)[first + 1].text == "constexpr" ? 2 : 1);
        return read_statement(std::max(open, partner_of(open)) + 1, true, found);
    }
    if (is_among(word, {"else", "do", "try"})) {
        return read_statement(first + 1, true, found);
    }
    const std::string_view closer = is_among(word, {"case", "default"}) ? ":" : ";";
    std::size_t last = first;
    while (last < size() && !is_among(tokens_[last].text, {closer, "}"})) {
        last = partner_of(last) + 1;
    }
    if (last > first && (*this)[last].text == ";" &&
        (word == "return" ? is_nested : !is_declaration(first))) {
        found.emplace_back(first, last);
    }
    return last + 1;
}

std::vector<std::pair<std::size_t, std::size_t>> CppCode::droppable_statements() const {
    std::vector<std::pair<std::size_t, std::size_t>> found;
    for (std::size_t index = 0; index < size(); ++index) {
        // The body of a function or a lambda.
        if (tokens_[index].text == "{" &&
            is_among((*this)[index - 1].text, {")", "const", "noexcept", "override", "mutable"})) {
            read_statement(index, false, found);
        }
    }
    std::ranges::sort(found);
    found.erase(std::ranges::unique(found).begin(), found.end());
    return found;
}

}  // namespace judge::authoring
