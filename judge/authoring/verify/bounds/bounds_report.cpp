#include "judge/authoring/verify/bounds/bounds_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "judge/authoring/wording.hpp"
#include "judge/base/text/text.hpp"

namespace judge::authoring {
namespace {

std::string bound_number(long double number) {
    constexpr long double largest_whole = 1e20L;
    return std::floor(number) == number && std::abs(number) < largest_whole ? fmt::format("{:.0f}", number)
                                                                            : fmt::format("{:.15g}", number);
}

const char* side_word(BoundSide side) {
    return side == BoundSide::lower ? "lower" : "upper";
}

// The validator is named only where there are several.
std::string variable_text(const BoundsReport& report, const CoveredBound& bound) {
    const std::vector<CoveredBound>& all = report.groups.front().bounds;
    return bound.variable +
           (all.front().validator == all.back().validator ? "" : " (" + bound.validator + ")");
}

std::string nearest_text(const CoveredBound& bound) {
    return bound.nearest ? fmt::format("; the {} is {}", bound.side == BoundSide::lower ? "least" : "largest",
                                       bound_number(*bound.nearest))
                         : "";
}

std::string bounds_tally(const GroupBounds& group) {
    return fmt::format("{} of {}", std::ranges::count_if(group.bounds, &CoveredBound::reached),
                       counted(group.bounds.size(), "bound"));
}

std::string left_out_text(const BoundsReport& report) {
    return "not counted, as a validator gave no report on them: " + listed(report.left_out);
}

std::string bound_cell(const GroupBounds& group, const CoveredBound& wanted) {
    const auto bound = std::ranges::find_if(group.bounds, [&](const CoveredBound& one) {
        return one.validator == wanted.validator && one.variable == wanted.variable &&
               one.side == wanted.side;
    });
    if (bound == group.bounds.end()) {
        return "<td>";
    }
    return fmt::format(R"(<td class="bound {}" title="{}">{} {})", bound->reached ? "AC" : "warning",
                       html_escaped(bound->test), bound->limit ? bound_number(*bound->limit) : "",
                       bound->reached ? "reached" : "not reached" + nearest_text(*bound));
}

}  // namespace

std::vector<std::string> bounds_lines(const BoundsReport& report) {
    std::vector<std::string> lines;
    for (const GroupBounds& group : report.groups) {
        lines.push_back(group.name.empty() ? "Bounds: the tests reach " + bounds_tally(group)
                                           : fmt::format("{} reaches {}", group.name, bounds_tally(group)));
        for (const CoveredBound& bound : group.bounds) {
            if (!bound.reached) {
                lines.push_back(
                    fmt::format("{}{} never reaches its {} bound{}{}", group.name.empty() ? "" : "  ",
                                variable_text(report, bound), side_word(bound.side),
                                bound.limit ? " of " + bound_number(*bound.limit) : "", nearest_text(bound)));
            }
        }
    }
    if (!report.left_out.empty()) {
        lines.push_back(left_out_text(report));
    }
    return lines;
}

std::string bounds_html(const BoundsReport& report) {
    std::string html =
        "<h2>" + bounds_lines(report).front() + "</h2><div class=scroll><table><thead><tr><th>Bound";
    for (const GroupBounds& group : report.groups) {
        html += "<th>" + html_escaped(group.name.empty() ? "All tests" : group.name);
    }
    html += "<tbody>\n";
    for (const CoveredBound& bound : report.groups.front().bounds) {
        html += fmt::format("<tr><th>{}, {}", html_escaped(printable_line(variable_text(report, bound))),
                            side_word(bound.side));
        for (const GroupBounds& group : report.groups) {
            html += bound_cell(group, bound);
        }
        html += "\n";
    }
    return html + "</table></div><p class=note>Point at a bound for a test that reaches it." +
           (report.left_out.empty() ? "" : " Some tests are " + html_escaped(left_out_text(report)));
}

Json bounds_json(const BoundsReport& report) {
    const auto number = [](std::optional<long double> value) {
        return value ? Json(bound_number(*value)) : Json();
    };
    Json groups = Json::array();
    for (const GroupBounds& group : report.groups) {
        Json bounds = Json::array();
        for (const CoveredBound& bound : group.bounds) {
            bounds.push_back({{"validator", bound.validator},
                              {"name", bound.variable},
                              {"side", side_word(bound.side)},
                              {"limit", number(bound.limit)},
                              {"reached", bound.reached},
                              {"test", bound.reached ? Json(bound.test) : Json()},
                              {"nearest", number(bound.nearest)}});
        }
        groups.push_back(
            {{"name", group.name.empty() ? Json() : Json(group.name)}, {"bounds", std::move(bounds)}});
    }
    return {{"groups", std::move(groups)}, {"tests_left_out", report.left_out}};
}

}  // namespace judge::authoring
