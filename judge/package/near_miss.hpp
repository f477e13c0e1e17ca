#pragma once

#include "judge/base/files/files.hpp"

// A file whose name is nearly right would be passed over in silence, and its tests or settings with it.
namespace judge::package {

// "1.in" for "1.IN" and "1.in.txt"; "a.yaml" for "a.yml".
fs::path with_usual_extension(fs::path file);

[[noreturn]] void refuse_near_miss(const fs::path& found, const fs::path& meant);

// Whether an optional file is there. Throws InputError if only a near miss of its name is.
bool is_provided(const fs::path& file);

}  // namespace judge::package
