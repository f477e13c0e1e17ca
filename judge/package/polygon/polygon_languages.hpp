#pragma once

#include <string>

#include "judge/model/problem.hpp"

namespace judge::package {

// Polygon's types look like "cpp.g++17" and "python.pypy3-64". Empty where the file's name says enough.
std::string language_of_polygon_type(const std::string& type);
// The language that problem.xml gives one of the package's programs. Empty if none, and in other formats.
std::string declared_language(const Problem& problem, const fs::path& source);

}  // namespace judge::package
