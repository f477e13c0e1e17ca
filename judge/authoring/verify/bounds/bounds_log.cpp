#include "judge/authoring/verify/bounds/bounds_log.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "judge/base/text/text.hpp"

namespace judge::authoring {
namespace {

using BoundUses = std::map<BoundName, BoundUse>;

constexpr const char* bounds_log_file = "bounds.log";

std::optional<long double> logged_number(const std::string& word) {
    char* end = nullptr;
    const long double number = std::strtold(word.c_str(), &end);
    return !word.empty() && *end == '\0' && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

// upper 1000 0 20 the number of rows
void read_our_bound(std::string_view line, BoundUses& uses) {
    const std::vector<std::string> words = split(line, " ");
    if (words.size() < 5 || (words[0] != "lower" && words[0] != "upper")) {
        return;
    }
    const std::size_t name_start = words[0].size() + words[1].size() + words[2].size() + words[3].size() + 4;
    uses[{.variable = std::string(line.substr(name_start)),
          .side = words[0] == "lower" ? BoundSide::lower : BoundSide::upper}] = {
        .limit = logged_number(words[1]), .reached = words[2] == "1", .nearest = logged_number(words[3])};
}

// "n": min-value-hit max-value-hit
// constant-bounds "n": 1 ?
void read_testlib_bound(std::string_view line, BoundUses& uses) {
    const std::size_t open = line.find('"');
    const std::size_t close = line.rfind("\":");
    if (close == std::string_view::npos || open >= close) {
        return;
    }
    const std::string variable(line.substr(open + 1, close - open - 1));
    const std::string_view rest = line.substr(close + 2);
    const std::vector<std::string> limits = split(rest, " ");
    if (open == 0) {
        uses[{.variable = variable, .side = BoundSide::lower}].reached = contains(rest, "min-value-hit");
        uses[{.variable = variable, .side = BoundSide::upper}].reached = contains(rest, "max-value-hit");
    } else if (line.starts_with("constant-bounds ") && limits.size() == 2 &&
               uses.contains({.variable = variable, .side = BoundSide::lower})) {
        uses[{.variable = variable, .side = BoundSide::lower}].limit = logged_number(limits[0]);
        uses[{.variable = variable, .side = BoundSide::upper}].limit = logged_number(limits[1]);
    }
}

// PLACE NAME HAS_MIN HAS_MAX MIN MAX LOW HIGH
void read_bapctools_bound(std::string_view line, BoundUses& uses) {
    const std::vector<std::string> words = split(line, " ");
    if (words.size() != 8) {
        return;
    }
    uses[{.variable = words[1], .side = BoundSide::lower}] = {
        .limit = logged_number(words[6]), .reached = words[2] == "1", .nearest = logged_number(words[4])};
    uses[{.variable = words[1], .side = BoundSide::upper}] = {
        .limit = logged_number(words[7]), .reached = words[3] == "1", .nearest = logged_number(words[5])};
}

}  // namespace

std::optional<BoundsDialect> bounds_dialect_of(const Program& validator) {
    const auto mentions = [&](std::string_view word) {
        return std::ranges::any_of(validator.files,
                                   [&](const auto& file) { return contains(file.second, word); });
    };
    if (mentions("JUDGE_BOUNDS_FILE")) {
        return BoundsDialect::judge;
    }
    if (mentions("--testOverviewLogFileName")) {
        return BoundsDialect::testlib;
    }
    return mentions("--constraints_file") ? std::optional(BoundsDialect::bapctools) : std::nullopt;
}

ReportRequest bounds_request(BoundsDialect dialect) {
    if (dialect == BoundsDialect::judge) {
        return {.file = bounds_log_file,
                .environment = {std::string("JUDGE_BOUNDS_FILE=") + bounds_log_file}};
    }
    return {
        .file = bounds_log_file,
        .arguments = {dialect == BoundsDialect::testlib ? "--testOverviewLogFileName" : "--constraints_file",
                      bounds_log_file}};
}

std::map<BoundName, BoundUse> read_bounds_log(BoundsDialect dialect, std::string_view log) {
    BoundUses uses;
    for (const std::string_view line : lines_of(log)) {
        if (dialect == BoundsDialect::judge) {
            read_our_bound(line, uses);
        } else if (dialect == BoundsDialect::testlib) {
            read_testlib_bound(line, uses);
        } else {
            read_bapctools_bound(line, uses);
        }
    }
    return uses;
}

}  // namespace judge::authoring
