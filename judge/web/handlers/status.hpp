#pragma once

#include "judge/web/request_context.hpp"

namespace judge::web {

// For the jury: whether the contest is ready, what needs attention, the queue and the workers.
Json status_json(const RequestContext& call);
// Of one problem: "ok", "warning", "failed", "running" or "unchecked", a message, and the findings.
Json preflight_json(const RequestContext& call, const contest::ContestProblem& problem);
Json workers_json(const queue::QueueReport& queue);

}  // namespace judge::web
