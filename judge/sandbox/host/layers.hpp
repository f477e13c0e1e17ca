#pragma once

#include <limits>
#include <string>
#include <string_view>
#include <vector>

namespace judge::sandbox {

enum class CgroupVersion { none, v1, v2 };

// The layers to try. Seccomp and resource limits are always there.
struct WantedLayers {
    bool namespaces = true;
    bool cgroups = true;
    bool landlock = true;
    int newest_landlock_abi = std::numeric_limits<int>::max();  // lower, to confine as an older kernel does
};

// What a helper found to work, and for each layer that did not, why.
struct Layers {
    int landlock_abi = 0;  // 0 for no Landlock
    bool namespaces = false;
    CgroupVersion cgroup = CgroupVersion::none;
    bool switches_user = false;
    std::string why_no_landlock;
    std::string why_no_namespaces;
    std::string why_no_cgroup;
};

// Reads the comma-separated layers of JUDGE_DISABLE. Throws InputError for an unknown one.
WantedLayers all_layers_but(std::string_view disabled);
std::vector<std::string> names_of(const Layers& layers);

}  // namespace judge::sandbox
