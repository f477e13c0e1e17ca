#pragma once

#include "judge/base/files/files.hpp"
#include "judge/base/text/encoding.hpp"

namespace judge {

// A file's plain text. Throws InputError for UTF-16 or UTF-32 that has no byte-order mark.
inline std::string read_text_file(const fs::path& file, Bytes most = mebibytes(64)) {
    const std::string bytes = read_file(file, most);
    require_mark_on_wide_text(bytes, file);
    return plain_text(bytes);
}

}  // namespace judge
