#pragma once

#include "judge/contest/state/transaction.hpp"

// A team sends text, which waits in a queue until someone has printed it. The server breaks it into pages, so
// that it can count them and head each one.
namespace judge::contest {

constexpr Bytes largest_printout = kibibytes(256);
// With the line numbers, these fit both A4 and Letter.
constexpr std::size_t printed_columns = 96;
constexpr std::size_t printed_lines = 60;

// The text of each page, with its lines numbered, and long ones wrapped.
std::vector<std::string> paginated(std::string_view text);

// Of the team's allowance. What was cancelled costs nothing.
Number pages_left(const View& view, const std::string& team_id);
// Why the viewer cannot print now; empty if it can.
std::string obstacle_to_printing(const View& view);

// `bytes` are as an editor saved them.
Number request_printout(Transaction& transaction, std::string_view filename, std::string_view bytes);
// Refuses one that the viewer may not see as it does a missing one.
const Printout& visible_printout(const View& view, Number id);
// A team may only cancel its own, while it waits.
void mark_printout(Transaction& transaction, Number id, PrintoutState state);

const char* name_of(PrintoutState state);

}  // namespace judge::contest
