#pragma once

#include <string>
#include <string_view>

namespace judge::toolchain {

// As `java` wants it, such as "contest.MainKt". Empty if the file has no main function.
std::string main_class_of_kotlin(std::string_view file, std::string_view source);

}  // namespace judge::toolchain
