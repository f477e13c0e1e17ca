#include "judge/web/pages/difference_part.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "judge/base/text/text.hpp"
#include "judge/grading/check/line_difference.hpp"
#include "judge/queue/codec.hpp"

namespace judge::web {
namespace {

// Where a line differs, the rest of the word at which it does so is marked.
Json line_piece_part(const Json& piece, bool differs) {
    if (piece.is_null()) {
        return {};
    }
    const std::string after = piece["after"];
    const std::size_t marked = differs ? std::min(after.size(), after.find_first_of(" \t", 1)) : 0;
    return {
        {"before", (piece["cut_before"] == true ? "… " : "") + printable(piece["before"].get<std::string>())},
        {"marked", printable(after.substr(0, marked))},
        {"after", printable(after.substr(marked)) + (piece["cut_after"] == true ? " …" : "")}};
}

Json encoded_difference_part(const Json& difference) {
    Json rows = Json::array();
    std::size_t shown_to = 0;
    bool has_cut_lines = false;
    const auto left_out_before = [&](std::size_t line) {
        return line > shown_to + 1 ? counted(line - shown_to - 1, "line") + " not shown" : "";
    };
    for (const Json& row : difference["rows"]) {
        const bool differs = row["differs"];
        rows.push_back({{"number", row["line"]},
                        {"left_out", left_out_before(row["line"])},
                        {"differs", differs},
                        {"sides", Json::array()}});
        for (const char* side : {"expected", "output"}) {
            const Json& piece = row[side];
            rows.back()["sides"].push_back({{"piece", line_piece_part(piece, differs)}});
            has_cut_lines = has_cut_lines ||
                            (!piece.is_null() && (piece["cut_before"] == true || piece["cut_after"] == true));
        }
        shown_to = row["line"];
    }
    const std::size_t lines = difference["lines"];
    const std::size_t differing = difference["differing_lines"];
    return {{"rows", rows},
            {"left_out_after", left_out_before(lines + 1)},
            {"summary", fmt::format("{} of {} {}.{}", differing, counted(lines, "line"),
                                    differing == 1 ? "differs" : "differ",
                                    has_cut_lines ? " Long lines are cut at “…”." : "")}};
}

}  // namespace

Json difference_part(const Difference& difference) {
    return encoded_difference_part(queue::encode(difference));
}

bool is_cut_excerpt(const std::string& text) {
    return text.size() >= kibibytes(1).count && text.ends_with("…");
}

Json failure_difference_part(const Json& test) {
    constexpr std::size_t most_lines = 20;
    if (test.contains("difference")) {
        return encoded_difference_part(test["difference"]);
    }
    const std::string expected = test["excerpts"]["expected"];
    const std::string output = test["excerpts"]["output"];
    if (expected.empty() && output.empty()) {
        return {};
    }
    const grading::LineRules rules{.by_tokens = true};
    Difference difference = grading::difference_of(expected, output, rules);
    if (difference.rows.empty()) {
        difference.rows = grading::rows_from(expected, output, rules, 1, most_lines);
    }
    Json part = difference_part(difference);
    if (is_cut_excerpt(expected) || is_cut_excerpt(output)) {
        part["summary"] = "Only the first KiB of each is compared here. The rest is cut, and may differ.";
    }
    return part;
}

}  // namespace judge::web
