#pragma once

#include "judge/web/request_context.hpp"

namespace judge::web {

// The named template inside the frame that all pages share. It may also use csrf, is_team, is_jury and
// is_admin.
Response page_reply(const RequestContext& call, const std::string& name, const std::string& title, Json data);
// The page on which to log in, and then come back to what was asked for.
std::string login_returning_to(const Request& request);
Response error_page(int status, const Diagnostic& cause);
// Where a form leads. The page's script, which sends it in the background, is told in JSON.
Response go_to(const RequestContext& call, const std::string& page);

}  // namespace judge::web
