#include "judge/queue/job.hpp"

#include <array>

#include "judge/base/codecs/sha256.hpp"

namespace judge::contest {

std::string_view name_of(JobKind kind) {
    constexpr std::array names{"prepare", "judge", "trial", "language", "preflight"};
    return names.at(static_cast<std::size_t>(kind));
}

std::string WorkerStatus::pool() const {
    Digest digest;
    for (const auto& [language, version] : toolchains) {
        digest.add(language);
    }
    return digest.hex().substr(0, 16);
}

}  // namespace judge::contest
