// The libFuzzer program that scripts/fuzz builds. JUDGE_FUZZ_TARGET picks the parser.

#include <spdlog/spdlog.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <iostream>

#include "judge/base/environment.hpp"
#include "tests/fuzz/targets.hpp"

namespace {

// Without a known name it writes each target's seed to NAME/seed instead, and lists the names.
const judge::test::FuzzTarget& chosen_target() {
    const auto& targets = judge::test::fuzz_targets();
    const auto found =
        std::ranges::find(targets, judge::environment_variable("JUDGE_FUZZ_TARGET").value_or(""),
                          &judge::test::FuzzTarget::name);
    if (found == targets.end()) {
        for (const judge::test::FuzzTarget& target : targets) {
            judge::fs::remove(target.name + "/seed");
            judge::write_file(target.name + "/seed", target.seed);
            std::cout << target.name << '\n' << std::flush;
        }
        std::_Exit(0);
    }
    spdlog::set_level(spdlog::level::off);
    return *found;
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const judge::test::FuzzTarget& target = chosen_target();
    judge::test::takes(target, {data, data + size});
    return 0;
}
