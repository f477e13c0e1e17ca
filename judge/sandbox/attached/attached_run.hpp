#pragma once

#include <functional>
#include <string_view>

#include "judge/sandbox/run.hpp"

namespace judge::sandbox {

class Slot;

// How a run is joined to a person who watches it. The judge stands between the two: the program holds only
// pipes or a pseudo-terminal of its own, and never one of the person's descriptors.
struct Attachment {
    // An ordinary file is the whole input. Anything else is passed on as it comes, and waiting for it is
    // free.
    int input = -1;
    // The program's stdin and stdout are a terminal, so that its library shows a prompt before it reads.
    bool as_terminal = false;
    std::function<void(std::string_view)> on_output{};
    // Without it, stderr goes to `on_output` too, in the order of writing.
    std::function<void(std::string_view)> on_errors{};
};

Outcome run_attached(Slot& slot, RunRequest request, const Attachment& attachment,
                     const std::stop_token& stop);

}  // namespace judge::sandbox
