#pragma once

#include <optional>
#include <string>

namespace judge::authoring {

// One thing that went wrong in a run.
struct Fault {
    std::string cause;    // a stable name, such as "index-out-of-range"
    std::string message;  // a plain sentence, without its full stop
    // In the submission, where that is known.
    std::string file{};
    int line = 0;
    std::string source_line{};
};

// Why a submission failed a test. All of its text may come from the submission or from the test.
struct Explanation : Fault {
    std::string test{};
    // If so, nothing else here may reach a contest's teams: even a line number tells of the input.
    bool is_secret = true;

    // The start of the test's input or, once shrunk, of the smallest one found that gets WA too.
    std::string input{};
    bool is_shrunk = false;
    // For WA, on that input.
    std::optional<std::string> expected{};
    std::optional<std::string> output{};
};

}  // namespace judge::authoring
