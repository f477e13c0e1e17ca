#pragma once

#include <sys/types.h>

#include <map>
#include <optional>

#include "judge/sandbox/channel.hpp"
#include "judge/sandbox/helper/confinement/jail.hpp"
#include "judge/sandbox/helper/supervision/supervisor.hpp"
#include "judge/sandbox/protocol.hpp"

namespace judge::sandbox {

class Server {
public:
    // Finds the layers that `layers` leaves open. Throws if programs could not be confined this way.
    Server(int socket, Descriptor lifeline, Setup setup, Layers layers);

    // Until the judge or the keeper goes.
    void serve();

private:
    // What a run sees of the files. The tests of one program share it, so it is kept.
    struct View {
        dev_t device;
        ino_t inode;
        bool writable;
        std::vector<std::string> readable_paths;
        Descriptor directory;
        Descriptor landlock_ruleset;
    };

    void find_landlock();
    void find_cgroup();
    void try_confining();
    const View& view_for(const RunRequest& request);
    // Null without cgroups.
    const RunCgroup* cgroup_for(const RunRequest& request);
    Reply run(const RunRequest& request, RunFiles files);
    Reply answer(Packet packet);

    int socket_;
    Descriptor lifeline_;  // hangs up when the keeper goes
    Setup setup_;
    Layers layers_;
    std::optional<Jail> jail_;
    std::optional<View> view_;
    std::optional<RunCgroup> cgroup_;  // never outlasts the view
    std::map<SyscallFilter::Needs, SyscallFilter> filters_;
};

}  // namespace judge::sandbox
