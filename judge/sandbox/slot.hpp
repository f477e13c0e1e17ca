#pragma once

#include <optional>
#include <stop_token>

#include "judge/base/diagnostic.hpp"
#include "judge/sandbox/host/child_process.hpp"
#include "judge/sandbox/protocol.hpp"

namespace judge::sandbox {

// The helper ended in the middle of a run, which says nothing about the program.
class HelperLost : public JudgeError {
public:
    HelperLost();
};

// One helper process, which runs one program at a time.
class Slot {
public:
    // Throws JudgeError if no program could be confined here.
    Slot(const fs::path& helper, Setup setup);
    ~Slot();

    const Layers& layers() const { return layers_; }
    bool is_alive() const;
    Reply run(const RunRequest& request, int output, int errors, const std::stop_token& stop);

    // The steps of run(), for one who minds two helpers at once.
    void start(const RunRequest& request, int output, int errors);
    // Waits for the helper's next word. After an exception the run is over.
    Reply receive();
    // Thread-safe.
    void cancel() const noexcept;
    int readable() const { return socket_.get(); }

private:
    void greet();
    void shut_down() noexcept;

    Setup setup_;
    Descriptor socket_;
    std::optional<ChildProcess> helper_;
    Layers layers_;
};

}  // namespace judge::sandbox
