#pragma once

#include <string>
#include <string_view>

#include "judge/model/program.hpp"

// Parts of pages. Each takes plain text unless it says otherwise, and returns HTML.
namespace judge::classroom {

// A page that needs no other file, and in which no script can run. `style` is CSS, and `body` HTML.
std::string whole_page(std::string_view title, std::string_view style, std::string_view body);
// Text under a caption, as one of a row of them in <div class="texts">.
std::string captioned_text(std::string_view caption, std::string_view text);
// Each of its files, with the lines numbered.
std::string source_listing(const Program& program);
// With a capital letter and a full stop.
std::string as_sentence(std::string_view clause);
// "75 out of 100"
std::string mark_out_of(double mark, double max_score);

}  // namespace judge::classroom
