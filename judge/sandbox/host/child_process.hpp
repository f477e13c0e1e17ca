#pragma once

#include <sys/types.h>

#include <memory>

#include "judge/base/files/files.hpp"

namespace judge::sandbox {

// A trusted program, started through Boost.Process with an empty environment.
class ChildProcess {
public:
    ChildProcess(const fs::path& executable, int standard_input);
    // Waits for it to end, so first give it a reason to.
    ~ChildProcess();

    pid_t id() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace judge::sandbox
