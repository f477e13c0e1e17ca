#pragma once

#include "judge/web/request_context.hpp"

namespace judge::web {

// Filtered by the query, and sent in pieces if it is long.
Response collection_reply(const RequestContext& call, contest::Topic topic);
// Refuses one that is missing or hidden.
Json single_object(const RequestContext& call, contest::Topic topic, const std::string& id);

Response event_feed(const RequestContext& call);

}  // namespace judge::web
