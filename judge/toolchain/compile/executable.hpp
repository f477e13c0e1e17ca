#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "judge/sandbox/run.hpp"
#include "judge/toolchain/cache/cache.hpp"

namespace judge::toolchain {

class ClassArchive;

struct Executable {
    fs::path directory;  // holds the program and its sources, and nothing else
    // These two may still hold sizes such as "{memory_mib}".
    std::vector<std::string> command;
    sandbox::Runtime runtime;
    Bytes runtime_memory;
    std::string digest;  // of all that went into it
    Cache::Entry entry;
    // For a program of one file: the name that it has in `directory`, to the one that its user gave it.
    std::map<std::string, std::string> own_names{};
    std::shared_ptr<const ClassArchive> class_archive{};

    // What runs it in `directory`, with all that its language needs under these limits.
    sandbox::RunRequest request(const sandbox::RunLimits& limits) const;
};

}  // namespace judge::toolchain
