#pragma once

#include "judge/web/request_context.hpp"

// What a team's pages say of its own time.
namespace judge::web {

// For the part "terms": the problem's deadlines and attempts as they are for the viewer, with its mark.
Json terms_part(const contest::View& view, const contest::ContestProblem& problem);
// Why the team cannot submit it, or cannot even try it, or what a submission would count as.
Json submitting_part(const contest::View& view, const contest::ContestProblem& problem);
// What the viewer could start, if anything.
Json start_part(const contest::View& view);

}  // namespace judge::web
