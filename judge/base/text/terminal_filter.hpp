#pragma once

#include <string>
#include <string_view>

namespace judge {

// Makes a program's output safe for a terminal as it comes. Colours, carriage returns and backspaces pass.
// Other control sequences could retitle the window, set the clipboard or type into the shell, and are
// escaped.
class TerminalFilter {
public:
    // Holds back a character or a colour of which only the start has come.
    std::string pass(std::string_view piece);
    // What was held back, and the usual colours again.
    std::string finish();

private:
    std::string held_;
    bool has_coloured_ = false;
};

}  // namespace judge
