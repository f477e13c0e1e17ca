#pragma once

#include "judge/authoring/explain/explanation.hpp"
#include "judge/base/text/json.hpp"

namespace judge::authoring {

// docs/schema.json describes it. Its strings may hold stray bytes, which dumping must be told to replace.
Json explanation_json(const Explanation& explanation);

}  // namespace judge::authoring
