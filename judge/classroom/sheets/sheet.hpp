#pragma once

#include <map>
#include <string>
#include <vector>

#include "judge/base/files/files.hpp"

namespace judge::classroom {

constexpr Bytes largest_sheet = mebibytes(16);

// A table of text that can be written again with some cells changed, and every other byte as it was.
class Sheet {
public:
    using Row = std::vector<std::string>;

    // A byte-order mark names the encoding. Without one it is UTF-8 or, if it cannot be, `encoding`, which is
    // Windows-1252 if empty. Throws InputError, with no file named, for what is not such a table.
    Sheet(std::string bytes, const std::string& encoding);

    // In UTF-8, without spaces around them, and all as wide as the widest.
    const std::vector<Row>& rows() const { return rows_; }
    char separator() const { return separator_; }
    // `cells` goes by row, and holds plain ASCII with no quote in it.
    std::string with_cells(std::size_t column, const std::map<std::size_t, std::string>& cells) const;

private:
    struct Place {
        std::size_t start = 0;  // in code units
        std::size_t length = 0;
        bool is_quoted = false;
    };

    std::string ascii_outline() const;
    std::string encoded(std::string_view ascii) const;

    std::string bytes_;
    std::size_t unit_size_ = 1;
    std::size_t low_byte_ = 0;  // within a code unit
    char separator_ = ',';
    std::vector<Row> rows_;
    std::vector<std::vector<Place>> places_;
};

}  // namespace judge::classroom
