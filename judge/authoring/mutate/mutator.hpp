#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace judge::authoring {

enum class ChangeKind { comparison, constant, operation, narrower_type, dropped_statement };

// In the order of the enumeration.
constexpr std::array<std::string_view, 5> change_kind_names{"comparison", "constant", "operator",
                                                            "narrower-type", "dropped-statement"};

inline std::string_view name_of_kind(ChangeKind kind) {
    return change_kind_names.at(static_cast<std::size_t>(kind));
}

// One small change to a source.
struct Change {
    ChangeKind kind;
    std::size_t offset;
    int line;
    int column;
    std::string before;
    std::string after;

    std::string applied_to(std::string source) const { return source.replace(offset, before.size(), after); }
};

// Leaves comments, strings and preprocessor lines alone. Some of the changes will not compile.
std::vector<Change> possible_changes(std::string_view source);

}  // namespace judge::authoring
