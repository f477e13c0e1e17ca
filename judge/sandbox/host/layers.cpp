#include "judge/sandbox/host/layers.hpp"

#include <fmt/format.h>

#include "judge/base/diagnostic.hpp"
#include "judge/base/text/text.hpp"

namespace judge::sandbox {

WantedLayers all_layers_but(std::string_view disabled) {
    WantedLayers wanted;
    for (const std::string& name : split(lower_case(disabled), ", ")) {
        if (name == "namespaces") {
            wanted.namespaces = false;
        } else if (name == "cgroups") {
            wanted.cgroups = false;
        } else if (name == "landlock") {
            wanted.landlock = false;
        } else {
            const std::vector<std::string> optional_layers{"namespaces", "cgroups", "landlock"};
            throw InputError({.code = "bad-environment",
                              .message = fmt::format("JUDGE_DISABLE: \"{}\" is not an optional layer", name),
                              .hint = suggest(name, optional_layers)});
        }
    }
    return wanted;
}

std::vector<std::string> names_of(const Layers& layers) {
    std::vector<std::string> names{"seccomp"};
    if (layers.landlock_abi > 0) {
        names.emplace_back("landlock");
    }
    if (layers.namespaces) {
        names.emplace_back("namespaces");
    }
    if (layers.cgroup != CgroupVersion::none) {
        names.emplace_back(layers.cgroup == CgroupVersion::v1 ? "cgroup-v1" : "cgroup-v2");
    }
    return names;
}

}  // namespace judge::sandbox
