#pragma once

#include "judge/base/environment.hpp"

namespace judge::package {

// An empty file, as the answer of a test whose interactor needs none.
inline fs::path empty_answer() {
    return bundled_data_directory() / "generators/empty.ans";
}

}  // namespace judge::package
