#pragma once

#include "judge/contest/participation/homework.hpp"
#include "judge/web/request_context.hpp"

// Data for the parts that several templates share.
namespace judge::web {

constexpr std::size_t rows_per_page = 100;

// With a capital and a full stop.
std::string sentence(std::string clause);
// To two decimals at most.
std::string score_text(double score);

// Each is named after its part.
Json moment_part(Time time);
Json moment_part(const std::string& iso_time);
Json verdict_part(std::optional<Verdict> verdict);
Json submission_part(const contest::View& view, const contest::Submission& submission);
// `base` is that of the mark's contest.
Json mark_part(const contest::Mark& mark, const contest::ContestProblem& problem, const std::string& base);
// From `report_for`, which may be null. For the jury, a test's ordinal after `test_page` is its address.
Json report_part(const Json& report, const std::string& test_page = {});
Json sources_part(std::string_view zip, const std::string& language);
// Each is a value and its label.
Json choices_part(const std::vector<std::pair<std::string, std::string>>& labelled,
                  const std::string& chosen);
Json problem_choices(const contest::View& view, const std::string& chosen);

// Which rows of a long list to show.
struct Pager {
    Pager(const RequestFields& call, std::size_t row_count);
    Pager(std::size_t wanted_page, std::size_t row_count);

    // `query` is empty or ends with "&".
    Json part(const std::string& query) const;

    std::size_t rows;
    std::size_t pages;
    std::size_t page;
    std::size_t first;
    std::size_t end;
};

// Those of these fields that are not empty, for Pager::part.
std::string query_of(const RequestFields& call, std::initializer_list<const char*> names);

}  // namespace judge::web
