#pragma once

#include "judge/cli/console.hpp"

namespace judge::cli {

// Sends logs to the console's stderr for as long as it lives, so that they do not run into the progress line.
class Logging {
public:
    Logging(Console& console, bool verbose);
    Logging(const Logging&) = delete;
    Logging& operator=(const Logging&) = delete;
    ~Logging();
};

}  // namespace judge::cli
