#pragma once

#include "judge/base/text/json.hpp"

namespace judge::web {

// In the shape of a verdict, for the state of a check, a worker or a rejudge.
Json state_badge(const std::string& state);
// Gives each row the parts for its "state" and its "time".
Json with_parts(Json rows);

}  // namespace judge::web
