#pragma once

#include "judge/sandbox/slot.hpp"

namespace judge::sandbox {

// Runs each side in its helper until both have ended. `result` comes with its files open. Throws as
// Runner::run does.
void hold_dialogue(const DialogueRequest& request, Slot& program_slot, Slot& partner_slot,
                   DialogueResult& result, const std::stop_token& stop);

}  // namespace judge::sandbox
