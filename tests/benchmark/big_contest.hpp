#pragma once

#include "judge/contest/contest.hpp"
#include "tests/server/harness/cluster.hpp"

namespace judge::benchmark {

// Copies of the sum package, p1 to p11, after kings.
void write_twelve_problems(const test::Rig& rig);

// With generated passwords.
void write_many_teams(const test::Rig& rig, int count);

// A real report on the 80 tests of kings.
std::string typical_report();

// Writes straight into the data of a server that has been started and stopped: random teams and problems over
// the past hour, and, if `judged`, a third of them accepted.
void add_submissions(const test::Rig& rig, int count, bool judged);

// The same for a contest that is open, with the submissions spread over `span` from `first`.
void add_submissions(contest::Contest& cup, int count, bool judged, Time first, Millis span);

// Walks through 32 MiB for so many steps, on the sample only.
std::string busy_solution(long steps, std::size_t salt);

void allow_many_sockets();
Bytes memory_of(const test::Command& process);
Bytes peak_memory_of(const test::Command& process);

}  // namespace judge::benchmark
