#pragma once

#include "judge/contest/participation/homework.hpp"
#include "judge/web/stale_form.hpp"

// A contest's rules of access and time, each team's own time, and the marks.
namespace judge::web {

namespace handlers {

Json edit_settings(const RequestContext& call);
Json set_terms(const RequestContext& call);
Json give_extra_time(const RequestContext& call);

Json show_participation(const RequestContext& call);
Json start_participation(const RequestContext& call);

// A team gets only its own.
Json list_marks(const RequestContext& call);
Json request_class_report(const RequestContext& call);

}  // namespace handlers

// For a spreadsheet: each mark, empty where nothing was submitted, and then the total and the remarks.
void append_mark_cells(std::vector<std::string>& cells, const contest::MarkSheet& sheet);
Response marks_csv(const RequestContext& call);
Response class_report_file(const RequestContext& call);

// What is missing from the request stays as it is.
contest::Settings with_requested_rules(contest::Settings settings, const RequestFields& call);
// By their keys in contest.yaml and problems.yaml.
Json rules_json(const contest::Settings& settings);
Json terms_json(const contest::Terms& terms);
// Each of an object's values, for a form that sets them all.
FormFacts facts_in(const Json& object);

}  // namespace judge::web
