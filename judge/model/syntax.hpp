#pragma once

#include <string>
#include <vector>

namespace judge {

// What copy detection must know of a language: the `syntax` of its row, which docs/languages.md explains.
// A string holds words with spaces between them, since every command reads the table and few need these.
struct Syntax {
    std::string line_comments{};
    std::vector<std::string> block_comments{};  // each opening mark, and then its closing one
    bool nested_comments = false;
    std::string strings{};
    std::vector<std::string> raw_strings{};  // in twos, like block_comments
    std::string name_letters{};
    bool ignore_case = false;

    std::string keywords{};
    std::string conditions{};
    std::string loops{};
    std::string types{};
    std::string definitions{};
    std::string ignored_words{};
    std::string ignored_statements{};
    std::string entry_points{};
    std::string called_implicitly{};

    std::string block_starts{};  // without any, indentation makes the blocks
    std::string block_ends{};
    std::string block_headings{};
    std::string statement_ends{};
    bool lines_end_statements = false;
    bool types_before_names = false;
    bool equations = false;

    bool operator==(const Syntax&) const = default;
};

}  // namespace judge
