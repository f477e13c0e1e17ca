#include "judge/cli/report/side_by_side.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <clocale>
#include <cwchar>
#include <cwctype>

#include "judge/base/environment.hpp"
#include "judge/base/text/encoding.hpp"
#include "judge/base/text/text.hpp"

namespace judge::cli {
namespace {

// Lets this thread ask the C library about Unicode, whatever the user's locale.
class UnicodeLocale {
public:
    UnicodeLocale()
        : unicode_(::newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr)), before_(::uselocale(unicode_)) {}
    UnicodeLocale(const UnicodeLocale&) = delete;
    UnicodeLocale& operator=(const UnicodeLocale&) = delete;
    ~UnicodeLocale() {
        ::uselocale(before_);
        if (unicode_ != nullptr) {
            ::freelocale(unicode_);
        }
    }

private:
    locale_t unicode_;
    locale_t before_;
};

// What stands on the screen for a character or a run of them.
struct Glyph {
    std::string text{};
    std::size_t width = 0;
};

Glyph spelt_out(std::string text) {
    const std::size_t width = text.size();
    return {.text = std::move(text), .width = width};
}

Glyph glyph_at(std::string_view rest, bool marks_space) {
    const std::optional<CodePoint> point = first_code_point(rest);
    if (!point) {
        return spelt_out(fmt::format("\\x{:02X}", static_cast<unsigned char>(rest.front())));
    }
    const char32_t value = point->value;
    if (value == ' ') {
        return {.text = marks_space ? "·" : " ", .width = 1};
    }
    if (value == '\t' || value == '\r') {
        return spelt_out(value == '\t' ? "\\t" : "\\r");
    }
    const int width = ::wcwidth(static_cast<wchar_t>(value));
    const bool is_blank =
        std::iswspace(value) != 0 ||
        std::u32string_view(U"\u00A0\u00AD\u2007\u202F\u2800\u3164").find(value) != std::u32string_view::npos;
    // Combining marks have no width either, but can be seen on their letter.
    const bool is_unseen =
        width < 0 || (width == 0 && (value == 0 || value == 0x34F || value == 0x61C || value >= 0x1800));
    if (is_blank || is_unseen) {
        return spelt_out(fmt::format("<U+{:04X}>", static_cast<std::uint32_t>(value)));
    }
    return {.text = std::string(rest.substr(0, point->length)), .width = static_cast<std::size_t>(width)};
}

// The part of a line around its focus that fits into `room`.
Glyph fitted(const LinePiece& piece, bool differs, std::size_t room) {
    std::vector<Glyph> glyphs;
    std::size_t focus = 0;
    const std::size_t end_of_words =
        piece.cut_after ? piece.text.size() : piece.text.find_last_not_of(" \r\t") + 1;
    for (std::size_t place = 0; place < piece.text.size();) {
        const std::string_view rest = std::string_view(piece.text).substr(place);
        focus = place <= piece.focus ? glyphs.size() : focus;
        glyphs.push_back(glyph_at(rest, differs && (place >= end_of_words || place == piece.focus)));
        place += first_code_point(rest).value_or(CodePoint{.value = 0, .length = 1}).length;
    }
    const auto width_between = [&](std::size_t first, std::size_t last) {
        std::size_t width = 0;
        for (; first < std::min(last, glyphs.size()); ++first) {
            width += glyphs[first].width;
        }
        return width;
    };
    const bool fits = !piece.cut_before && !piece.cut_after && width_between(0, glyphs.size()) <= room;
    std::size_t next = 0;
    if (!fits && (piece.cut_before || width_between(0, focus + 1) > room * 2 / 3)) {
        next = focus;
        while (next > 0 && width_between(next - 1, focus) <= room / 3) {
            --next;
        }
    }
    Glyph cell = next > 0 || piece.cut_before ? Glyph{.text = "…", .width = 1} : Glyph{};
    for (; next < glyphs.size() && cell.width + glyphs[next].width + (fits ? 0 : 1) <= room; ++next) {
        cell.text += glyphs[next].text;
        cell.width += glyphs[next].width;
    }
    return next < glyphs.size() || piece.cut_after ? Glyph{.text = cell.text + "…", .width = cell.width + 1}
                                                   : cell;
}

struct DifferenceTable {
    const Console& console;
    std::size_t digits;
    std::size_t room;  // for one side
    bool is_stacked;

    Glyph cell(const std::optional<LinePiece>& piece, bool differs, Style style) const {
        Glyph glyph = piece ? fitted(*piece, differs, room) : spelt_out(differs ? "(no line)" : "");
        if (differs && glyph.text.empty()) {
            glyph = spelt_out("(empty)");
        }
        if (differs) {
            glyph.text = console.styled(piece && !piece->text.empty() ? style : Style::dim, glyph.text);
        }
        return glyph;
    }

    std::string line(const DifferenceRow& row, std::size_t left_width) const {
        const Glyph left = cell(row.expected, row.differs, Style::good);
        const Glyph right = cell(row.output, row.differs, Style::bad);
        const std::string number = console.styled(Style::dim, fmt::format("  {:>{}}", row.line, digits));
        if (is_stacked) {
            return row.differs
                       ? fmt::format("{} - {}\n  {:{}} + {}\n", number, left.text, "", digits, right.text)
                       : fmt::format("{}   {}\n", number, left.text);
        }
        return fmt::format("{} {}{} {} {}\n", number, left.text, std::string(left_width - left.width, ' '),
                           row.differs ? "≠" : "│", right.text);
    }
};

}  // namespace

std::size_t output_columns() {
    if (winsize size{}; ::ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0) {
        return size.ws_col;
    }
    const std::string text = environment_variable("COLUMNS").value_or("");
    std::size_t columns = 80;
    std::from_chars(text.data(), text.data() + text.size(), columns);
    return columns;
}

std::string side_by_side(const Console& console, const Difference& difference, std::size_t columns) {
    constexpr std::size_t narrowest_side = 20;
    if (difference.differing_lines == 0 || difference.rows.empty()) {
        return {};
    }
    const UnicodeLocale unicode;
    const std::size_t digits = std::to_string(difference.rows.back().line).size();
    const std::size_t both = std::max(columns, digits + 16) - digits - 6;
    const bool is_stacked = both < 2 * narrowest_side;
    const DifferenceTable table{
        .console = console, .digits = digits, .room = is_stacked ? both : both / 2, .is_stacked = is_stacked};
    std::size_t left_width = std::string_view("Expected").size();
    for (const DifferenceRow& row : difference.rows) {
        left_width = std::max(left_width, table.cell(row.expected, row.differs, Style::good).width);
    }
    std::string text = "\n" +
                       console.styled(Style::bold, is_stacked ? "- Expected, + Output"
                                                              : fmt::format("  {:{}} {:<{}}   Output", "",
                                                                            digits, "Expected", left_width)) +
                       "\n";
    const std::string gap = console.styled(Style::dim, fmt::format("  {:{}}⋮", "", digits - 1)) + "\n";
    std::size_t last = 0;
    std::size_t unshown = difference.differing_lines;
    for (const DifferenceRow& row : difference.rows) {
        text += (row.line > last + 1 ? gap : "") + table.line(row, left_width);
        last = row.line;
        unshown -= row.differs ? 1 : 0;
    }
    if (unshown > 0) {
        return text +
               console.styled(Style::dim,
                              fmt::format("  and {} more {}", unshown, unshown == 1 ? "differs" : "differ")) +
               "\n";
    }
    return last < difference.lines ? text + gap : text;
}

}  // namespace judge::cli
