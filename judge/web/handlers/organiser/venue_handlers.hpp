#pragma once

#include "judge/web/request_context.hpp"

// Balloons and printing. Where DOMjudge has a route for the same, ours takes and gives what that does.
namespace judge::web {

// With room for base64.
constexpr Bytes largest_print_request = kibibytes(512);

namespace handlers {

Json list_balloons(const RequestContext& call);
// These two take the field "state".
Json set_balloon_state(const RequestContext& call);
Json set_printout_state(const RequestContext& call);

Json print_for_team(const RequestContext& call);
Json list_printouts(const RequestContext& call);

}  // namespace handlers

Response balloon_done(const RequestContext& call);
// Plain text with a form feed between its pages.
Response printout_text(const RequestContext& call);

struct Sheet {
    std::string team;
    std::string seat;
    std::string about;  // the file, the time and the page's number
    std::string text;
};

// Of the printout that the address numbers.
std::vector<Sheet> sheets_of(const RequestContext& call);
Json printout_json(const contest::View& view, const contest::Printout& printout);

}  // namespace judge::web
