#pragma once

#include <optional>

#include "judge/base/files/temporary_directory.hpp"
#include "judge/grading/run/judge_context.hpp"
#include "judge/model/problem.hpp"

namespace judge::grading {

// The directory in which one of a package's validators runs once: its program, the files that it is given,
// and a folder for its feedback. The names that we add are hidden, which none of a validator's own can be.
class ValidatorDirectory {
public:
    static constexpr const char* feedback_folder = ".feedback/";
    static constexpr const char* next_input_name = "nextpass.in";

    // The program goes into `subfolder`, if there is one.
    ValidatorDirectory(JudgeContext& context, const toolchain::Executable& validator, const Limits& limits,
                       const fs::path& subfolder = {});

    const fs::path& path() const { return directory_.path(); }
    // These three return the name under which the validator finds the file.
    std::string add(const std::string& name, int file) const;
    std::string add_input(const TestCase& test) const;
    std::string add_answer(const TestCase& test) const;
    // Where the format asks for it, adds the submission's sources and binaries, apart from any whose name is
    // taken or hidden.
    void add_submission(const Problem& problem, const toolchain::Executable& submission) const;
    // Starts with the feedback of the pass before, less the input that it made.
    void continue_from(const ValidatorDirectory& earlier) const;

    sandbox::RunRequest request(const std::vector<std::string>& arguments,
                                const std::vector<std::string>& more_arguments) const;
    const sandbox::RunLimits& limits() const { return request_.limits; }

    // Whatever its kind.
    bool has_feedback(const std::string& name) const;
    // Empty unless it is an ordinary file.
    Descriptor open_feedback(const std::string& name) const;
    // The start of it, or nothing.
    std::string read_feedback(const std::string& name) const;
    fs::path next_input() const { return path() / feedback_folder / next_input_name; }

private:
    Descriptor open_feedback_folder() const;

    TemporaryDirectory directory_;
    sandbox::RunRequest request_;
    bool switches_user_;
};

}  // namespace judge::grading
