#pragma once

#include <condition_variable>
#include <memory>
#include <mutex>
#include <vector>

#include "judge/base/temporary_directory.hpp"
#include "judge/sandbox/layers.hpp"
#include "judge/sandbox/run.hpp"

namespace judge::sandbox {

class OwnCgroup;
class Slot;

struct PoolOptions {
    fs::path helper;
    fs::path scratch;  // on a disk, for large outputs
    std::size_t slots = 1;
    WantedLayers wanted{};
};

// The real sandbox: up to `slots` helpers, started when needed and replaced when lost.
class Pool final : public Runner {
public:
    // Starts the first helper, so it throws JudgeError at once where there can be no sandbox.
    explicit Pool(PoolOptions options);
    ~Pool() override;

    RunResult run(const RunRequest& request, const std::stop_token& stop) override;
    std::size_t slots() const override { return options_.slots; }
    std::vector<std::string> isolation() const override { return names_of(layers_); }
    const Layers& layers() const { return layers_; }

private:
    class Loan;

    std::unique_ptr<Slot> start_slot() const;
    Descriptor capture_file(Bytes limit) const;

    PoolOptions options_;
    std::shared_ptr<const OwnCgroup> cgroup_;
    TemporaryDirectory mount_point_;
    Layers layers_;

    std::mutex mutex_;
    std::condition_variable_any slot_returned_;
    std::vector<std::unique_ptr<Slot>> idle_;  // null for one that is not started yet
};

// How many cores this process may keep busy, by its affinity and its cgroup's quota.
std::size_t available_cores();
// Throws InputError if a sandboxed program could read `path`.
void require_hidden(const fs::path& path);

}  // namespace judge::sandbox
