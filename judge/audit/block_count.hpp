#pragma once

#include "judge/audit/audit.hpp"

namespace judge::audit {

// Rebuilds a C or C++ program so that it counts the basic blocks that it runs, or a Python one its lines.
// Nothing if it reaches the floor, is in another language, or does not build or pass the test that way.
std::optional<TableEvidence> count_blocks(const Audited& audited, const SearchFloor& floor);

}  // namespace judge::audit
