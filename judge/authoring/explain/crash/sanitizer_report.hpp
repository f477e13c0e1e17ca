#pragma once

#include "judge/authoring/explain/crash/source_place.hpp"

namespace judge::authoring {

// Reads the stderr of a C or C++ program that was built with the sanitizers: any bytes at all.
struct SanitizerReport {
    SanitizerReport(std::string_view errors, const Program& program);

    std::vector<Fault> survived;  // undefined behaviour after which the program went on, in order
    std::optional<Fault> fatal;
};

}  // namespace judge::authoring
