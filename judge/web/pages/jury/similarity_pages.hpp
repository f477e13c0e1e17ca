#pragma once

#include "judge/web/request_context.hpp"

// The jury's search for similar submissions to a problem. A worker compares them, and these show its report.
namespace judge::web {

Response similarity_page(const RequestContext& call);
// ":name" is the numbers of two submissions, as in "12-31".
Response similar_pair_page(const RequestContext& call);
Response similarity_style(const RequestContext& call);

}  // namespace judge::web
