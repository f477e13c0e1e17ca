#pragma once

#include <functional>
#include <memory>

#include "judge/queue/job.hpp"

namespace judge::queue {

// Most urgent first. Only one background task runs at a time.
enum class Priority {
    blocking,     // other tasks wait for it
    interactive,  // a person waits for it
    batch,
    practice,  // a person may wait for it, but nothing that counts does
    background,
};

struct TaskInfo {
    std::string category{};  // under which it is counted, such as "submission"
    std::string id{};        // within its category and its source
    Priority priority = Priority::interactive;
    std::string fairness_key{};  // tasks that people wait for take turns by this
    std::string language{};      // that a worker must have; empty if any will do

    std::string name() const { return category + " " + id; }
};

// Work that a source waits for. Only `record` may block for long or call back into the dispatcher, and the
// dispatcher never calls `next_job` while `record` runs.
class Task {
public:
    explicit Task(TaskInfo description) : info(std::move(description)) {}
    virtual ~Task() = default;

    virtual bool is_wanted() const = 0;
    // A paused task keeps its turn. A source's tasks of one priority pause together.
    virtual bool is_paused() const { return false; }
    // For a new attempt. With nothing, the task is set aside until its source unblocks it.
    virtual std::optional<Job> next_job() = 0;
    // Of the last attempt. If it throws, the worker sends the result again. A task that is still wanted
    // afterwards is attempted again.
    virtual void record(const JobResult& result) = 0;

    const TaskInfo info;
};

struct SourceUpdate {
    std::vector<std::shared_ptr<Task>> tasks{};  // one that is known already is ignored
    bool unblocks = false;                       // those that were set aside may have a job now
};

class JobSource {
public:
    using Subscriber = std::function<void(const SourceUpdate&)>;

    virtual ~JobSource() = default;

    // Reports the outstanding tasks at once, and then each change, until the handle is dropped.
    [[nodiscard]] virtual std::shared_ptr<void> subscribe(Subscriber subscriber) = 0;
};

}  // namespace judge::queue
