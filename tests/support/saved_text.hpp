#pragma once

#include <map>
#include <string>
#include <string_view>

namespace judge::test {

// ASCII text with LF line ends as editors and shells save it, by the name of each way.
std::map<std::string, std::string> ways_to_save(std::string_view text);
// The same in UTF-16 and UTF-32 with no byte-order mark, which the judge refuses.
std::map<std::string, std::string> unmarked_ways_to_save(std::string_view text);

}  // namespace judge::test
