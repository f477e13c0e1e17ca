#pragma once

#include "judge/web/site/site_request.hpp"

namespace judge::web {

// Tells who the sender is in that contest, by the site's accounts or by the contest's own, and holds them to
// what the route allows.
void enter_contest(SiteServices& services, const std::string& contest_id, const Route& route,
                   RequestContext& call);

}  // namespace judge::web
