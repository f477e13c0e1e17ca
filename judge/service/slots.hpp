#pragma once

#include <memory>

#include "judge/cli/commands/commands.hpp"
#include "judge/queue/transport.hpp"
#include "judge/worker/package_cache.hpp"

namespace judge::service {

// The slots on this machine, of a server or a worker. If their cache or their scratch folders are deleted,
// they hand back their jobs and start afresh.
class Slots {
public:
    // A `count` of 0 is one a core. Throws JudgeError if there can be no cache or no sandbox.
    Slots(const cli::Invocation& invocation, std::size_t count);
    Slots(const Slots&) = delete;
    Slots& operator=(const Slots&) = delete;
    ~Slots();

    std::size_t count() const;
    // Until the invocation's stop. Throws JudgeError if this machine cannot judge to begin with.
    void judge(queue::WorkerLink& link, const worker::ServerFiles& server, const std::string& name);

private:
    class Generation;

    const cli::Invocation& invocation_;
    std::unique_ptr<Generation> generation_;
};

}  // namespace judge::service
