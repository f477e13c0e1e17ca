#pragma once

#include <functional>
#include <stop_token>
#include <vector>

#include "judge/base/files/files.hpp"

namespace judge::cli {

// Calls `work` at once, and again whenever the list of files or one of them has changed, until a stop.
void repeat_on_change(const std::function<std::vector<fs::path>()>& files, const std::function<void()>& work,
                      const std::stop_token& stop);

}  // namespace judge::cli
