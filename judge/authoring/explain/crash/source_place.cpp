#include "judge/authoring/explain/crash/source_place.hpp"

#include <algorithm>
#include <charconv>
#include <set>

#include "judge/base/text/text.hpp"
#include "judge/toolchain/source/cpp_tokens.hpp"
#include "judge/toolchain/source/source.hpp"

namespace judge::authoring {
namespace {

// Takes it off the start of `text`; 0 if there is none.
std::size_t take_number(std::string_view& text) {
    std::size_t number = 0;
    const char* end = std::from_chars(text.data(), text.data() + text.size(), number).ptr;
    text.remove_prefix(static_cast<std::size_t>(end - text.data()));
    return number;
}

// Of a binary operator; higher binds tighter. 0 for any other token.
int precedence_of(std::string_view symbol) {
    static const std::map<std::string_view, int> levels{
        {"*", 4},  {"/", 4},  {"%", 4},  {"+", 3},  {"-", 3},  {"<<", 2},  {">>", 2},
        {"+=", 1}, {"-=", 1}, {"*=", 1}, {"/=", 1}, {"%=", 1}, {"<<=", 1}, {">>=", 1}};
    const auto found = levels.find(symbol);
    return found == levels.end() ? 0 : found->second;
}

class LineTokens {
public:
    explicit LineTokens(std::string_view line)
        : line_(line.substr(0, longest_line)), tokens_(toolchain::cpp_tokens(line_)) {
        std::erase_if(
            tokens_, [](const toolchain::Token& token) { return token.kind == toolchain::TokenKind::inert; });
    }

    int size() const { return static_cast<int>(tokens_.size()); }
    std::string_view operator[](int index) const {
        return index >= 0 && index < size() ? at(index).text : "";
    }

    // -1 if no token starts there.
    int at_column(std::size_t column) const {
        for (int index = 0; index < size(); ++index) {
            if (offset_of(index) + 1 == column) {
                return index;
            }
        }
        return -1;
    }

    std::string text(int first, int last) const {
        return std::string(
            line_.substr(offset_of(first), offset_of(last) + at(last).text.size() - offset_of(first)));
    }

    // The bracket that matches the one at `from`, looking in the direction of `step`; off the line if none.
    int partner(int from, int step) const {
        int depth = 0;
        for (; from >= 0 && from < size(); from += step) {
            if (depth += nesting_of(from) * step; depth == 0) {
                break;
            }
        }
        return from;
    }

    // The farthest token of the operand beside `from`, which takes in operators of at least `level`.
    int operand_end(int from, int step, int level) const {
        for (int next = from + step; next >= 0 && next < size(); next = from + step) {
            if (nesting_of(next) == step) {
                next = partner(next, step);
                const bool is_condition = step < 0 && is_keyword(next - 1) && (*this)[next - 1] != "return";
                if (next < 0 || next >= size() || is_condition) {
                    break;
                }
            } else if (!continues_operand(next, level)) {
                break;
            }
            from = next;
        }
        return from;
    }

private:
    static constexpr std::size_t longest_line = 2000;  // matching brackets takes quadratic time

    const toolchain::Token& at(int index) const { return tokens_[static_cast<std::size_t>(index)]; }
    std::size_t offset_of(int index) const {
        return static_cast<std::size_t>(at(index).text.data() - line_.data());
    }

    int nesting_of(int index) const {
        const std::string_view token = (*this)[index];
        return static_cast<int>(token == "(" || token == "[") -
               static_cast<int>(token == ")" || token == "]");
    }

    bool is_keyword(int index) const {
        static const std::set<std::string_view> keywords{"if", "else",   "for", "while",
                                                         "do", "return", "case"};
        return keywords.contains((*this)[index]);
    }

    bool continues_operand(int index, int level) const {
        static const std::set<std::string_view> joiners{".", "->", "::", "++", "--"};
        return at(index).kind == toolchain::TokenKind::symbol
                   ? joiners.contains(at(index).text) || precedence_of(at(index).text) >= level
                   : !is_keyword(index);
    }

    std::string_view line_;
    std::vector<toolchain::Token> tokens_;
};

constexpr int above_all_operators = 5;

// GCC gives an operation that is a call's argument the place of the call. -1 if it cannot be told.
int operator_meant(const LineTokens& tokens, std::size_t column, std::string_view symbol) {
    const int pointed = tokens.at_column(column);
    if (precedence_of(tokens[pointed]) > 0 || tokens[pointed] == "++" || tokens[pointed] == "--") {
        return pointed;
    }
    std::vector<int> uses;
    for (int index = 0; index < tokens.size(); ++index) {
        if (tokens[index] == symbol || tokens[index] == std::string(symbol) + "=") {
            uses.push_back(index);
        }
    }
    return uses.size() == 1 && precedence_of(symbol) > 0 ? uses.front() : -1;
}

std::string subscripted_before(const LineTokens& tokens, int closer) {
    const int opener = tokens.partner(closer, -1);
    const int first = opener > 0 ? tokens.operand_end(opener, -1, above_all_operators) : opener;
    return first < opener ? tokens.text(first, opener - 1) : "";
}

}  // namespace

Fault SourcePlace::fault(std::string cause, std::string_view message) const {
    return {.cause = std::move(cause),
            .message = printable_line(excerpt(message, Bytes{400})),
            .file = file,
            .line = line,
            .source_line = excerpt(trimmed(text), Bytes{200})};
}

std::optional<SourcePlace> place_named_in(std::string_view text, const Program& program,
                                          std::string_view separator) {
    for (const auto& [name, content] : program.files) {
        const std::string mark = name + std::string(separator);
        const std::size_t at = text.find(mark);
        if (at == std::string_view::npos || (at > 0 && !contains("/ \"(", text.substr(at - 1, 1))) ||
            contains(text.substr(0, at), "/usr/")) {
            continue;
        }
        std::string_view rest = text.substr(at + mark.size());
        const std::size_t line = take_number(rest);
        const std::vector<std::string_view> lines = lines_of(content);
        if (line > 0 && line <= lines.size()) {
            rest = rest.starts_with(':') ? rest.substr(1) : "";
            return SourcePlace{.file = toolchain::with_own_name(program, name),
                               .line = static_cast<int>(line),
                               .text = lines[line - 1],
                               .column = take_number(rest)};
        }
    }
    return std::nullopt;
}

std::string operation_at(const SourcePlace& place, std::string_view symbol) {
    const LineTokens tokens(place.text);
    const int at = operator_meant(tokens, place.column, symbol);
    if (at < 0) {
        return {};
    }
    const int level = precedence_of(tokens[at]);
    const bool is_binary = level > 0;
    const int first = tokens.operand_end(at, -1, level > 1 ? level : above_all_operators);
    const int last = tokens.operand_end(at, 1, is_binary ? level + 1 : above_all_operators);
    return first == last || (is_binary && last == at) ? "" : tokens.text(first, last);
}

std::string subscripted_at(const SourcePlace& place) {
    const LineTokens tokens(place.text);
    if (place.column > 0) {
        const int closer = tokens.at_column(place.column);
        return tokens[closer] == "]" ? subscripted_before(tokens, closer) : "";
    }
    std::set<std::string> names;
    for (int index = 0; index < tokens.size() && names.size() < 2; ++index) {
        if (tokens[index] == "]") {
            names.insert(subscripted_before(tokens, index));
        }
    }
    return names.size() == 1 ? *names.begin() : "";
}

}  // namespace judge::authoring
