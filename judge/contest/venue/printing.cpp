#include "judge/contest/venue/printing.hpp"

#include <fmt/format.h>
#include <unicode/uchar.h>

#include <algorithm>
#include <array>

#include "judge/base/codecs/sha256.hpp"
#include "judge/base/text/encoding.hpp"
#include "judge/base/text/text.hpp"
#include "judge/contest/accounts/members.hpp"
#include "judge/contest/accounts/people.hpp"

namespace judge::contest {
namespace {

constexpr std::size_t tab_columns = 4;
constexpr int printouts_per_minute = 10;

std::size_t columns_of(char32_t letter) {
    const int width = u_getIntPropertyValue(static_cast<UChar32>(letter), UCHAR_EAST_ASIAN_WIDTH);
    return width == U_EA_WIDE || width == U_EA_FULLWIDTH ? 2 : 1;
}

std::vector<std::string> wrapped_for_paper(std::string_view line) {
    const std::string shown = printable(line);
    std::vector<std::string> pieces(1);
    std::size_t column = 0;
    for (std::string_view rest = shown; !rest.empty();) {
        const CodePoint point = first_code_point(rest).value_or(CodePoint{.value = '?', .length = 1});
        const bool is_tab = point.value == '\t';
        const std::size_t width = is_tab ? tab_columns - column % tab_columns : columns_of(point.value);
        if (column + width > printed_columns) {
            pieces.emplace_back();
            column = 0;
        }
        pieces.back() += is_tab ? std::string(width, ' ') : std::string(rest.substr(0, point.length));
        column += width;
        rest.remove_prefix(point.length);
    }
    return pieces;
}

std::string printable_source(std::string_view bytes) {
    if (bytes.size() > largest_printout.count) {
        throw RequestError(ErrorKind::too_large, "the text is longer than " + to_text(largest_printout),
                           "Print a part of it.");
    }
    require_mark_on_wide_text(bytes, {});
    const std::string plain = plain_text(bytes);
    if (looks_binary(plain)) {
        throw RequestError(ErrorKind::invalid, "only plain text can be printed", "Send the source itself.");
    }
    if (trimmed(plain).empty()) {
        throw RequestError(ErrorKind::invalid, "there is nothing to print",
                           "Choose a file, or paste the text.");
    }
    return with_stray_bytes_as_latin1(plain.substr(0, plain.find_last_not_of(" \t\n") + 1));
}

void require_room_in_queue(const Transaction& transaction, const Printout& wanted) {
    int recent = 0;
    for (const Printout& earlier : transaction.state.printouts.all()) {
        if (earlier.team_id != wanted.team_id) {
            continue;
        }
        if (earlier.state == PrintoutState::waiting && earlier.text_hash == wanted.text_hash) {
            throw RequestError(ErrorKind::conflict, "the same text is waiting to be printed",
                               "It will be brought to you.");
        }
        recent += transaction.now - earlier.time < std::chrono::minutes(1) ? 1 : 0;
    }
    if (recent >= printouts_per_minute) {
        throw RequestError(ErrorKind::too_fast,
                           fmt::format("a team may print {} times a minute", printouts_per_minute),
                           "Wait a minute, then send it again.");
    }
    if (const Number left = pages_left(transaction, wanted.team_id); wanted.pages > left) {
        throw RequestError(ErrorKind::forbidden,
                           fmt::format("this takes {}, and you have {} of {} left",
                                       counted(static_cast<std::size_t>(wanted.pages), "page"), left,
                                       transaction.settings().printed_pages),
                           "Print a part of it, or cancel a printout that is still waiting.");
    }
}

}  // namespace

std::vector<std::string> paginated(std::string_view text) {
    std::vector<std::string> pages;
    std::size_t used = 0;
    for (std::size_t number = 1; const std::string_view line : lines_of(text)) {
        std::string margin = std::to_string(number++);
        for (const std::string& piece : wrapped_for_paper(line)) {
            if (used++ % printed_lines == 0) {
                pages.emplace_back();
            }
            pages.back() += fmt::format("{:>4}  {}\n", margin, piece);
            margin.clear();
        }
    }
    return pages;
}

Number pages_left(const View& view, const std::string& team_id) {
    Number left = view.state.settings.printed_pages;
    for (const Printout& printout : view.state.printouts.all()) {
        left -=
            printout.team_id == team_id && printout.state != PrintoutState::cancelled ? printout.pages : 0;
    }
    return std::max<Number>(left, 0);
}

std::string obstacle_to_printing(const View& view) {
    const Team* team = view.state.teams.find(view.viewer.team_id);
    if (view.viewer.role != Role::team) {
        return "only a team can print";
    }
    if (view.state.settings.printed_pages == 0) {
        return "this contest has no printing";
    }
    if (team != nullptr && team->disqualified) {
        return "your team is disqualified";
    }
    return view.is_time_up() ? "the contest is over" : "";
}

Number request_printout(Transaction& transaction, std::string_view filename, std::string_view bytes) {
    if (const std::string obstacle = obstacle_to_printing(transaction); !obstacle.empty()) {
        throw RequestError(ErrorKind::forbidden, obstacle, "Nothing was printed.");
    }
    std::string text = printable_source(bytes);
    const std::string_view name = trimmed(filename.substr(filename.find_last_of("/\\") + 1));
    const Printout printout{.team_id = transaction.viewer.team_id,
                            .filename = name.empty() ? "pasted text" : checked_name(name, "the file's name"),
                            .text_hash = sha256(text),
                            .pages = std::ssize(paginated(text)),
                            .time = transaction.now};
    require_room_in_queue(transaction, printout);
    join(transaction);
    transaction.attach_source(printout.text_hash, std::move(text));
    return transaction.put(printout);
}

const Printout& visible_printout(const View& view, Number id) {
    const Printout* printout = view.state.printouts.find(id);
    if (printout == nullptr || !view.sees(*printout)) {
        refuse_missing("printout", std::to_string(id));
    }
    return *printout;
}

void mark_printout(Transaction& transaction, Number id, PrintoutState state) {
    Printout printout = visible_printout(transaction, id);
    if (printout.state == state) {
        return;
    }
    if (!transaction.viewer.prints() &&
        (state != PrintoutState::cancelled || printout.state != PrintoutState::waiting)) {
        throw RequestError(ErrorKind::conflict, "a team can only cancel a printout that is waiting",
                           "Ask the staff.");
    }
    printout.state = state;
    printout.handled_by = state == PrintoutState::waiting ? "" : transaction.viewer.username;
    transaction.put(printout);
}

const char* name_of(PrintoutState state) {
    return std::array{"waiting", "printed", "cancelled"}.at(static_cast<std::size_t>(state));
}

}  // namespace judge::contest
