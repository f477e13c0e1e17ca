#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "judge/classroom/student.hpp"

// People's names, in any script. All text is UTF-8.
namespace judge::classroom {

// With accents joined to their letters, which macOS keeps apart.
std::string composed(std::string_view text);
// The runs of letters and digits, without case: "King, Ada" gives "king" and "ada".
std::vector<std::string> folded_words(std::string_view name);
// As a register has them: É beside E, and 9 before 10.
void sort_by_name(std::vector<Student>& students);

}  // namespace judge::classroom
