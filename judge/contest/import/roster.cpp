#include "judge/contest/import/roster.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "judge/base/diagnostic.hpp"
#include "judge/base/text/encoding.hpp"
#include "judge/base/text/text.hpp"
#include "judge/contest/import/roster_fields.hpp"
#include "judge/contest/import/roster_formats.hpp"

namespace judge::contest {
namespace {

// The encoding is empty unless the user named it.
std::string roster_text(std::string_view bytes, const std::string& encoding) {
    std::string text = encoding.empty() ? plain_text(bytes) : plain_text(to_utf8(bytes, encoding));
    require_mark_on_wide_text(text, {});
    if (looks_binary(text)) {
        refuse_roster(0, "this is not a text file", "In a spreadsheet, choose Save As and then CSV.");
    }
    if (const std::size_t fault = text.find("\uFFFD"); !encoding.empty() && fault != std::string::npos) {
        refuse_roster(static_cast<int>(std::ranges::count(std::string_view(text).substr(0, fault), '\n')) + 1,
                      "this row is not in " + encoding,
                      "Name the encoding that it was saved in, or save it as UTF-8.");
    }
    return text;
}

std::string from_windows_1252(const std::string& text) {
    const auto is_wide = [](std::string_view line) {
        return is_utf8(line) && std::ranges::any_of(line, [](unsigned char byte) { return byte >= 0x80; });
    };
    const std::vector<std::string_view> lines = lines_of(text);
    if (std::ranges::any_of(lines, is_wide)) {
        refuse_roster(static_cast<int>(std::ranges::find_if_not(lines, is_utf8) - lines.begin()) + 1,
                      "this row is not UTF-8, though others are",
                      "Retype its accents and save the file as UTF-8, or name its encoding.");
    }
    return to_utf8(text, "windows-1252");
}

// The first that is neither blank nor a comment.
std::string_view first_statement(std::string_view text) {
    for (text = trimmed(text); text.starts_with('#');) {
        text = trimmed(text.substr(std::min(text.find('\n'), text.size())));
    }
    return trimmed(text.substr(0, text.find('\n')));
}

Roster read_any_format(const std::string& text) {
    const std::string first = lower_case(first_statement(text));
    const std::string kind = icpc_file_kind(first);
    if (kind == "groups") {
        refuse_roster(0, "this is an ICPC group file, which has no teams",
                      "Import teams.tsv or accounts.tsv.");
    }
    if (kind == "accounts" || is_account_list(first_lines(text))) {
        return read_icpc_accounts(text);
    }
    if (kind == "teams" || kind == "file_version") {
        return read_icpc_teams(text);
    }
    const bool is_list = first.find_first_of("[{") == 0 || first.starts_with("- ") || first == "-" ||
                         first == "---" || first == "teams:";
    return is_list ? read_list(text) : read_spreadsheet(text);
}

}  // namespace

void refuse_roster(int row, const std::string& message, std::string hint) {
    throw InputError({.code = "broken-roster",
                      .message = row > 0 ? fmt::format("row {}: {}", row, message) : message,
                      .hint = std::move(hint)});
}

Roster read_roster(std::string_view bytes) {
    return read_roster_in({}, bytes);
}

Roster read_roster_in(const std::string& encoding, std::string_view bytes) {
    if (bytes.size() > largest_roster.count) {
        refuse_roster(0, "the roster is larger than " + to_text(largest_roster), "Import it in parts.");
    }
    const std::string named = has_byte_order_mark(bytes) ? "" : encoding;
    bool is_old = false;
    Roster roster;
    try {
        const std::string text = roster_text(bytes, named);
        is_old = !is_utf8(text);
        roster = read_any_format(is_old ? from_windows_1252(text) : text);
    } catch (const InputError& error) {
        refuse_roster(error.diagnostic().line, error.diagnostic().message, error.diagnostic().hint);
    }
    roster.format += is_old ? ", in Windows-1252" : "";
    roster.format += named.empty() ? "" : ", in " + named;
    if (roster.other_accounts > 0) {
        roster.format +=
            fmt::format(", without {} of the jury or staff", counted(roster.other_accounts, "account"));
    }
    if (roster.rows.empty()) {
        refuse_roster(0, "the roster has " + counted(roster.rows.size(), "team"),
                      fmt::format("Give from 1 to {} at a time.", most_roster_rows));
    }
    return roster;
}

}  // namespace judge::contest
