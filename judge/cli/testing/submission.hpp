#pragma once

#include "judge/toolchain/source/local_headers.hpp"

namespace judge::cli {

// A source that the user named, with the headers that it includes. An empty `language` is told from the name.
Program read_submission(const fs::path& path, std::string_view language,
                        const std::vector<std::string>& defines, Bytes size_limit,
                        toolchain::HeaderReach reach = toolchain::HeaderReach::anywhere);

// The one that was saved last, apart from `checker`. Throws InputError if there is none.
// A generator or a checker is taken only if there is nothing else.
fs::path newest_source(const fs::path& folder, const fs::path& checker);

}  // namespace judge::cli
