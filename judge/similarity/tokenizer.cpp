#include "judge/similarity/tokenizer.hpp"

#include <algorithm>

#include "judge/base/text/text.hpp"

namespace judge::similarity {
namespace {

Syntax usual_syntax() {
    return {.line_comments = "// #",
            .block_comments = {"/*", "*/"},
            .strings = "\" '",
            .name_letters = "$",
            .keywords = "else switch case break continue return do then end in and or not true false",
            .conditions = "if elif elsif elseif unless",
            .loops = "for foreach while until",
            .types = "var let val my local int long double char bool void",
            .definitions = "def fn fun func function sub",
            .ignored_statements = "import use",
            .entry_points = "main",
            .block_starts = "{",
            .block_ends = "}",
            .lines_end_statements = true};
}

std::vector<std::uint64_t> hashes_of(const std::string& words, bool ignore_case) {
    std::vector<std::uint64_t> hashes;
    for (const std::string& word : split(ignore_case ? lower_case(words) : words, " \n")) {
        hashes.push_back(hash_of(word));
    }
    return hashes;
}

bool is_decimal_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

class Tokenizer {
public:
    Tokenizer(std::string_view text, const Lexicon& lexicon, std::vector<Token>& tokens)
        : text_(text), lexicon_(lexicon), tokens_(tokens) {}

    void run() {
        while (place_ < text_.size()) {
            if (!skip_space() && !read_enclosure() && !read_character()) {
                read_token();
            }
        }
    }

private:
    char at(std::size_t place) const { return place < text_.size() ? text_[place] : '\0'; }
    bool is_letter(char letter) const { return lexicon_.is_letter[static_cast<unsigned char>(letter)]; }
    bool has(std::size_t place, std::string_view mark) const { return text_.substr(place).starts_with(mark); }

    bool skip_space() {
        const char letter = text_[place_];
        if (letter == '\n') {
            starts_line_ = is_indenting_ = true;
            indent_ = 0;
        } else if (letter == '\\' && at(place_ + 1) == '\n') {
            ++place_;
        } else if (static_cast<unsigned char>(letter) <= ' ') {
            if (is_indenting_) {
                indent_ = letter == '\t' ? (indent_ / 8 + 1) * 8 : indent_ + 1;
            }
        } else {
            is_indenting_ = false;
            return false;
        }
        ++place_;
        return true;
    }

    std::size_t end_of(const Lexicon::Enclosure& enclosure) const {
        const bool nests = enclosure.is_comment && lexicon_.syntax.nested_comments && enclosure.close != "\n";
        // A stray quote then spoils one line, and not the rest of the file.
        const bool ends_with_line =
            enclosure.close == "\n" || (enclosure.has_escapes && enclosure.open.size() == 1);
        std::size_t depth = 1;
        for (std::size_t place = place_ + enclosure.open.size(); place < text_.size(); ++place) {
            const char letter = text_[place];
            if (letter == '\n' && ends_with_line) {
                return place;
            }
            if (letter == '\\' && enclosure.has_escapes) {
                ++place;
            } else if (letter == enclosure.close.front() && has(place, enclosure.close)) {
                if (--depth == 0) {
                    return place + enclosure.close.size();
                }
            } else if (nests && has(place, enclosure.open)) {
                ++depth;
                place += enclosure.open.size() - 1;
            }
        }
        return text_.size();
    }

    bool read_enclosure() {
        if (!lexicon_.opens_enclosure[static_cast<unsigned char>(text_[place_])]) {
            return false;
        }
        const auto found =
            std::ranges::find_if(lexicon_.enclosures, [&](const auto& it) { return has(place_, it.open); });
        if (found == lexicon_.enclosures.end()) {
            return false;
        }
        const std::size_t end = end_of(*found);
        if (found->is_comment) {
            place_ = end;
        } else {
            add_text(end, found->open.size(), found->close.size());
        }
        return true;
    }

    // An apostrophe that does not close so soon is a lifetime or a type variable.
    bool read_character() {
        if (text_[place_] != '\'') {
            return false;
        }
        const bool is_long = at(place_ + 1) == '\\' || static_cast<unsigned char>(at(place_ + 1)) >= 0x80;
        const std::size_t close = text_.substr(place_, is_long ? 12 : 3).find('\'', is_long ? 3 : 2);
        if (close == std::string_view::npos) {
            return false;
        }
        add_text(place_ + close + 1, 1, 1);
        return true;
    }

    void add_text(std::size_t end, std::size_t opening, std::size_t closing) {
        const std::size_t length = end - place_;
        const std::string_view content =
            text_.substr(place_ + opening, length - std::min(length, opening + closing));
        add({.hash = hash_of(content), .kind = TokenKind::text}, end);
    }

    std::size_t end_of_word(std::size_t place) const {
        while (is_letter(at(place))) {
            ++place;
        }
        return place;
    }

    std::size_t end_of_number() const {
        std::size_t end = end_of_word(place_);
        while ((at(end) == '.' || at(end) == '\'') && is_decimal_digit(at(end + 1))) {
            end = end_of_word(end + 1);
        }
        return end;
    }

    std::uint64_t hash_up_to(std::size_t end) const {
        const std::string_view word = text_.substr(place_, end - place_);
        return lexicon_.syntax.ignore_case ? hash_of(lower_case(word)) : hash_of(word);
    }

