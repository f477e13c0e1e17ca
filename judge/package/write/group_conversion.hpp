#pragma once

#include "judge/package/write/package_writer.hpp"

// These refuse rules that would give another score in the other format.
namespace judge::package {

// The problem's scoring as the 2025-09 reader would have it: sample and secret, and groups only in the
// latter.
TestGroup as_new_groups(const PackageWriter& writer, const TestGroup& root);
// The same as the legacy reader would.
TestGroup as_legacy_groups(const PackageWriter& writer, const TestGroup& root);

}  // namespace judge::package
