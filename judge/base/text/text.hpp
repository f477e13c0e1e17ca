#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "judge/base/units.hpp"

namespace judge {

// Valid UTF-8 that cannot steer a terminal: stray bytes and control characters but LF and tab are escaped.
std::string printable(std::string_view text);
// The same, kept on one line.
std::string printable_line(std::string_view text);

// For the text of a page and for its quoted attributes.
std::string html_escaped(std::string_view text);

// At most `most` of the start, ending with "…" where more follows.
std::string excerpt(std::string_view text, Bytes most);

// Leaves out empty pieces.
std::vector<std::string> split(std::string_view text, std::string_view separators);
// Keeps empty lines.
std::vector<std::string_view> lines_of(std::string_view text);
std::string_view trimmed(std::string_view text);
std::string lower_case(std::string_view text);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);
std::string replace_each(std::string text, const std::map<std::string, std::string>& replacements);
bool contains(std::string_view text, std::string_view part);

// "Did you mean …?" where one of the choices is near, followed by a list of them all.
std::string suggest(std::string_view given, std::span<const std::string> choices);

// The first of "a", "a-2", "a-3" and so on that is not taken.
std::string first_free_name(const std::string& stem, std::string_view separator,
                            const std::function<bool(const std::string&)>& is_taken);

// "1 test", "2 tests"
std::string counted(std::size_t count, std::string_view noun);
std::string to_text(Bytes size);
std::string to_text(Seconds time);
// "SIGSEGV"
std::string signal_name(int signal);

}  // namespace judge
