#include "judge/queue/worker_status.hpp"

#include "judge/base/codecs/sha256.hpp"

namespace judge::queue {

std::string WorkerStatus::pool() const {
    Digest digest;
    for (const auto& [language, version] : toolchains) {
        digest.add(language);
    }
    return digest.hex().substr(0, 16);
}

}  // namespace judge::queue
