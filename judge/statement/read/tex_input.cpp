#include "judge/statement/read/tex_input.hpp"

#include <algorithm>
#include <cctype>
#include <utility>

#include "judge/base/text/text.hpp"
#include "judge/statement/read/tex_vocabulary.hpp"

namespace judge::statement {
namespace {

constexpr std::size_t most_tokens = 2'000'000;
constexpr std::size_t deepest_latex = 60;

const std::map<std::string, Macro>& built_in_macros() {
    static const std::map<std::string, Macro> macros = [] {
        std::map<std::string, Macro> all;
        for (const std::string& line : split(built_in_definitions(), "\n")) {
            const std::size_t gap = line.find(' ');
            all[line.substr(0, gap)] = {.parameters = static_cast<std::size_t>(line[gap + 1] - '0'),
                                        .body = tokens_of(trimmed(line.substr(gap + 2)))};
        }
        return all;
    }();
    return macros;
}

bool is_digit_token(const Token& token) {
    return token.type == Token::Type::character &&
           std::isdigit(static_cast<unsigned char>(token.text[0])) != 0;
}

bool is_condition(const Token& token) {
    return token.type == Token::Type::command && token.text.starts_with("if") &&
           !is_listed(token.text, "iff ifthenelse");
}

int nesting_of(const Token& token) {
    return static_cast<int>(token.is('{')) - static_cast<int>(token.is('}'));
}

}  // namespace

TexInput::Within::Within(TexInput& input, const Tokens& tokens)
    : input_(input), outer_(std::exchange(input.pending_, {})) {
    if (++input.depth_ > deepest_latex) {
        refuse_as_too_large("is nested too deeply", input.source_.origin().file);
    }
    input.put_back(tokens);
}

TexInput::Within::~Within() {
    --input_.depth_;
    input_.pending_ = std::move(outer_);
}

const Token& TexInput::peek() const {
    static const Token end;
    return pending_.empty() ? end : pending_.back();
}

Token TexInput::take() {
    if (pending_.empty()) {
        return {};
    }
    Token token = std::move(pending_.back());
    pending_.pop_back();
    return token;
}

bool TexInput::take_if(char character) {
    return peek().is(character) && !take().is_end();
}

void TexInput::put_back(const Tokens& tokens) {
    for (const Token& token : tokens) {
        spent_ += 1 + token.text.size() / 8;
    }
    if (++spent_ > most_tokens) {
        refuse_as_too_large("grows too long as its commands are expanded", source_.origin().file);
    }
    pending_.insert(pending_.end(), tokens.rbegin(), tokens.rend());
}

void TexInput::skip_spaces() {
    while (peek().type == Token::Type::space) {
        take();
    }
}

Tokens TexInput::argument() {
    skip_spaces();
    const Token first = take();
    if (first.is('{')) {
        return rest_of_group(first.place);
    }
    return first.is_end() ? Tokens() : Tokens{first};
}

std::optional<Tokens> TexInput::optional_argument(char opening, char closing) {
    if (peek().type == Token::Type::space && pending_.size() > 1 &&
        pending_[pending_.size() - 2].is(opening)) {
        take();
    }
    if (!peek().is(opening)) {
        return std::nullopt;
    }
    Tokens tokens;
    for (int depth = 0; !peek().is_end();) {
        if (depth == 0 && take_if(closing)) {
            tokens.erase(tokens.begin());
            return tokens;
        }
        depth += nesting_of(tokens.emplace_back(take()));
    }
    put_back(tokens);
    return std::nullopt;
}

Tokens TexInput::rest_of_group(Place opened) {
    Tokens tokens;
    for (int depth = 1; !peek().is_end(); tokens.push_back(take())) {
        if (depth += nesting_of(peek()); depth == 0) {
            take();
            return tokens;
        }
    }
    source_.lose("a { is never closed", "Add the }.", opened);
    return tokens;
}

Tokens TexInput::rest_of_environment(const std::string& name, Place opened) {
    Tokens tokens;
    for (int depth = 1; !peek().is_end();) {
        const Token token = tokens.emplace_back(take());
        if (!token.is("begin") && !token.is("end")) {
            continue;
        }
        const Tokens named = argument();
        if (latex_of(named) == name) {
            depth += token.is("begin") ? 1 : -1;
        }
        if (depth == 0) {
            tokens.pop_back();
            return tokens;
        }
        tokens.push_back({.type = Token::Type::character, .text = "{", .place = token.place});
        tokens.insert(tokens.end(), named.begin(), named.end());
        tokens.push_back({.type = Token::Type::character, .text = "}", .place = token.place});
    }
    source_.lose("\\begin{" + name + "} is never ended", "Add \\end{" + name + "}.", opened);
    return tokens;
}

Tokens TexInput::rest_of_formula(const Token& opening) {
    Tokens tokens;
    for (int depth = 0; !peek().is_end() && peek().type != Token::Type::blank_line;) {
        const Token token = take();
        if (opening.is('$') ? depth <= 0 && token.is('$') : token.is(opening.is("(") ? ")" : "]")) {
            return tokens;
        }
        depth += nesting_of(tokens.emplace_back(token));
    }
    source_.lose("a formula is never closed", "Close it, or write \\$ for a dollar sign.", opening.place);
    return tokens;
}

Tokens TexInput::rest() {
    std::ranges::reverse(pending_);
    return std::exchange(pending_, {});
}

void TexInput::skip_dimension() {
    skip_spaces();
    take_if('=');
    skip_spaces();
    while (is_digit_token(peek()) || peek().is('-') || peek().is('.')) {
        take();
    }
    skip_spaces();
    if (peek().type == Token::Type::command && is_listed(peek().text, tex_lengths)) {
        take();
    } else if (pending_.size() > 1 &&
               is_listed(peek().text + pending_[pending_.size() - 2].text, "pt mm cm in em ex bp pc px mu")) {
        pending_.resize(pending_.size() - 2);
    }
}

Token TexInput::next() {
    Token token = take();
    while (token.type == Token::Type::command && carry_out(token)) {
        token = take();
    }
    return token;
}

Tokens TexInput::expanded(const Tokens& tokens) {
    const Within within(*this, tokens);
    Tokens result;
    for (Token token = next(); !token.is_end(); token = next()) {
        result.push_back(std::move(token));
    }
    return result;
}

std::string TexInput::plain(const Tokens& tokens) {
    std::string text;
    for (const Token& token : expanded(tokens)) {
        text += nesting_of(token) == 0 ? token.text : "";
    }
    return std::string(trimmed(text));
}

const Macro* TexInput::macro_named(const std::string& name) const {
    for (const auto* table : {&macros_, &built_in_macros()}) {
        if (const auto found = table->find(name); found != table->end()) {
            return &found->second;
        }
    }
    return nullptr;
}

Tokens TexInput::substituted(const Macro& macro, Place place) {
    std::vector<Tokens> arguments;
    if (macro.default_first) {
        arguments.push_back(optional_argument().value_or(*macro.default_first));
    }
    while (arguments.size() < macro.parameters) {
        arguments.push_back(argument());
    }
    spent_ += macro.body.size();
    Tokens result;
    for (std::size_t index = 0; index < macro.body.size() && result.size() <= most_tokens; ++index) {
        const bool is_parameter = macro.body[index].is('#') && index + 1 < macro.body.size();
        const Token& token = macro.body[is_parameter ? ++index : index];
        const auto number = static_cast<std::size_t>(token.text[0] - '1');
        if (is_parameter && number < arguments.size()) {
            result.insert(result.end(), arguments[number].begin(), arguments[number].end());
        } else {
            result.emplace_back(token).place = place;
        }
    }
    return result;
}

bool TexInput::expand_environment(const std::string& name, Place place) {
    const Macro* opening = macro_named("begin:" + name);
    if (opening == nullptr) {
        return false;
    }
    Tokens tokens = substituted(*opening, place);
    const Tokens body = rest_of_environment(name, place);
    tokens.insert(tokens.end(), body.begin(), body.end());
    if (const Macro* closing = macro_named("end:" + name); closing != nullptr) {
        const Tokens ending = substituted(*closing, place);
        tokens.insert(tokens.end(), ending.begin(), ending.end());
    }
    put_back(tokens_of("}"));
    put_back(tokens);
    put_back(tokens_of("{"));
    return true;
}

bool TexInput::carry_out(const Token& command) {
    const std::string& name = command.text;
    if (const Macro* macro = macro_named(name); macro != nullptr) {
        put_back(substituted(*macro, command.place));
    } else if (is_listed(name,
                         "newcommand renewcommand providecommand DeclareRobustCommand DeclareMathOperator")) {
        define(command);
    } else if (is_listed(name, "def gdef edef xdef")) {
        define_plainly();
    } else if (is_listed(name, "newenvironment renewenvironment")) {
        define_environment();
    } else if (name == "let") {
        define_as_other();
    } else if (name == "newif") {
        const std::string flag = take().text;
        const std::string stem = flag.substr(std::min<std::size_t>(2, flag.size()));
        macros_[flag] = {.body = tokens_of("\\iffalse")};
        macros_[stem + "true"] = {.body = tokens_of("\\let\\" + flag + "\\iftrue")};
        macros_[stem + "false"] = {.body = tokens_of("\\let\\" + flag + "\\iffalse")};
    } else if (name == "else" || (is_condition(command) && !is_true(command))) {
        skip_branch();
    } else if (is_listed(name, "input include")) {
        include(command);
    } else if (name == "constant") {
        put_back_constant(command.place);
    } else if (is_listed(name, "numprint num np")) {
        put_back_number(command.place);
    } else {
        return name == "fi" || is_condition(command);
    }
    return true;
}

Macro TexInput::read_macro() {
    Macro macro;
    if (const std::optional<Tokens> count = optional_argument();
        count && count->size() == 1 && is_digit_token(count->front())) {
        macro.parameters = static_cast<std::size_t>(count->front().text[0] - '0');
        macro.default_first = optional_argument();
    }
    macro.body = argument();
    return macro;
}

void TexInput::add_definition(const std::string& latex) {
    definitions_ += latex + "\n";
    if (definitions_.size() > kibibytes(256).count) {
        refuse_as_too_large("has too many definitions", source_.origin().file);
    }
}

void TexInput::keep(const std::string& name, Macro macro) {
    add_definition("\\providecommand{\\" + name + "}{}\\renewcommand{\\" + name + "}[" +
                   std::to_string(macro.parameters) + "]" +
                   (macro.default_first ? "[" + latex_of(*macro.default_first) + "]" : "") + "{" +
                   latex_of(macro.body) + "}");
    macros_[name] = std::move(macro);
}

void TexInput::define(const Token& command) {
    take_if('*');
    const Tokens named = argument();
    Macro macro = read_macro();
    if (command.is("DeclareMathOperator")) {
        macro.body = tokens_of("\\operatorname{" + latex_of(macro.body) + "}");
    }
    if (!named.empty() && (!command.is("providecommand") || macro_named(named[0].text) == nullptr)) {
        keep(named[0].text, std::move(macro));
    }
}

void TexInput::define_plainly() {
    const Token named = take();
    Macro macro;
    std::size_t length = 0;
    for (; !peek().is_end() && !peek().is('{'); ++length) {
        macro.parameters += take().is('#') && macro.parameters < 9 ? 1U : 0U;
    }
    if (length > 2 * macro.parameters) {
        source_.lose("the parameters of \\" + named.text + " have delimiters, which are not followed",
                     "Define it with \\newcommand.", named.place);
    }
    macro.body = argument();
    keep(named.text, std::move(macro));
}

void TexInput::define_as_other() {
    const Token named = take();
    take_if('=');
    const Tokens other = argument();
    const Macro* macro = other.empty() ? nullptr : macro_named(other[0].text);
    macros_[named.text] = macro != nullptr ? *macro : Macro{.body = other};
    spent_ += macros_[named.text].body.size();
    put_back({});
}

void TexInput::define_environment() {
    take_if('*');
    const std::string name = latex_of(argument());
    macros_["begin:" + name] = read_macro();
    macros_["end:" + name] = {.body = argument()};
}

bool TexInput::is_true(const Token& condition) {
    if (condition.is("ifdefined")) {
        return macro_named(take().text) != nullptr;
    }
    if (condition.is("ifx")) {
        const auto meaning = [&] {
            const Macro* macro = macro_named(take().text);
            spent_ += macro != nullptr ? macro->body.size() : 0;
            put_back({});
            return macro != nullptr ? "macro " + latex_of(macro->body) : "";
        };
        const std::string first = meaning();
        return first == meaning();
    }
    // What a setter hides behind a condition may be for the jury alone.
    if (!condition.is("iftrue") && !condition.is("iffalse")) {
        source_.lose("the condition \\" + condition.text + " is not known, and is taken to be false",
                     "Keep only the text that teams should see.", condition.place);
    }
    return condition.is("iftrue");
}

void TexInput::skip_branch() {
    for (int depth = 1; depth > 0 && !peek().is_end();) {
        const Token token = take();
        depth += is_condition(token) ? 1 : 0;
        depth -= token.is("fi") || (depth == 1 && token.is("else")) ? 1 : 0;
    }
}

void TexInput::include(const Token& command) {
    std::string name = peek().is('{') ? plain_argument() : "";
    for (const bool is_bare = name.empty(); is_bare && peek().type == Token::Type::character;) {
        name += take().text;
    }
    if (const fs::path file = source_.find(name, ".tex"); !file.empty()) {
        const std::string text = source_.text_of(file);
        spent_ += text.size() / 8;
        put_back(tokens_of(text, source_.remember(file)));
    } else {
        source_.lose(
            "the included file is not among the statement's files: " + fs::path(name).filename().native(),
            "Put it beside the statement.", command.place);
    }
}

void TexInput::put_back_constant(Place place) {
    const std::string name = latex_of(argument());
    const auto& constants = source_.origin().constants;
    const auto found = constants.find("{{" + name + "}}");
    if (found == constants.end()) {
        source_.lose("there is no constant called " + name, "Add it to problem.yaml.", place);
    }
    put_back(tokens_of(found != constants.end() ? found->second : name));
}

// With thin spaces between its thousands.
void TexInput::put_back_number(Place place) {
    optional_argument();
    std::string number = latex_of(expanded(argument()));
    const std::size_t whole = std::min(number.find_first_not_of("-0123456789"), number.size());
    if (const std::size_t power = number.find_first_of("eE");
        power != std::string::npos && !contains(number, "\\")) {
        number = "\\ensuremath{" + (power > 0 ? number.substr(0, power) + "\\cdot " : "") + "10^{" +
                 number.substr(power + 1) + "}}";
    } else if (constexpr std::size_t longest = 40; whole > 4 && whole < longest) {
        for (std::size_t end = whole; end > 3 && number[end - 4] != '-'; end -= 3) {
            number.insert(end - 3, "\\,");
        }
    }
    Tokens tokens = tokens_of(number);
    for (Token& token : tokens) {
        token.place = place;
    }
    put_back(tokens);
}

}  // namespace judge::statement
