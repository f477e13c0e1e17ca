#include "judge/grading/check/static_validation.hpp"

#include "judge/grading/check/validator_protocol.hpp"
#include "judge/grading/run/execution.hpp"
#include "judge/grading/run/package_program.hpp"
#include "judge/model/disclosure.hpp"
#include "judge/sandbox/repeat.hpp"
#include "judge/toolchain/cache/cache_index.hpp"
#include "judge/toolchain/source/entry_point.hpp"
#include "judge/toolchain/source/source.hpp"

namespace judge::grading {
namespace {

// Side by side, so that a validator that reads all of its working directory does not judge its own source.
constexpr const char* static_validator_folder = "validator";
constexpr const char* static_submission_folder = "submission";

// A lone file is built under a name of ours, but the validator may care about the user's.
std::map<std::string, std::string> files_as_submitted(const Program& submission) {
    const fs::path name = fs::path(submission.name).filename();
    if (submission.is_directory || submission.files.empty() || toolchain::language_of(name) == nullptr) {
        return submission.files;
    }
    std::map<std::string, std::string> files = submission.files;
    auto own = files.extract(toolchain::lone_file_of(submission));
    files[name] = std::move(own.mapped());
    return files;
}

std::string submitted_entry_point(const Program& submission) {
    Program submitted = submission;
    submitted.files = files_as_submitted(submission);
    return toolchain::entry_point_of(submitted);
}

void lay_out_submission(const fs::path& folder, const Program& submission,
                        const toolchain::Executable& built) {
    fs::create_directory(folder);
    fs::permissions(folder, fs::perms::all);
    link_program(built, folder);
    for (const auto& [name, content] : submission.files) {
        fs::remove(folder / name);
    }
    for (const auto& [name, content] : files_as_submitted(submission)) {
        write_file(folder / name, content);
    }
}

// A command names the program's own files from its own directory.
void start_beside(sandbox::RunRequest& request, const toolchain::Executable& validator,
                  std::size_t own_words) {
    request.start_in = static_submission_folder;
    for (std::string& word : std::span(request.command).first(own_words)) {
        std::error_code ignored;
        if (!word.empty() && fs::path(word).is_relative() &&
            fs::exists(validator.directory / word, ignored)) {
            word = (fs::path("..") / static_validator_folder / word).lexically_normal();
        }
    }
}

Check run_static_validator(JudgeContext& context, const Problem& problem,
                           const toolchain::Executable& validator, const Program& submission,
                           const toolchain::Executable& built, const StaticTest& test,
                           const std::stop_token& stop) {
    const std::vector<std::string> arguments{language_code_of(submission), submitted_entry_point(submission),
                                             std::string("../") + ValidatorDirectory::feedback_folder};
    std::shared_ptr<const ValidatorDirectory> workdir;
    const sandbox::RunResult run = sandbox::repeat_if_killed([&] {
        workdir =
            std::make_shared<ValidatorDirectory>(context, validator, problem.limits, static_validator_folder);
        lay_out_submission(workdir->path() / static_submission_folder, submission, built);
        sandbox::RunRequest request = workdir->request(arguments, test.arguments);
        start_beside(request, validator, request.command.size() - arguments.size() - test.arguments.size());
        return context.runner.run(request, stop);
    });
    return with_score_checked(problem, read_validator_run(problem, "static validator", run, workdir, nullptr),
                              false);
}

}  // namespace

void StaticValidator::build() {
    if (problem_.static_tests.empty()) {
        return;
    }
    if (problem_.static_validator.empty()) {
        throw JudgeError({.code = "package-program-failed",
                          .message = "the problem has a static test, but no static validator",
                          .hint = "Add static_validator/, or remove static_validation_score.",
                          .file = problem_.directory});
    }
    validator_ =
        build_or_blame(context_, read_tool(problem_, problem_.static_validator), problem_.static_validator);
}

std::vector<TestResult> StaticValidator::check_all(const Program& submission,
                                                   const toolchain::Executable& built) const {
    std::vector<TestResult> results;
    results.reserve(problem_.static_tests.size());
    for (const StaticTest& test : problem_.static_tests) {
        results.push_back(check(submission, built, test));
    }
    return results;
}

TestResult StaticValidator::check(const Program& submission, const toolchain::Executable& built,
                                  const StaticTest& test) const {
    const std::string name = test.group + "/static";
    if (!validator_) {
        return {.name = name, .message = "the static validator has not been built"};
    }
    try {
        const Check check =
            run_static_validator(context_, problem_, *validator_, submission, built, test, context_.stop);
        TestResult result{.name = name,
                          .verdict = verdict_of(check.outcome),
                          .message = check.message,
                          .reported = check.reported,
                          .team_message = check.team_message};
        result.team_view = team_view_of_static(result);
        return result;
    } catch (const std::exception& error) {
        return {.name = name,
                .verdict = Verdict::judge_error,
                .message = cause_and_remedy(error),
                .disk_was_full = toolchain::is_full_disk(error)};
    }
}

}  // namespace judge::grading
