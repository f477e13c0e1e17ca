#include "judge/audit/source/cpp_outline.hpp"

#include <algorithm>
#include <cctype>
#include <optional>
#include <span>

#include "judge/base/files/files.hpp"
#include "judge/base/text/text.hpp"
#include "judge/toolchain/source/cpp_tokens.hpp"

namespace judge::audit {
namespace {

using WordSpan = std::span<const std::string_view>;

bool is_among(std::string_view word, std::initializer_list<std::string_view> choices) {
    return std::ranges::find(choices, word) != choices.end();
}

bool is_cpp_name(std::string_view word) {
    return std::isalpha(static_cast<unsigned char>(word.front())) != 0 || word.front() == '_';
}

// Just past the ">" that closes the "<" at `open`, or the end.
std::size_t past_angles(WordSpan words, std::size_t open) {
    int angles = 0;
    int parentheses = 0;
    for (std::size_t at = open; at < words.size(); ++at) {
        const std::string_view word = words[at];
        parentheses += static_cast<int>(word == "(") - static_cast<int>(word == ")");
        if (parentheses == 0 && is_among(word, {"<", ">", ">>"})) {
            angles += word == "<" ? 1 : -static_cast<int>(word.size());
        }
        if (angles <= 0) {
            return at + 1;
        }
    }
    return words.size();
}

// Just past the ";" or the "}" that ends the declaration.
std::size_t past_declaration(WordSpan words, std::size_t from) {
    int depth = 0;
    bool has_initialiser = false;
    for (std::size_t at = from; at < words.size(); ++at) {
        const std::string_view word = words[at];
        depth += static_cast<int>(word == "(" || word == "{") - static_cast<int>(word == ")" || word == "}");
        has_initialiser = has_initialiser || (depth == 0 && word == "=" && words[at - 1] != "operator");
        // Braces may also be those of a value, in a list of bases or of members' initialisers.
        const bool goes_on =
            has_initialiser || (at + 1 < words.size() && is_among(words[at + 1], {",", "{"}));
        if (depth <= 0 && (word == ";" || (word == "}" && !goes_on))) {
            return at + 1;
        }
    }
    return words.size();
}

// Where the name of what is declared stands.
std::optional<std::size_t> place_of_name(WordSpan declaration) {
    std::optional<std::size_t> name;
    for (std::size_t at = 0; at < declaration.size();) {
        const std::string_view word = declaration[at];
        if (word == "operator") {
            return at;
        }
        if (is_among(word, {"requires", "decltype", "template", "__attribute__", "alignas", "final"})) {
            break;
        }
        if (is_among(word, {"(", "=", "{", ";", ":"})) {
            return name;
        }
        name = is_cpp_name(word) ? at : name;
        at = word == "<" ? past_angles(declaration, at) : at + 1;
    }
    return std::nullopt;
}

bool has_only_type_parameters(WordSpan list) {
    for (std::size_t at = 0; at + 1 < list.size(); ++at) {
        if ((at == 0 || list[at] == ",") && !is_among(list[at + 1], {"class", "typename", ">"})) {
            return false;
        }
    }
    return true;
}

TemplateDefinition definition_of(WordSpan parameters, WordSpan declaration, std::size_t name) {
    const auto head_has = [&](std::initializer_list<std::string_view> choices) {
        return std::ranges::any_of(declaration.first(name),
                                   [&](std::string_view word) { return is_among(word, choices); });
    };
    const bool is_function = declaration[name] == "operator" || declaration[name + 1] == "(";
    TemplateDefinition definition{.is_class = head_has({"struct", "class", "union"}),
                                  .is_plain_function = is_function && has_only_type_parameters(parameters) &&
                                                       !head_has({"auto", "constexpr", "consteval"}),
                                  .body = {parameters.begin(), parameters.end()}};
    definition.body.insert(definition.body.end(), declaration.begin(), declaration.end());
    definition.body[parameters.size() + name] = "name";
    return definition;
}

}  // namespace

CppOutline::CppOutline(const Program& program) {
    for (const auto& [name, content] : program.files) {
        forces_inlining =
            forces_inlining || contains(content, "always_inline") || contains(content, "flatten");
        CppWords words;
        for (const auto& [kind, text] :
             toolchain::cpp_tokens(texts_.emplace_back(replace_all(content, "\\\n", "")))) {
            if (kind != toolchain::TokenKind::inert) {
                words.push_back(text);
            } else if (text.starts_with('#')) {
                read_directive(program, name, trimmed(text.substr(1)), words);
            }
        }
        find_constexpr_functions(words);
        set_templates_aside(words);
    }
}

CppWords CppOutline::words_of(std::string_view text) {
    CppWords words;
    texts_.push_back(replace_all(replace_all(text, "##", pasting_mark), "#", " "));
    for (const auto& [kind, word] : toolchain::cpp_tokens(texts_.back())) {
        if (kind != toolchain::TokenKind::inert) {
            words.push_back(word);
        }
    }
    return words;
}

void CppOutline::read_directive(const Program& program, const std::string& file, std::string_view line,
                                CppWords& words) {
    if (line.starts_with("define")) {
        read_define(trimmed(line.substr(std::string_view("define").size())));
    } else if (line.starts_with("include")) {
        read_include(program, file, trimmed(line.substr(std::string_view("include").size())));
    } else if (line.starts_with("if") || line.starts_with("elif")) {
        std::ranges::copy(words_of(line), std::back_inserter(words));
        words.emplace_back(";");
    }
}

void CppOutline::read_define(std::string_view text) {
    const CppWords words = words_of(text);
    if (words.empty()) {
        return;
    }
    MacroDefinition macro{.takes_arguments =
                              text.substr(std::min(text.size(), words[0].size())).starts_with('(')};
    std::size_t at = 1;
    for (bool is_open = macro.takes_arguments; is_open && at < words.size(); ++at) {
        is_open = words[at] != ")";
        if (words[at] == "..." && !is_cpp_name(words[at - 1])) {
            macro.parameters.emplace_back("__VA_ARGS__");
        } else if (is_cpp_name(words[at])) {
            macro.parameters.push_back(words[at]);
        }
    }
    // A macro's own name is not expanded again.
    std::ranges::remove_copy(WordSpan(words).subspan(at), std::back_inserter(macro.body), words[0]);
    macros.emplace(words[0], std::move(macro));
}

void CppOutline::read_include(const Program& program, const std::string& file, std::string_view operand) {
    const std::vector<std::string> parts = split(operand, "<>\"");
    if (parts.empty() || (!operand.starts_with('<') && !operand.starts_with('"')) ||
        contains(operand, "boost/")) {
        has_odd_includes = true;
        return;
    }
    const fs::path wanted = fs::path(parts.front()).filename();
    for (const auto& [name, content] : program.files) {
        if (fs::path(name).filename() == wanted && (name == file || !included_.insert(name).second)) {
            has_odd_includes = true;
        }
    }
}

void CppOutline::find_constexpr_functions(const CppWords& words) {
    constexpr std::size_t longest_head = 64;
    for (std::size_t at = 0; at < words.size(); ++at) {
        const WordSpan rest = WordSpan(words).subspan(at, std::min(longest_head, words.size() - at));
        const std::optional<std::size_t> name =
            is_among(words[at], {"constexpr", "consteval"}) ? place_of_name(rest) : std::nullopt;
        if (name && *name > 0 && *name + 2 < rest.size() &&
            (rest[*name + 1] == "(" || (rest[*name + 1] == "=" && rest[*name + 2] == "["))) {
            constexpr_functions.insert(rest[*name]);
        }
    }
}

void CppOutline::set_templates_aside(const CppWords& words) {
    const WordSpan all(words);
    for (std::size_t at = 0; at < all.size();) {
        if (all[at] != "template" || at + 1 == all.size() || all[at + 1] != "<") {
            code.push_back(all[at++]);
            continue;
        }
        const std::size_t start = past_angles(all, at + 1);
        const std::size_t end = past_declaration(all, start);
        const WordSpan declaration = all.subspan(start, end - start);
        const std::optional<std::size_t> name = place_of_name(declaration);
        // A macro there could stand for any name.
        if (!name || *name + 1 == declaration.size() || macros.contains(declaration[*name])) {
            code.push_back(all[at]);
        } else {
            templates.emplace(declaration[*name],
                              definition_of(all.subspan(at + 1, start - at - 1), declaration, *name));
        }
        // Nothing names an operator that it uses.
        if (name && declaration[*name] == "operator") {
            code.emplace_back("operator");
        }
        at = end;
    }
}

}  // namespace judge::audit
