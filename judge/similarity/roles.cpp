#include "judge/similarity/roles.hpp"

#include <algorithm>

namespace judge::similarity {
namespace {

using Heading = std::span<const Token>;

// Types are looked for at every token, so the search must be short.
constexpr std::size_t longest_type = 48;

const Token& token_at(Heading tokens, std::size_t place) {
    static constexpr Token end{.kind = TokenKind::statement_end};
    return place < tokens.size() ? tokens[place] : end;
}

bool is_name_or_type(const Token& token) {
    return token.kind == TokenKind::name || token.kind == TokenKind::type;
}

// These return the place after what they skip.

std::size_t skip_brackets(Heading tokens, std::size_t place) {
    std::size_t depth = 0;
    do {
        depth += tokens[place].kind == TokenKind::open_bracket ? 1U : 0U;
        depth -= tokens[place].kind == TokenKind::close_bracket && depth > 0 ? 1U : 0U;
    } while (++place < tokens.size() && depth > 0);
    return place;
}

std::size_t skip_type_arguments(Heading tokens, std::size_t start) {
    int depth = 0;
    for (std::size_t place = start; place < std::min(tokens.size(), start + longest_type); ++place) {
        const Token& token = tokens[place];
        depth += token.is("<") ? 1 : 0;
        depth -= (token.is(">") ? 1 : 0) + (token.is(">>") ? 2 : 0);
        if (depth <= 0) {
            return place == start ? start : place + 1;
        }
        if (token.kind == TokenKind::statement_end || token.kind == TokenKind::assignment || token.is("&&") ||
            token.is("||") || token.is("(") || token.is(")")) {
            break;
        }
    }
    return start;
}

bool never_runs(Heading tokens) {
    if (tokens.front().kind != TokenKind::condition && tokens.front().kind != TokenKind::loop) {
        return false;
    }
    const bool has_bracket = token_at(tokens, 1).is("(");
    const Token& value = token_at(tokens, has_bracket ? 2 : 1);
    const Token& next = token_at(tokens, has_bracket ? 4 : 2);
    return (value.is("false") || value.is("False") || value.is("0")) &&
           (!has_bracket || token_at(tokens, 3).is(")")) &&
           (next.is(":") || next.is("$") || next.is("then") || next.is("do") ||
            next.kind == TokenKind::name || next.kind == TokenKind::statement_end);
}

// After a word such as `def`. Passes over a receiver, as in `func (s *Set) add` and `fun List<T>.add`.
const Token* name_after_word(Heading tokens) {
    for (std::size_t place = 1; place < tokens.size();) {
        const Token& token = tokens[place];
        if (token.kind == TokenKind::name) {
            place = skip_type_arguments(tokens, place + 1);
            if (!token_at(tokens, place).is(".")) {
                return &token;
            }
        } else if (token.is("(") || token.is(".") || token.is("!") || token.kind == TokenKind::type) {
            place = skip_brackets(tokens, place);
        } else if (token.is("<")) {
            place = std::max(place + 1, skip_type_arguments(tokens, place));
        } else {
            break;
        }
    }
    return nullptr;
}

bool is_equation(Heading tokens) {
    std::size_t place = 0;
    while (place < tokens.size() && tokens[place].kind != TokenKind::symbol &&
           tokens[place].kind != TokenKind::assignment && !tokens[place].is("do")) {
        place = skip_brackets(tokens, place);
    }
    const Token& next = token_at(tokens, place);
    return tokens.front().kind == TokenKind::name && (next.is("=") || next.is("::") || next.is("|"));
}

// `a = 1, *b, c[3]`
Role declared_variables(Heading tokens, std::vector<std::uint64_t>& names) {
    bool expects_name = true;
    bool has_value = false;
    for (std::size_t place = 0; place < tokens.size(); place = skip_brackets(tokens, place)) {
        const Token& token = tokens[place];
        if (expects_name && token.kind == TokenKind::name) {
            names.push_back(token.hash);
            expects_name = false;
        }
        // The comma in `new Map<int, List>()` brings no variable.
        place = token.kind == TokenKind::name ? skip_type_arguments(tokens, place + 1) - 1 : place;
        expects_name = expects_name || token.is(",");
        has_value = has_value || token.kind == TokenKind::assignment || token.is("(");
    }
    return has_value ? Role::assignment : Role::declaration;
}

// `a = 1`, `a, b = b, a`, `a++`, `let a: int = 1`, `var a, b: integer`
Role assigned_variables(Heading tokens, std::vector<std::uint64_t>& names) {
    const bool is_declared = tokens.front().kind == TokenKind::type;
    const bool is_stepped = tokens.front().is("++") || tokens.front().is("--");
    const std::size_t first = is_declared || is_stepped ? 1 : 0;
    std::size_t last = first;
    while (token_at(tokens, last).kind == TokenKind::name && token_at(tokens, last + 1).is(",")) {
        last += 2;
    }
    const Token& next = token_at(tokens, last + 1);
    const bool has_type = next.is(":") && token_at(tokens, last + 2).kind == TokenKind::type;
    const bool is_set = is_declared || has_type || next.kind == TokenKind::assignment || next.is("++") ||
                        next.is("--") || (is_stepped && next.kind == TokenKind::statement_end);
    if (token_at(tokens, last).kind != TokenKind::name || !is_set) {
        return Role::effect;
    }
    for (std::size_t place = first; place <= last; place += 2) {
        names.push_back(tokens[place].hash);
    }
    return (is_declared || has_type) && std::ranges::count(tokens, TokenKind::assignment, &Token::kind) == 0
               ? Role::declaration
               : Role::assignment;
}

// `template <class T>`, `<T>` and `@Override`
Heading without_preamble(Heading tokens) {
    std::size_t place = 0;
    while (token_at(tokens, place).is("@") && place + 2 < tokens.size()) {
        place = tokens[place + 2].is("(") ? skip_brackets(tokens, place + 2) : place + 2;
    }
    const std::size_t arguments = token_at(tokens, place).kind == TokenKind::keyword ? place + 1 : place;
    if (const std::size_t after = skip_type_arguments(tokens, arguments); after > arguments) {
        place = after;
    }
    return place < tokens.size() ? tokens.subspan(place) : tokens;
}

Role role_of_definition(Heading tokens, bool has_block, const Syntax& syntax,
                        std::vector<std::uint64_t>& names) {
    // `data class Point`
    if (!syntax.types_before_names && has_block && tokens.front().kind == TokenKind::name &&
        token_at(tokens, 1).kind == TokenKind::definition) {
        tokens = tokens.subspan(1);
    }
    const bool has_word = tokens.front().kind == TokenKind::definition;
    // In C, `struct point origin` declares a variable.
    const std::size_t skipped = has_word && !tokens.front().is_directive ? 1 : 0;
    const std::size_t type = syntax.types_before_names ? length_of_type(tokens.subspan(skipped)) : 0;
    const Heading declared = tokens.subspan(skipped + type);
    if (type > 0 && has_block && token_at(declared, 1).is("(")) {
        names.push_back(declared.front().hash);
        return Role::routine;
    }
    if (type > 0 && !(has_word && has_block) && !token_at(declared, 1).is("::")) {
        return declared_variables(declared, names);
    }
    if (has_word || (syntax.equations && is_equation(tokens))) {
        const Token* name = has_word ? name_after_word(tokens) : &tokens.front();
        if (name == nullptr) {
            return Role::effect;
        }
        names.push_back(name->hash);
        return Role::routine;
    }
    return syntax.types_before_names && tokens.front().kind == TokenKind::type
               ? Role::effect
               : assigned_variables(tokens, names);
}

}  // namespace

std::size_t length_of_type(std::span<const Token> tokens) {
    tokens = tokens.first(std::min(tokens.size(), longest_type));
    if (!is_name_or_type(token_at(tokens, 0))) {
        return 0;
    }
    std::size_t place = skip_type_arguments(tokens, 1);
    for (;;) {
        const Token& token = token_at(tokens, place);
        const Token& next = token_at(tokens, place + 1);
        if ((token.is("::") || token.is(".")) && is_name_or_type(next)) {
            place = skip_type_arguments(tokens, place + 2);
        } else if (token.is("[") && next.is("]")) {
            place += 2;
        } else if (token.kind == TokenKind::type || token.is("*") || token.is("**") || token.is("&")) {
            ++place;
        } else {
            return token.kind == TokenKind::name ? place : 0;
        }
    }
}

Role role_of(const Outline& outline, const Statement& statement, const Syntax& syntax,
             std::vector<std::uint64_t>& names) {
    const Heading tokens = outline.heading(statement);
    if (tokens.empty()) {
        return Role::control;
    }
    const TokenKind first = tokens.front().kind;
    const bool is_docstring = first == TokenKind::text && tokens.size() == 1 && syntax.block_starts.empty() &&
                              syntax.statement_ends.empty() && !syntax.equations;
    // C#'s `using (…) {…}` is no import.
    const bool is_import =
        first == TokenKind::ignored_statement && !(statement.has_block() && token_at(tokens, 1).is("("));
    if (is_docstring || is_import || first == TokenKind::statement_end || never_runs(tokens)) {
        return Role::none;
    }
    if (statement.has_block() &&
        (first == TokenKind::condition || first == TokenKind::loop || tokens.front().is("else"))) {
        return Role::control;
    }
    // The guards of an equation may stand on lines of their own.
    if (syntax.equations && statement.has_block() && is_equation({tokens.data(), tokens.size() + 1})) {
        names.push_back(tokens.front().hash);
        return Role::routine;
    }
    return role_of_definition(without_preamble(tokens), statement.has_block(), syntax, names);
}

}  // namespace judge::similarity
