#pragma once

#include "judge/authoring/explain/crash/source_place.hpp"

namespace judge::authoring {

// `finding` is what UBSan wrote after "runtime error: ".
Fault undefined_behaviour_fault(std::string_view finding, const SourcePlace& place);

// `errors` holds all that the C library, the C++ library and ASan wrote as the program died.
Fault fatal_fault(std::string_view errors, const SourcePlace& place, std::string_view function);

// What stands between the first `opener` and the next `closer`, or the end of the line. Empty without an
// opener.
std::string_view text_between(std::string_view text, std::string_view opener, std::string_view closer = "\n");

}  // namespace judge::authoring
