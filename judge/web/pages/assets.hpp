#pragma once

#include "judge/web/request_context.hpp"

namespace judge::web {

// Holds pages/, with the templates, and static/.
fs::path assets_directory();

// Our stylesheet and scripts, and the system's KaTeX and CodeMirror.
Response static_file(const RequestFields& call);
// The Debian packages of those that are not installed. The pages work without them.
std::vector<std::string> missing_libraries();

}  // namespace judge::web
