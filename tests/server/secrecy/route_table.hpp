#pragma once

#include "judge/web/request_context.hpp"
#include "judge/web/site/site_request.hpp"

// Who may use each route, written apart from the routes. Both throw for a route that the table lacks.
namespace judge::test {

// Of a contest's: visitor, staff, balloon, printer, team, judge and admin, by their first letters.
std::string who_may(const web::Route& route);

// Of a site's own: v for a visitor, u for any plain user, t for any teacher, o for the teacher whose contest,
// group, problem or pupil it is, and a for an admin.
std::string who_may(const web::SiteRoute& route);

}  // namespace judge::test
