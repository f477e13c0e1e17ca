#pragma once

#include <string>
#include <vector>

#include "judge/grading/run/judge_context.hpp"
#include "judge/model/grade_report.hpp"
#include "judge/sandbox/pool.hpp"
#include "tests/sandbox/harness/mode.hpp"

namespace judge::test {

struct Probe {
    std::string command;  // "limits spin 100" runs ./probe-limits spin 100
    Verdict expected = Verdict::accepted;
    Seconds time{10};
    Bytes memory = mebibytes(32);
    Bytes output = mebibytes(1);
    bool may_write = false;
    Bytes input{1};  // of blanks
    bool is_slow = false;
};

// Just under and just over each limit, and each way of dying.
std::vector<Probe> limit_probes();

// The real sandbox in the current mode, and the probe programs to run in it.
class ProbeRunner {
public:
    explicit ProbeRunner(sandbox::WantedLayers wanted = {});

    // As a submission on a test whose answer is "ok".
    TestResult grade(const Probe& probe);
    static sandbox::RunRequest request_for(const std::string& command);

    Scratch scratch;
    Progress progress;
    toolchain::Cache cache;
    sandbox::Pool pool;
    grading::JudgeContext context;

private:
    fs::path blanks(Bytes size);

    std::mutex mutex_;
};

// The helpers' processes and programs that descend from `process`, by the start of their name.
std::vector<pid_t> processes_named(std::string_view start, pid_t process);
// The cgroups that the sandboxes of `process` have at present for their runs.
std::vector<fs::path> run_cgroups_of(pid_t process);

}  // namespace judge::test
