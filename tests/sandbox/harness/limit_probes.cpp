#include <fmt/format.h>

#include <csignal>

#include "tests/sandbox/harness/probe_runner.hpp"

namespace judge::test {
namespace {

using enum Verdict;

std::string limits(std::string_view what, std::uint64_t amount = 0) {
    return fmt::format("limits {} {}", what, amount);
}

std::vector<Probe> time_probes() {
    const auto milliseconds = 200 * static_cast<std::uint64_t>(Mode::current().slowness());
    const Seconds time = std::chrono::milliseconds(milliseconds);
    // The wall limit is twice the time limit and a second.
    const Seconds brief = time / 4;
    return {
        {.command = limits("spin", milliseconds * 95 / 100), .time = time, .is_slow = true},
        {.command = limits("spin", milliseconds * 102 / 100),
         .expected = time_limit_exceeded,
         .time = time,
         .is_slow = true},
        {.command = limits("spin", 30000), .expected = time_limit_exceeded, .time = brief},
        {.command = limits("spin-threads", 30000), .expected = time_limit_exceeded, .time = brief},
        {.command = limits("spin-deaf", 30000), .expected = time_limit_exceeded, .time = brief},
        {.command = limits("spin-then-crash", milliseconds / 4 + 2),
         .expected = time_limit_exceeded,
         .time = brief},
        {.command = limits("sleep", 900), .time = brief, .is_slow = true},
        {.command = limits("sleep", 1300 + milliseconds),
         .expected = time_limit_exceeded,
         .time = brief,
         .is_slow = true},
        {.command = limits("block"), .expected = time_limit_exceeded, .time = brief, .is_slow = true},
        {.command = limits("stop"), .expected = time_limit_exceeded, .time = brief, .is_slow = true},
    };
}

std::vector<Probe> memory_probes() {
    constexpr std::uint64_t beyond_any_machine = 1U << 25U;  // MiB
    std::vector<Probe> probes{
        {.command = limits("untouched", 256)},
        {.command = limits("reserve", beyond_any_machine)},
        {.command = limits("raise-stack")},
        {.command = limits("sparse", 400)},
        {.command = limits("addresses", 8192),
         .expected = memory_limit_exceeded,
         .memory = mebibytes(256),
         .is_slow = true},
        {.command = limits("frame", 400)},
        {.command = limits("frames", 40), .expected = memory_limit_exceeded},
        {.command = limits("frames", 200), .expected = memory_limit_exceeded},
        // As much again in page tables, which a cgroup counts too.
        {.command = limits("rows", 80), .memory = mebibytes(90), .is_slow = true},
        {.command = limits("vector", 400), .expected = memory_limit_exceeded},
        {.command = limits("stack", 400), .expected = memory_limit_exceeded},
        {.command = limits("heap-after-main", 64), .expected = memory_limit_exceeded},
        {.command = limits("page-tables", 64), .expected = memory_limit_exceeded},
        {.command = limits("vector", beyond_any_machine), .expected = memory_limit_exceeded},
        {.command = limits("grow", beyond_any_machine), .expected = memory_limit_exceeded},
        {.command = "huge-global", .expected = memory_limit_exceeded},
        {.command = limits("copy", 100'000'000),
         .time = Seconds(30),
         .memory = mebibytes(16),
         .output = mebibytes(128),
         .input = {100'000'000},
         .is_slow = true},
    };
    for (const char* kind : {"heap", "vector", "global", "stack"}) {
        probes.push_back({.command = limits(kind, 30)});
        probes.push_back({.command = limits(kind, 33), .expected = memory_limit_exceeded});
    }
    return probes;
}

std::vector<Probe> output_probes() {
    const std::uint64_t limit = Probe().output.count;
    std::vector<Probe> probes{
        {.command = limits("stdout", 1U << 30U), .expected = output_limit_exceeded},
        {.command = limits("file", 1U << 30U), .expected = output_limit_exceeded, .may_write = true},
        {.command = limits("files", 100), .may_write = true},
        {.command = limits("files", 5000),
         .expected = output_limit_exceeded,
         .may_write = true,
         .is_slow = true},
        {.command = limits("reopen-streams")},
        {.command = limits("map-input")},
        {.command = limits("copy-file"), .may_write = true},
    };
    for (const std::string_view kind : {"stdout", "both-streams", "file"}) {
        probes.push_back({.command = limits(kind, limit), .may_write = kind == "file"});
        probes.push_back({.command = limits(kind, limit + 1),
                          .expected = output_limit_exceeded,
                          .may_write = kind == "file"});
    }
    return probes;
}

std::vector<Probe> other_probes() {
    const std::uint64_t threads = sandbox::RunLimits().threads;
    return {
        {.command = limits("threads", threads), .is_slow = true},
        // They last, since a busy machine can keep the helper from its next check for tenths of a second.
        {.command = limits("lasting-threads", threads + 1), .expected = run_time_error},
        {.command = limits("lasting-threads", 3 * threads), .expected = run_time_error},
        {.command = limits("processes", 2), .expected = run_time_error},
        {.command = limits("pause-command")},
        {.command = limits("nothing")},
        {.command = limits("wrong"), .expected = wrong_answer},
        {.command = limits("exit", 3), .expected = run_time_error},
        {.command = limits("abort"), .expected = run_time_error},
        {.command = limits("throw"), .expected = run_time_error},
        {.command = limits("null"), .expected = run_time_error},
        {.command = limits("signal", SIGKILL), .expected = run_time_error},
        {.command = limits("signal", SIGPIPE), .expected = run_time_error},
    };
}

}  // namespace

std::vector<Probe> limit_probes() {
    std::vector<Probe> probes;
    for (const std::vector<Probe>& group :
         {time_probes(), memory_probes(), output_probes(), other_probes()}) {
        probes.insert(probes.end(), group.begin(), group.end());
    }
    return probes;
}

}  // namespace judge::test
