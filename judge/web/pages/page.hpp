#pragma once

#include "judge/web/request_context.hpp"

namespace judge::web {

// The named template inside the frame that all pages share. It may also use csrf, is_team, is_jury and
// is_admin.
Response page_reply(const RequestContext& call, const std::string& name, const std::string& title, Json data);
// Inside the frame, which says nothing of a contest unless `frame` does.
Response framed_reply(const RequestFields& call, const std::string& title, const std::string& body,
                      const Json& frame);
// One link of the frame's menu.
Json menu_item(const std::string& address, const std::string& label, bool is_current);
// The page on which to log in, and then come back to what was asked for.
std::string login_returning_to(const Request& request);
Response error_page(int status, const Diagnostic& cause);
// Where a form leads. The page's script, which sends it in the background, is told in JSON.
Response go_to(const RequestContext& call, const std::string& page);
Response go_to_address(const RequestFields& call, const std::string& address);

}  // namespace judge::web
