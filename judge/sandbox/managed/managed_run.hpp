#pragma once

#include <span>

#include "judge/sandbox/slot.hpp"

namespace judge::sandbox {

// Runs the manager and each process in its own helper, until all have ended or one has failed. `result` comes
// with its files open. Throws as Runner::run does.
void run_with_manager(const ManagedRequest& request, Slot& manager_slot, std::span<Slot* const> process_slots,
                      ManagedResult& result, const std::stop_token& stop);

}  // namespace judge::sandbox
