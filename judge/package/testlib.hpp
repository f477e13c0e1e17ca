#pragma once

#include <map>
#include <string>

#include "judge/model/problem.hpp"

// testlib.h is the library of Codeforces for checkers, validators, generators and interactors. The judge has
// no copy, so each package brings its own.
namespace judge::package {

constexpr const char* testlib_header = "testlib.h";

struct TestlibUse {
    bool checks = false;
    bool interacts = false;
    // As with DOMjudge's copy: it is called, and exits, as an ICPC output validator does.
    bool speaks_icpc = false;
};

// Goes by the sources of a file or a directory, and by the header that they would get.
TestlibUse testlib_use_of(const Problem& problem, const fs::path& program);

// The C++ of a file or a directory, less that of testlib itself.
std::string own_source_of(const fs::path& program);

// Whether these files have the header among them, or pasted into one.
bool uses_testlib(const std::map<std::string, std::string>& files);

// The copy that a program gets: the nearest to it, or any in the package. Empty if there is none.
fs::path find_testlib(const Problem& problem, const fs::path& program);

}  // namespace judge::package
