#pragma once

#include "judge/base/text/json.hpp"
#include "judge/classroom/sheets/gradebook.hpp"

namespace judge::classroom {

// docs/schema.json describes these.
Json class_json(const ClassReport& report);
Json gradebook_json(const ClassReport& report, const FilledGradebook& gradebook);

}  // namespace judge::classroom
