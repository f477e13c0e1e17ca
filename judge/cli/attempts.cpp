#include "judge/cli/attempts.hpp"

#include <spdlog/spdlog.h>

#include "judge/base/codecs/sha256.hpp"
#include "judge/cli/machine.hpp"

namespace judge::cli {
namespace {

fs::path attempt_record(const Problem& problem) {
    return cache_directory() / "attempts" / Digest().add(problem.id).add(problem.uuid).hex();
}

}  // namespace

void record_attempt(const Problem& problem) {
    try {
        fs::create_directories(attempt_record(problem));
    } catch (const std::system_error& error) {
        spdlog::warn("could not note the attempt for the hints: {}", error.what());
    }
}

bool was_attempted(const Problem& problem) {
    std::error_code never;
    return fs::exists(attempt_record(problem), never);
}

}  // namespace judge::cli
