#pragma once

#include "judge/authoring/explain/crash/source_place.hpp"

namespace judge::authoring {

// Reads what Python, Java or Rust wrote to stderr as a program died: any bytes at all.
std::optional<Fault> read_traceback(std::string_view errors, const Program& program);

}  // namespace judge::authoring
