#include "judge/similarity/statements.hpp"

#include <algorithm>

namespace judge::similarity {
namespace {

class StatementSplitter {
public:
    StatementSplitter(Outline& outline, const Syntax& syntax)
        : outline_(outline), syntax_(syntax), place_(static_cast<std::uint32_t>(outline.owners.size())) {}

    void run() {
        while (place_ < outline_.tokens.size()) {
            if (syntax_.block_starts.empty()) {
                take_by_indentation(outline_.tokens[place_]);
            } else {
                take_by_marks(outline_.tokens[place_]);
            }
        }
        while (!open_.empty()) {
            close();
        }
    }

private:
    struct OpenStatement {
        std::uint32_t index = 0;
        std::uint32_t brackets = 0;
        bool is_in_block = false;
        bool awaits_block = false;  // which the end of its heading starts
    };

    const Token& first_token() const {
        return outline_.tokens[outline_.statements[open_.back().index].first];
    }
    bool is_within_statement() const { return !open_.empty() && !open_.back().is_in_block; }

    void close() {
        Statement& statement = outline_.statements[open_.back().index];
        statement.end = place_;
        statement.heading_end = std::min(statement.heading_end, place_);
        open_.pop_back();
    }

    void start_block() {
        Statement& statement = outline_.statements[open_.back().index];
        statement.heading_end = std::min(statement.heading_end, place_);
        open_.back().is_in_block = true;
        open_.back().awaits_block = false;
    }

    void open_unless_within() {
        if (!is_within_statement()) {
            outline_.statements.push_back({.first = place_,
                                           .heading_end = UINT32_MAX,
                                           .parent = open_.empty() ? no_statement : open_.back().index});
            open_.push_back({.index = static_cast<std::uint32_t>(outline_.statements.size() - 1)});
        }
    }

    void take(const Token& token) {
        open_unless_within();
        OpenStatement& statement = open_.back();
        statement.brackets += token.kind == TokenKind::open_bracket ? 1 : 0;
        statement.brackets -= token.kind == TokenKind::close_bracket && statement.brackets > 0 ? 1 : 0;
        outline_.owners.push_back(statement.index);
        ++place_;
    }

    void take_by_indentation(const Token& token) {
        if (token.starts_line && !open_.empty() && open_.back().brackets == 0) {
            while (!open_.empty() && first_token().indent >= token.indent) {
                close();
            }
            if (!open_.empty()) {
                start_block();
            }
        }
        take(token);
        if (token.kind == TokenKind::statement_end && open_.back().brackets == 0) {
            close();
        }
    }

    static bool joins_lines(const Token& token) {
        return token.kind == TokenKind::assignment ||
               (token.kind == TokenKind::symbol && !token.is("++") && !token.is("--") && !token.is("|") &&
                !token.is(":") && !token.is("!") && !token.is("?") && !token.is(">"));
    }

    bool ends_before(const Token& token) const {
        if (first_token().is_directive) {
            return token.starts_line;
        }
        const Token& last = outline_.tokens[place_ - 1];
        if (open_.back().brackets > 0 || token.kind == TokenKind::statement_end) {
            return false;
        }
        if (last.kind == TokenKind::block_end) {
            return !token.is(".") && !token.is(",");
        }
        // `import java.util.*` ends with no operator.
        if (token.starts_line && syntax_.lines_end_statements && last.is("*") &&
            first_token().kind == TokenKind::ignored_statement) {
            return true;
        }
        return token.is_directive || (token.starts_line && syntax_.lines_end_statements &&
                                      !joins_lines(last) && !token.is(".") && !token.is("{"));
    }

    void end_heading() {
        if (open_.back().awaits_block) {
            start_block();
        } else {
            close();
        }
    }

    // As in Pascal, where a routine's variables stand between its name and its block.
    bool is_in_long_heading() const {
        return !syntax_.lines_end_statements && first_token().kind == TokenKind::definition &&
               outline_.statements[open_.back().index].heading_end == UINT32_MAX &&
               syntax_.block_starts.find('{') == std::string::npos;
    }

    void take_by_marks(const Token& token) {
        if (is_within_statement() && ends_before(token)) {
            end_heading();
        }
        const bool was_within = is_within_statement();
        if (was_within && first_token().is_directive) {
            take(token);
        } else if (token.kind == TokenKind::block_end) {
            if (was_within && !open_.back().awaits_block) {
                close();
            }
            if (!open_.empty()) {
                open_.back().is_in_block = open_.back().awaits_block = false;
            }
            take(token);
        } else if (token.kind == TokenKind::block_start) {
            open_unless_within();
            outline_.owners.push_back(open_.back().index);
            start_block();
            ++place_;
        } else {
            take(token);
            after_plain_token(token, was_within);
        }
    }

    void after_plain_token(const Token& token, bool was_within) {
        if (token.heads_block && (!was_within || outline_.tokens[place_ - 2].kind == TokenKind::assignment)) {
            open_.back().awaits_block = true;
        } else if (token.kind == TokenKind::statement_end && open_.back().brackets == 0 &&
                   !is_in_long_heading()) {
            end_heading();
        }
    }

    Outline& outline_;
    const Syntax& syntax_;
    std::uint32_t place_;
    std::vector<OpenStatement> open_;  // the innermost last
};

}  // namespace

void Outline::add_file(std::string_view text, const Lexicon& lexicon) {
    tokenize(text, lexicon, tokens);
    StatementSplitter(*this, lexicon.syntax).run();
    file_ends.push_back(static_cast<std::uint32_t>(tokens.size()));
}

}  // namespace judge::similarity
