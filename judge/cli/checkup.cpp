#include "judge/cli/checkup.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/diagnostic.hpp"
#include "judge/base/environment.hpp"
#include "judge/base/parallel.hpp"
#include "judge/base/text/text.hpp"
#include "judge/cli/machine.hpp"
#include "judge/grading/run/probes.hpp"

namespace judge::cli {
namespace {

constexpr std::size_t timing_runs = 10;
// Beyond this, a run can miss the band in which a slow result is repeated.
constexpr double tolerable_noise = 0.3;

constexpr const char* landlock_remedy =
    "Use Linux 5.14 or later, and put landlock in the boot option lsm=; compare: cat "
    "/sys/kernel/security/lsm";

std::string kernel_setting(const std::string& name) {
    const fs::path file = "/proc/sys/" + replace_all(name, ".", "/");
    return ::access(file.c_str(), R_OK) == 0 ? std::string(trimmed(read_file(file))) : "";
}

std::string namespaces_remedy() {
    struct Switch {
        const char* name;
        const char* off;
        const char* on;
    };
    for (const Switch& setting :
         {Switch{.name = "user.max_user_namespaces", .off = "0", .on = "15000"},
          Switch{.name = "kernel.unprivileged_userns_clone", .off = "0", .on = "1"},
          Switch{.name = "kernel.apparmor_restrict_unprivileged_userns", .off = "1", .on = "0"}}) {
        if (kernel_setting(setting.name) == setting.off) {
            return fmt::format("sudo sysctl -w {}={}", setting.name, setting.on);
        }
    }
    return "Containers usually bar them; Landlock is enough there. To allow them:\n"
           "docker run --security-opt seccomp=unconfined --security-opt apparmor=unconfined "
           "--security-opt systempaths=unconfined …";
}

MachineCheck layer_finding(std::string name, const std::string& why_not, std::string job,
                           std::string remedy) {
    if (why_not.empty()) {
        return {.name = std::move(name), .ok = true, .message = std::move(job)};
    }
    return {.name = std::move(name),
            .message = why_not,
            .hint = contains(why_not, "JUDGE_DISABLE") ? "unset JUDGE_DISABLE" : std::move(remedy)};
}

std::vector<MachineCheck> examine_layers(const sandbox::Layers& layers) {
    const bool stays_root = ::geteuid() == 0 && !layers.switches_user;
    return {
        {.name = "seccomp", .ok = true, .message = "allows only harmless system calls"},
        layer_finding("landlock", layers.why_no_landlock,
                      fmt::format("confines files (version {})", layers.landlock_abi), landlock_remedy),
        layer_finding("namespaces", layers.why_no_namespaces, "hide other files, processes and the network",
                      namespaces_remedy()),
        layer_finding("cgroups", layers.why_no_cgroup,
                      fmt::format("back up the memory limit (version {})",
                                  layers.cgroup == sandbox::CgroupVersion::v1 ? 1 : 2),
                      fmt::format("Optional. With cgroup v2: systemd-run {}--scope -p Delegate=yes judge …",
                                  ::geteuid() == 0 ? "" : "--user ")),
        layer_finding("user",
                      stays_root
                          ? "programs run as root without capabilities, since this root cannot switch users"
                          : "",
                      layers.switches_user ? "programs run as an unprivileged user"
                                           : "programs run as you, without privileges",
                      "Run judge as an ordinary user: docker run --user 1000 …"),
    };
}

MachineCheck examine_language(grading::JudgeContext& context, const toolchain::Language& language) {
    MachineCheck finding{.name = language.id, .message = {}};
    try {
        finding.message =
            fmt::format("{}, {}", language.name, context.compiler.installation(language).version);
        if (language.compiles_slowly) {
            finding.message += " (found, but too slow to try)";
        }
        const std::string failure = language.compiles_slowly ? "" : grading::try_language(context, language);
        finding.ok = failure.empty();
        if (!finding.ok) {
            finding.message += ": " + failure;
            finding.hint = "sudo apt-get install --reinstall " + language.debian_package;
        }
    } catch (const std::exception& error) {
        finding.message = diagnose(error).message;
        finding.hint = diagnose(error).hint;
    }
    return finding;
}

void examine_other_languages(grading::JudgeContext& context, Checkup& checkup) {
    std::vector<const toolchain::Language*> others;
    for (const toolchain::Language& language : toolchain::languages()) {
        if (language.id != "cpp" && !language.example.empty()) {
            others.push_back(&language);
        }
    }
    const std::size_t first = checkup.languages.size();
    checkup.languages.resize(first + others.size());
    parallel_for(others.size(), context.runner.slots(), [&](std::size_t index) {
        checkup.languages[first + index] = examine_language(context, *others[index]);
    });
}

MachineCheck examine_timing(grading::JudgeContext& context, Checkup& checkup) {
    checkup.timings.resize(timing_runs);
    // On all slots at once, as in grading.
    parallel_for(timing_runs, context.runner.slots(),
                 [&](std::size_t index) { checkup.timings[index] = grading::time_fixed_work(context); });
    std::ranges::sort(checkup.timings);
    const double noise = checkup.timings.back() / checkup.timings.front() - 1;
    return {
        .name = "timing",
        .ok = noise <= tolerable_noise,
        .message = fmt::format("noise {:.0f} %: the same work took {} to {} in {} runs on {}", 100 * noise,
                               to_text(checkup.timings.front()), to_text(checkup.timings.back()), timing_runs,
                               counted(context.runner.slots(), "slot")),
        .hint = noise <= tolerable_noise ? "" : "Close busy programs, or grade with --jobs 1."};
}

MachineCheck examine_inherited_limits() {
    for (const auto& [resource, flag] : {std::pair{RLIMIT_STACK, 's'},
                                         {RLIMIT_AS, 'v'},
                                         {RLIMIT_DATA, 'd'},
                                         {RLIMIT_FSIZE, 'f'},
                                         {RLIMIT_CPU, 't'}}) {
        if (rlimit limit{}; ::getrlimit(resource, &limit) == 0 && limit.rlim_max != RLIM_INFINITY) {
            return {
                .name = "limits",
                .message = fmt::format("programs inherit a hard `ulimit -{}`", flag),
                .hint = fmt::format("Start from a shell without it; `ulimit -S -{}` does no harm.", flag)};
        }
    }
    if (kernel_setting("vm.overcommit_memory") == "2") {
        return {.name = "limits",
                .message = "the kernel refuses large allocations even if they stay untouched",
                .hint = "sudo sysctl -w vm.overcommit_memory=0"};
    }
    return {.name = "limits", .ok = true, .message = "none inherited that could change a verdict"};
}

MachineCheck examine_cache(const toolchain::Cache& cache) {
    const Bytes room = free_space(cache.root());
    const bool enough = room >= mebibytes(512);
    return {.name = "cache",
            .ok = enough,
            .message = fmt::format("{}, at most {}, with {} free", cache.root().native(),
                                   to_text(cache.capacity()), to_text(mebibytes(room.count >> 20U))),
            .hint = enough ? "" : "Free some space, or: export JUDGE_CACHE_DIR=DIRECTORY"};
}

}  // namespace

Checkup examine_machine(const Invocation& invocation) {
    Checkup checkup;
    try {
        Machine machine(invocation);
        checkup.isolation = machine.pool.isolation();
        checkup.layers = examine_layers(machine.pool.layers());
        checkup.machine = {examine_cache(machine.cache), examine_inherited_limits()};
        checkup.languages = {examine_language(machine.context, toolchain::language_named("cpp"))};
        if (checkup.languages.front().ok) {
            checkup.machine.push_back(examine_timing(machine.context, checkup));
            checkup.can_judge = true;
        }
        examine_other_languages(machine.context, checkup);
    } catch (const InputError&) {
        throw;
    } catch (const std::exception& error) {
        const Diagnostic diagnostic = diagnose(error);
        if (diagnostic.code != "no-sandbox") {
            checkup.machine.push_back(
                {.name = "judging", .message = diagnostic.located_message(), .hint = diagnostic.hint});
            return checkup;
        }
        checkup.layers = {
            layer_finding("files", diagnostic.message, {},
                          fmt::format("Landlock: {}\nNamespaces: {}", landlock_remedy, namespaces_remedy()))};
    }
    return checkup;
}

}  // namespace judge::cli
