#pragma once

#include <nlohmann/json_fwd.hpp>

#include "judge/authoring/explanation.hpp"

namespace judge::authoring {

// docs/schema.json describes it. Its strings may hold stray bytes, which dumping must be told to replace.
nlohmann::ordered_json explanation_json(const Explanation& explanation);

}  // namespace judge::authoring
