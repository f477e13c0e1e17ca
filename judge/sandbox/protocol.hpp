// What the judge and its helper say to each other. Both come from one build, so values travel as they lie in
// memory.
//
//   judge -> helper   Setup, once
//   helper -> judge   Greeting, once
//   judge -> helper   RunRequest with the descriptors of stdout, stderr, perhaps stdin and perhaps the
//                     likely output
//   judge -> helper   Cancel, at most once a run; one that comes too late is ignored
//   helper -> judge   Reply with a Pulse, every few milliseconds, for a side of a dialogue or an attached run
//   helper -> judge   Reply
#pragma once

#include <chrono>
#include <cstring>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "judge/sandbox/host/layers.hpp"
#include "judge/sandbox/run.hpp"
#include "judge/sandbox/time_spent.hpp"

namespace judge::sandbox {

struct Setup {
    WantedLayers wanted;
    std::string mount_point;  // an empty directory
    CgroupVersion cgroup = CgroupVersion::none;
    std::string cgroup_path;  // of the one to make for each run
};

struct Greeting {
    Layers layers;
    std::string failure;
};

// How a side of a dialogue is getting on. Its helper cannot tell whether it waits for the other side.
struct Pulse : TimeSpent {
    std::chrono::steady_clock::time_point taken{};
};

struct Reply {
    Outcome outcome{};
    bool cancelled = false;
    bool output_was_likely = false;  // byte for byte, and so was not written
    std::string failure{};
    int failure_errno = 0;
    std::optional<Pulse> pulse{};  // with one, the run goes on and the rest means nothing
};

// A request is never this short.
constexpr std::string_view cancel_message = "!";

void visit_fields(Setup& setup, auto visit) {
    visit(setup.wanted, setup.mount_point, setup.cgroup, setup.cgroup_path);
}

void visit_fields(Greeting& greeting, auto visit) {
    Layers& layers = greeting.layers;
    visit(layers.landlock_abi, layers.namespaces, layers.cgroup, layers.switches_user, layers.why_no_landlock,
          layers.why_no_namespaces, layers.why_no_cgroup, greeting.failure);
}

void visit_fields(RunRequest& request, auto visit) {
    visit(request.command, request.directory, request.writable, request.limits);
    visit(request.runtime.readable_paths, request.runtime.environment, request.runtime.memory_errors,
          request.runtime.socket_pairs, request.runtime.shell_tools);
    visit(request.runtime.event_loop, request.runtime.thread_priorities, request.runtime.own_memory_map);
    visit(request.start_in, request.interactive_core, request.attached, request.input, request.likely_output);
}

void visit_fields(Reply& reply, auto visit) {
    visit(reply.outcome, reply.cancelled, reply.output_was_likely, reply.failure, reply.failure_errno,
          reply.pulse);
}

namespace wire {

template <typename Value>
void put(std::string& bytes, const Value& value) {
    if constexpr (std::is_trivially_copyable_v<Value>) {
        bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
    } else {
        put(bytes, value.size());
        for (const auto& element : value) {
            put(bytes, element);
        }
    }
}

template <typename Value>
void take(std::string_view& bytes, Value& value) {
    if constexpr (std::is_trivially_copyable_v<Value>) {
        if (bytes.size() < sizeof value) {
            throw std::runtime_error("judge and judge-sandbox come from different builds");
        }
        bytes.copy(reinterpret_cast<char*>(&value), sizeof value);
        bytes.remove_prefix(sizeof value);
    } else {
        std::size_t count = 0;
        take(bytes, count);
        while (count-- > 0) {
            value.push_back({});
            take(bytes, value.back());
        }
    }
}

}  // namespace wire

template <typename Message>
std::string encode(Message message) {
    std::string bytes;
    visit_fields(message, [&](const auto&... fields) { (wire::put(bytes, fields), ...); });
    return bytes;
}

template <typename Message>
Message decode(std::string_view bytes) {
    Message message;
    visit_fields(message, [&](auto&... fields) { (wire::take(bytes, fields), ...); });
    return message;
}

}  // namespace judge::sandbox