    bool read_directive() {
        if (text_[place_] != '#' || !starts_line_) {
            return false;
        }
        const std::size_t end = end_of_word(place_ + 1);
        const auto word = lexicon_.words.find(hash_up_to(end));
        if (word == lexicon_.words.end()) {
            return false;
        }
        add({.hash = word->first, .kind = word->second.kind, .is_directive = true}, end);
        return true;
    }

    std::size_t symbol_length() const {
        const char first = text_[place_];
        const char second = at(place_ + 1);
        if (second == first && contains("<>=+-&|:*/.", {&first, 1})) {
            return at(place_ + 2) == '=' ? 3 : 2;
        }
        if (second == '=' && contains("<>!+-*/%&|^:", {&first, 1})) {
            return first == '!' && at(place_ + 2) == '=' ? 3 : 2;
        }
        return second == '>' && (first == '-' || first == '=') ? 2 : 1;
    }

    static TokenKind kind_of_symbol(std::string_view symbol) {
        switch (symbol.back()) {
            case '(':
            case '[':
            case '{':
                return TokenKind::open_bracket;
            case ')':
            case ']':
            case '}':
                return TokenKind::close_bracket;
            case ';':
                return TokenKind::statement_end;
            case '=':
                return symbol == "==" || symbol == "===" || symbol == "<=" || symbol == ">=" ||
                               symbol.front() == '!' || symbol.front() == '.'
                           ? TokenKind::symbol
                           : TokenKind::assignment;
            default:
                return TokenKind::symbol;
        }
    }

    void read_token() {
        if (is_decimal_digit(text_[place_])) {
            const std::size_t end = end_of_number();
            add({.hash = hash_up_to(end), .kind = TokenKind::number}, end);
            return;
        }
        if (read_directive()) {
            return;
        }
        const bool is_word = is_letter(text_[place_]);
        const std::size_t end = is_word ? end_of_word(place_) : place_ + symbol_length();
        Token token{.hash = hash_up_to(end),
                    .kind = is_word ? TokenKind::name : kind_of_symbol(text_.substr(place_, end - place_))};
        const bool is_member = is_word && !starts_line_ && !tokens_.empty() && tokens_.back().is(".");
        if (const auto word = lexicon_.words.find(token.hash); word != lexicon_.words.end() && !is_member) {
            token.kind = word->second.kind;
            token.heads_block = word->second.heads_block;
        }
        add(token, end);
    }

    void add(Token token, std::size_t end) {
        token.begin = static_cast<std::uint32_t>(place_);
        token.end = static_cast<std::uint32_t>(end);
        token.indent = static_cast<std::uint16_t>(std::min<std::size_t>(indent_, UINT16_MAX));
        place_ = end;
        if (token.kind != TokenKind::ignored) {
            token.starts_line = starts_line_;
            starts_line_ = false;
            tokens_.push_back(token);
        }
    }

    std::string_view text_;
    const Lexicon& lexicon_;
    std::vector<Token>& tokens_;
    std::size_t place_ = 0;
    std::size_t indent_ = 0;
    bool starts_line_ = true;
    bool is_indenting_ = true;
};

}  // namespace

Lexicon::Lexicon(const Syntax& given)
    : syntax(given == Syntax() ? usual_syntax() : given),
      entry_points(hashes_of(syntax.entry_points, syntax.ignore_case)),
      called_implicitly(hashes_of(syntax.called_implicitly, syntax.ignore_case)) {
    using enum TokenKind;
    for (const auto& [list, kind] : {std::pair{&syntax.keywords, keyword},
                                     {&syntax.conditions, condition},
                                     {&syntax.loops, loop},
                                     {&syntax.types, type},
                                     {&syntax.definitions, definition},
                                     {&syntax.ignored_words, ignored},
                                     {&syntax.ignored_statements, ignored_statement},
                                     {&syntax.block_starts, block_start},
                                     {&syntax.block_ends, block_end},
                                     {&syntax.statement_ends, statement_end}}) {
        for (const std::uint64_t word : hashes_of(*list, syntax.ignore_case)) {
            words[word].kind = kind;
        }
    }
    for (const std::uint64_t word : hashes_of(syntax.block_headings, syntax.ignore_case)) {
        words[word].heads_block = true;
    }
    for (const std::string& mark : split(syntax.line_comments, " \n")) {
        enclosures.push_back({.open = mark, .close = "\n", .is_comment = true});
    }
    for (const std::string& quote : split(syntax.strings, " \n")) {
        enclosures.push_back({.open = quote, .close = quote, .has_escapes = true});
    }
    for (const std::vector<std::string>* marks : {&syntax.block_comments, &syntax.raw_strings}) {
        for (std::size_t index = 0; index + 1 < marks->size(); index += 2) {
            enclosures.push_back({.open = (*marks)[index],
                                  .close = (*marks)[index + 1],
                                  .is_comment = marks == &syntax.block_comments});
        }
    }
    std::ranges::stable_sort(enclosures, std::greater(), [](const Enclosure& it) { return it.open.size(); });
    for (const Enclosure& enclosure : enclosures) {
        opens_enclosure[static_cast<unsigned char>(enclosure.open.front())] = true;
    }
    std::fill(is_letter.begin() + 0x80, is_letter.end(), true);
    for (const char letter :
         syntax.name_letters + "_0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ") {
        is_letter[static_cast<unsigned char>(letter)] = letter > ' ';
    }
}

void tokenize(std::string_view text, const Lexicon& lexicon, std::vector<Token>& tokens) {
    Tokenizer(text, lexicon, tokens).run();
}

}  // namespace judge::similarity
