#pragma once

#include "judge/sandbox/slot.hpp"

namespace judge::sandbox {

// Runs each side in its helper until both have ended. `result` comes with its files open. Throws as
// Runner::run does.
void run_interactively(const InteractiveRequest& request, Slot& program_slot, Slot& partner_slot,
                       InteractiveResult& result, const std::stop_token& stop);

}  // namespace judge::sandbox
