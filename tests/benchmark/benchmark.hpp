#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "judge/base/units.hpp"

namespace judge::benchmark {

struct Contender {
    std::string name;
    std::function<Seconds()> measure;
};

// The median time of each, taking turns so that the machine's moods fall on all alike.
std::vector<Seconds> race(const std::vector<Contender>& contenders, int rounds);

struct Cost {
    Seconds time;
    Bytes peak_memory;
};

// The mean cost of a command. Throws if it fails.
Cost cost_of(std::vector<std::string> command, int repeats = 1);
Seconds time_of(const std::function<void()>& work);
std::optional<std::string> find_on_path(const std::string& name);

void measure_overhead();
void measure_large_tests();
void measure_languages();
void measure_spread();
void measure_first_verdict();
void measure_daily_loop();
void measure_limits();
void measure_checkers();
void measure_scale();
void measure_class();
void measure_similar();
void measure_audit();
void measure_audit_corpus();
void measure_load();
void measure_crowd();
void measure_site();
void measure_latency();
void measure_workers();
void measure_growth();
void measure_results();
void measure_faults();

}  // namespace judge::benchmark
