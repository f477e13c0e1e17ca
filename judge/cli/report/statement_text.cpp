#include "judge/cli/report/statement_text.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>

#include "judge/statement/read/markdown.hpp"
#include "judge/statement/terminal_text.hpp"

namespace judge::cli {

std::string statement_text(const Console& console, const statement::Document& document) {
    constexpr std::size_t longest_readable_line = 100;
    statement::TextStyle style{.colour = console.has_colour()};
    if (winsize size{}; ::ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0) {
        style.width = std::min<std::size_t>(size.ws_col > 0 ? size.ws_col : 80, longest_readable_line);
    }
    return statement::terminal_text(document, style);
}

std::string statement_text(const Console& console, std::string_view markdown) {
    return statement_text(console, statement::read_markdown_text(markdown));
}

}  // namespace judge::cli
