#pragma once

#include <span>

#include "judge/similarity/tokenizer.hpp"

namespace judge::similarity {

constexpr std::uint32_t no_statement = UINT32_MAX;

// Its tokens are those from `first` up to `end`, with those of the statements in its blocks.
struct Statement {
    std::uint32_t first = 0;
    std::uint32_t heading_end = 0;  // where its first block starts, or else its end
    std::uint32_t end = 0;
    std::uint32_t parent = no_statement;

    bool has_block() const { return heading_end < end; }
};

// The files of a submission as a tree of statements. Code that would not compile still gives some tree.
struct Outline {
    void add_file(std::string_view text, const Lexicon& lexicon);

    std::span<const Token> heading(const Statement& statement) const {
        return std::span(tokens).subspan(statement.first, statement.heading_end - statement.first);
    }

    std::vector<Token> tokens;
    std::vector<std::uint32_t> owners;  // for each token, the innermost statement that has it
    std::vector<Statement> statements;  // each before those in its blocks
    std::vector<std::uint32_t> file_ends;
};

}  // namespace judge::similarity
