#pragma once

#include "judge/audit/audit.hpp"

namespace judge::audit {

// Changes the literals that look like the largest answers, and sees whether the output follows.
std::optional<TableEvidence> plant_false_answers(const Audited& audited);

}  // namespace judge::audit
