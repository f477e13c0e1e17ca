#include "judge/package/icpc/limits_yaml.hpp"

#include "judge/package/icpc/leniency.hpp"

namespace judge::package {
namespace {

constexpr KnownKeys limit_keys{
    .shared =
        "memory output code compilation_time compilation_memory validation_time validation_memory "
        "validation_output",
    .legacy_only = "time_multiplier time_safety_margin",
    .new_only = "time_limit time_multipliers time_resolution validation_passes",
    .pc2_only = "timeout"};

Limits read_sizes_and_times(const Yaml& yaml) {
    Limits limits;
    const auto read_time = [&](std::string_view key, Seconds& time) {
        if (const std::optional<Yaml> value = yaml.find(key)) {
            time = Seconds(value->number(shortest_time_limit.count(), longest_time_limit.count()));
        }
    };
    const auto read_size = [&](std::string_view key, Bytes (*unit)(std::uint64_t), Bytes& size) {
        if (const std::optional<Yaml> value = yaml.find(key)) {
            size = unit(value->whole_number(1, largest_size_limit));
        }
    };
    read_time("time_limit", limits.time);
    read_time("compilation_time", limits.compile_time);
    read_size("memory", mebibytes, limits.memory);
    read_size("output", mebibytes, limits.output);
    read_size("code", kibibytes, limits.code);
    read_size("compilation_memory", mebibytes, limits.compile_memory);
    read_time("validation_time", limits.validation_time);
    read_size("validation_memory", mebibytes, limits.validation_memory);
    read_size("validation_output", mebibytes, limits.validation_output);
    return limits;
}

void read_factor(const Yaml& yaml, std::string_view key, double& factor) {
    if (const std::optional<Yaml> given = yaml.find(key)) {
        factor = given->number(1, 1000);
    }
}

void read_timing(Problem& problem, const Yaml& limits, const fs::path& file) {
    TimingRules& timing = problem.timing;
    timing.limit_is_stated = limits.find("time_limit").has_value();
    if (const std::optional<Yaml> step = limits.find("time_resolution")) {
        timing.resolution = Seconds(step->number(shortest_time_limit.count(), longest_time_limit.count()));
    }
    const std::optional<Yaml> timeout = limits.find("timeout");
    if (timeout && problem.is_legacy() && !timing.limit_is_stated) {
        problem.limits.time = timing.resolution =
            Seconds(timeout->number(shortest_time_limit.count(), longest_time_limit.count()));
        timing.limit_is_stated = true;
    }
    read_factor(limits, "time_multiplier", timing.accepted_to_limit);
    read_factor(limits, "time_safety_margin", timing.limit_to_too_slow);
    const std::optional<Yaml> multipliers = limits.find("time_multipliers");
    if (multipliers && !multipliers->is_map() && problem.is_legacy()) {
        problem.remarks.push_back({.code = "unknown-key",
                                   .message = "a number under time_multipliers has no effect",
                                   .hint = "Did you mean \"time_multiplier\"?",
                                   .file = file,
                                   .line = multipliers->line()});
    } else if (multipliers) {
        multipliers->allow_only({"ac_to_time_limit", "time_limit_to_tle"});
        read_factor(*multipliers, "ac_to_time_limit", timing.accepted_to_limit);
        read_factor(*multipliers, "time_limit_to_tle", timing.limit_to_too_slow);
    }
}

}  // namespace

void read_limits(Problem& problem, const std::optional<Yaml>& limits, const fs::path& file) {
    problem.timing = {.limit_is_stated = false};
    if (problem.is_legacy()) {
        problem.timing.accepted_to_limit = 5;
        problem.timing.limit_to_too_slow = 2;
    }
    if (!limits) {
        return;
    }
    check_keys(problem, *limits, file, limit_keys);
    problem.limits = read_sizes_and_times(*limits);
    read_timing(problem, *limits, file);
    if (const std::optional<Yaml> passes = limits->find("validation_passes")) {
        if (problem.most_passes == 1) {
            passes->refuse("only a multi-pass problem has passes",
                           "Add \"type: multi-pass\", or remove the key.");
        }
        problem.most_passes = passes->whole_number(2, 10'000);
    }
}

}  // namespace judge::package
