#pragma once

#include "tests/server/harness/cluster.hpp"

namespace judge::benchmark {

// Copies of the sum package, p1 to p11, after kings.
void write_twelve_problems(const test::Rig& rig);

// A real report on the 80 tests of kings.
std::string typical_report();

// Writes straight into the data of a server that has been started and stopped: random teams and problems over
// the past hour, and, if `judged`, a third of them accepted.
void add_submissions(const test::Rig& rig, int count, bool judged);

Bytes peak_memory_of(const test::Command& process);

}  // namespace judge::benchmark
