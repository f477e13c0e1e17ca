#include "judge/package/olympiad/formats.hpp"

#include "judge/package/cms/cms.hpp"
#include "judge/package/dmoj/dmoj.hpp"
#include "judge/package/hydro/hydro.hpp"
#include "judge/package/near_miss.hpp"
#include "judge/package/settings.hpp"
#include "judge/package/tps/tps.hpp"

namespace judge::package {
namespace {

// For what the task's own format leaves to the site that runs it.
void read_task_judge_yaml(Problem& problem) {
    const fs::path file = problem.directory / "judge.yaml";
    if (!is_provided(file)) {
        return;
    }
    const Yaml yaml = load_judge_yaml(file);
    yaml.allow_only({"format", "name", "time_limit", "memory_limit", "processes"});
    read_name_and_limits(problem, yaml);
    read_run_settings(problem, yaml);
}

}  // namespace

std::optional<PackageFormat> olympiad_format_of(const fs::path& directory) {
    const auto has = [&](const char* name) {
        std::error_code unusable;
        return fs::exists(directory / name, unusable);
    };
    if (has("problem.xml") || has("domjudge-problem.ini")) {
        return std::nullopt;
    }
    // Hydro's problem.yaml is not the ICPC's.
    if (has("problem.yaml")) {
        return has("testdata") && !has("data") ? std::optional(PackageFormat::hydro) : std::nullopt;
    }
    if (has("task.yaml") || has("task.yaml.orig")) {
        return PackageFormat::cms;
    }
    // Other tools write a problem.json too.
    if (has("problem.json") && (has("subtasks.json") || has("solutions.json"))) {
        return PackageFormat::tps;
    }
    if (has("init.yml")) {
        return PackageFormat::dmoj;
    }
    return has_hydro_config(directory) || has_hydro_config(directory / "testdata")
               ? std::optional(PackageFormat::hydro)
               : std::nullopt;
}

Problem read_olympiad_task(const fs::path& directory, PackageFormat format) {
    Problem problem;
    problem.format = format;
    problem.directory = fs::canonical(directory);
    problem.name = problem.id = problem.directory.filename();
    problem.generators = problem.directory / "gen";
    problem.submissions = problem.directory / "submissions";
    problem.timing = {.accepted_to_limit = 1, .limit_to_too_slow = 1, .has_steps = false};
    // These formats leave such limits to the site, so they only stop a program that runs away.
    problem.limits.output = problem.limits.validation_output = mebibytes(256);
    problem.limits.code = mebibytes(1);
    switch (format) {
        case PackageFormat::cms:
            read_cms_task(problem);
            break;
        case PackageFormat::tps:
            read_tps_task(problem);
            break;
        case PackageFormat::hydro:
            read_hydro_task(problem);
            break;
        case PackageFormat::dmoj:
            read_dmoj_task(problem);
            break;
        default:
            throw std::logic_error("this format has no reader of olympiad tasks");
    }
    read_task_judge_yaml(problem);
    return problem;
}

}  // namespace judge::package
