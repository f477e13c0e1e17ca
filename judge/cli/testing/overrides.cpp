#include "judge/cli/testing/overrides.hpp"

#include "judge/package/settings.hpp"

namespace judge::cli {

void apply_overrides(Problem& problem, const Overrides& overrides) {
    if (overrides.time_limit_seconds) {
        problem.limits.time = Seconds(*overrides.time_limit_seconds);
        problem.timing.limit_is_stated = true;
        problem.assumed.time_limit = false;
    }
    if (overrides.memory_limit_mebibytes) {
        problem.limits.memory = mebibytes(*overrides.memory_limit_mebibytes);
        problem.assumed.memory_limit = false;
    }
    if (!overrides.checker.empty()) {
        package::use_checker(problem, overrides.checker, {});
    }
    const bool is_users_checker = !overrides.checker.empty() || problem.format == PackageFormat::loose;
    if (!overrides.checker_protocol.empty() && is_users_checker && !problem.output_validators.empty()) {
        problem.checker_protocol = overrides.checker_protocol == "icpc" ? Protocol::icpc : Protocol::testlib;
    }
    if (overrides.tolerance) {
        package::use_tolerance(problem, *overrides.tolerance);
    }
    if (!overrides.io.empty()) {
        // People also give the whole name of the input.
        const std::string name =
            overrides.io.substr(0, overrides.io.size() - (overrides.io.ends_with(".in") ? 3 : 0));
        package::use_files(problem, name + ".in", name + ".out");
    }
    if (!overrides.input_file.empty() || !overrides.output_file.empty()) {
        package::use_files(problem, overrides.input_file, overrides.output_file);
    }
}

}  // namespace judge::cli
