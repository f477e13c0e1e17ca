#pragma once

#include "judge/model/report_json.hpp"

// The codec is in the model, since a contest's server needs it and grades nothing.
namespace judge::grading {

using judge::json_seconds;
using judge::summary_json;
using judge::team_tests_json;
using judge::to_json;

}  // namespace judge::grading
