#pragma once

#include <optional>

#include "judge/statement/read/tex_tokens.hpp"

namespace judge::statement {

struct Macro {
    std::size_t parameters = 0;
    std::optional<Tokens> default_first{};  // with it, the first argument is optional
    Tokens body{};
};

// The tokens that are still to be read. It carries out definitions, macros, conditions and \input, and throws
// InputError once they have given more than any honest statement does.
class TexInput {
public:
    explicit TexInput(Source& source) : source_(source) {}

    // Reads `tokens` and nothing beyond them, while it lasts.
    class Within {
    public:
        Within(TexInput& input, const Tokens& tokens);
        Within(const Within&) = delete;
        Within& operator=(const Within&) = delete;
        ~Within();

    private:
        TexInput& input_;
        Tokens outer_;
    };

    // The next token that is not carried out here.
    Token next();

    // The rest take tokens as they are written.
    const Token& peek() const;
    Token take();
    Tokens rest();
    bool take_if(char character);
    void put_back(const Tokens& tokens);
    Tokens argument();
    std::optional<Tokens> optional_argument(char opening = '[', char closing = ']');
    // After an opening brace.
    Tokens rest_of_group(Place opened);
    // After \begin{name}.
    Tokens rest_of_environment(const std::string& name, Place opened);
    // After $, \( or \[.
    Tokens rest_of_formula(const Token& opening);
    // As in "\vskip -2.5 mm".
    void skip_dimension();

    Tokens expanded(const Tokens& tokens);
    // For a name or an option: expanded, without braces and escapes.
    std::string plain(const Tokens& tokens);
    std::string plain_argument() { return plain(argument()); }

    // After \begin{name}. False unless a definition gives that environment.
    bool expand_environment(const std::string& name, Place place);
    // All that the statement has defined so far, for TeX itself.
    const std::string& definitions() const { return definitions_; }
    void add_definition(const std::string& latex);

private:
    void skip_spaces();
    const Macro* macro_named(const std::string& name) const;
    Tokens substituted(const Macro& macro, Place place);
    bool carry_out(const Token& command);
    void define(const Token& command);
    void define_plainly();
    void define_as_other();
    void define_environment();
    Macro read_macro();
    void keep(const std::string& name, Macro macro);
    bool is_true(const Token& condition);
    void skip_branch();
    void include(const Token& command);
    void put_back_constant(Place place);
    void put_back_number(Place place);

    Source& source_;
    Tokens pending_;  // the next is last
    std::map<std::string, Macro> macros_;
    std::string definitions_;
    std::size_t spent_ = 0;
    std::size_t depth_ = 0;
};

}  // namespace judge::statement
