#pragma once

#include <string>
#include <vector>

#include "judge/base/units.hpp"
#include "judge/cli/commands/commands.hpp"

namespace judge::cli {

struct MachineCheck {
    std::string name;
    bool ok = false;
    std::string message;
    std::string hint{};  // how to mend it
};

struct Checkup {
    bool can_judge = false;
    std::vector<std::string> isolation;
    std::vector<MachineCheck> layers;
    std::vector<MachineCheck> languages;
    std::vector<MachineCheck> machine;
    std::vector<Seconds> timings;  // of one fixed piece of work, fastest first
};

// Tries out each thing that judging needs.
Checkup examine_machine(const Invocation& invocation);

}  // namespace judge::cli
