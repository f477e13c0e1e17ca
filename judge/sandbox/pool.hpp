#pragma once

#include <condition_variable>
#include <memory>
#include <mutex>
#include <set>
#include <vector>

#include "judge/base/files/temporary_directory.hpp"
#include "judge/sandbox/host/layers.hpp"
#include "judge/sandbox/run.hpp"

namespace judge::sandbox {

class OwnCgroup;
class Slot;
struct Attachment;

struct PoolOptions {
    fs::path helper;
    fs::path scratch;  // on a disk, for large outputs
    std::size_t slots = 1;
    WantedLayers wanted{};
};

// The real sandbox: up to `slots` runs or dialogues at once. Helpers are started when needed and replaced
// when lost.
class Pool final : public Runner {
public:
    // Starts the first helper, so it throws JudgeError at once where there can be no sandbox.
    explicit Pool(PoolOptions options);
    ~Pool() override;

    RunResult run(const RunRequest& request, const std::stop_token& stop) override;
    InteractiveResult run_interactive(const InteractiveRequest& request,
                                      const std::stop_token& stop) override;
    ManagedResult run_managed(const ManagedRequest& request, const std::stop_token& stop) override;
    // A run whose input and output are passed on while it lasts.
    Outcome run_attached(const RunRequest& request, const Attachment& attachment,
                         const std::stop_token& stop);
    std::size_t slots() const override { return options_.slots; }
    bool switches_user() const override { return layers_.switches_user; }
    std::string passable_scratch() override;
    std::vector<std::string> isolation() const override { return names_of(layers_); }
    const Layers& layers() const { return layers_; }

private:
    class Loan;
    // Each is null until it is needed.
    struct Helpers {
        std::unique_ptr<Slot> first;
        std::unique_ptr<Slot> second;                // for the partner in a dialogue
        std::vector<std::unique_ptr<Slot>> further;  // for a manager's processes after the first
    };

    std::unique_ptr<Slot> start_slot() const;
    Slot& ready(std::unique_ptr<Slot>& slot) const;
    Descriptor capture_file(Bytes limit) const;

    PoolOptions options_;
    std::shared_ptr<const OwnCgroup> cgroup_;
    TemporaryDirectory mount_point_;
    Layers layers_;

    std::mutex mutex_;
    std::condition_variable_any slot_returned_;
    std::vector<Helpers> idle_;
    std::multiset<std::size_t> interactive_cores_;
    std::optional<TemporaryDirectory> passable_scratch_;
};

// How many cores this process may keep busy, by its affinity and its cgroup's quota.
std::size_t available_cores();
// Throws InputError if a sandboxed program could read `path`.
void require_hidden(const fs::path& path);

}  // namespace judge::sandbox
