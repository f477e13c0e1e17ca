#pragma once

#include <span>

namespace judge::site {

// Each takes site.db from one version to the next. A released one never changes.
std::span<const char* const> site_migrations();

}  // namespace judge::site
