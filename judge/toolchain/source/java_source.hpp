#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace judge::toolchain {

struct JavaOutline {
    std::string public_type;                // which the file must be named after; may be empty
    std::vector<std::string> main_classes;  // as `java` wants them: "contest.Outer$Inner"
};

JavaOutline outline_of_java(std::string_view source);

}  // namespace judge::toolchain
