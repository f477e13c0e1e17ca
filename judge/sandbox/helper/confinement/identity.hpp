#pragma once

#include <sys/types.h>

namespace judge::sandbox {

// The user and group of programs when the judge is root. Debian and systemd both leave it unassigned, whereas
// daemons may run as `nobody`.
constexpr uid_t sandbox_id = 65533;

// Whether this is a root that can start, and later kill, a process of that user.
bool can_switch_user();

// These two make raw system calls only, so they are safe between clone and exec. They return -1 on failure.
long switch_user();
long drop_capabilities();

}  // namespace judge::sandbox
