#include "judge/grading/check/validator_directory.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <set>

#include "judge/base/files/system_call.hpp"
#include "judge/grading/run/execution.hpp"
#include "judge/toolchain/compile/tool_run.hpp"

namespace judge::grading {
namespace {

sandbox::RunLimits validator_limits(const Limits& limits) {
    return toolchain::tool_limits(limits.validation_time, limits.validation_memory, limits.validation_output);
}

// A link shares the file itself, so the validator must be able to read it and unable to change it.
bool is_worth_linking(int file, bool switches_user) {
    struct stat status{};
    checked(::fstat(file, &status), "inspect a file");
    const bool is_out_of_reach = switches_user && status.st_uid == ::geteuid();
    const mode_t writers = is_out_of_reach ? S_IWOTH : S_IWUSR | S_IWGRP | S_IWOTH;
    return Bytes{static_cast<std::uint64_t>(status.st_size)} > kibibytes(64) &&
           (status.st_mode & S_IROTH) != 0 && (status.st_mode & writers) == 0;
}

void make_open_folder(const fs::path& path) {
    fs::create_directory(path);
    fs::permissions(path, fs::perms::all);
}

}  // namespace

ValidatorDirectory::ValidatorDirectory(JudgeContext& context, const toolchain::Executable& validator,
                                       const Limits& limits, const fs::path& subfolder)
    : directory_(toolchain::writable_directory(context.runner, context.cache.scratch(), validator.runtime)),
      request_(validator.request(validator_limits(limits))),
      switches_user_(context.runner.switches_user()) {
    link_program(validator, path() / subfolder);
    make_open_folder(path() / feedback_folder);
    request_.directory = path();
    request_.writable = true;
}

std::string ValidatorDirectory::add(const std::string& name, int file) const {
    const std::string source = "/proc/self/fd/" + std::to_string(file);
    // A file in memory or on another file system cannot be linked.
    if (!is_worth_linking(file, switches_user_) ||
        ::linkat(AT_FDCWD, source.c_str(), AT_FDCWD, (path() / name).c_str(), AT_SYMLINK_FOLLOW) != 0) {
        seek_to_start(file);
        copy_rest(file, create_file(path() / name, read_only_mode).get());
    }
    return name;
}

std::string ValidatorDirectory::add_input(const TestCase& test) const {
    return add(".test.in", open_test_input(test).get());
}

std::string ValidatorDirectory::add_answer(const TestCase& test) const {
    // An interactor also runs before there is an answer, to make it.
    return add(".test.ans", open_test_answer(test).get());
}

void ValidatorDirectory::add_submission(const Problem& problem,
                                        const toolchain::Executable& submission) const {
    if (problem.format != PackageFormat::icpc_2025_09) {
        return;
    }
    // Python looks for modules beside a script's real path. So the validator moves into a folder of its own,
    // where no submitted math.py can be, and leaves links under its old names.
    const fs::path own_folder = ".validator";
    make_open_folder(path() / own_folder);
    std::set<fs::path> own_names;
    for (const fs::path& entry : sorted_entries(path())) {
        if (const fs::path name = entry.filename(); !name.native().starts_with('.')) {
            fs::rename(entry, path() / own_folder / name);
            fs::create_symlink(own_folder / name, entry);
            own_names.insert(name);
        }
    }
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(submission.directory)) {
        fs::path name = entry.path().lexically_relative(submission.directory);
        if (const auto given = submission.own_names.find(name); given != submission.own_names.end()) {
            const bool is_free = !given->second.starts_with('.') && !own_names.contains(given->second) &&
                                 !fs::exists(submission.directory / given->second);
            name = is_free ? fs::path(given->second) : name;
        }
        if (entry.is_regular_file() && !name.native().starts_with('.') &&
            !own_names.contains(*name.begin())) {
            link_file(entry, path() / name);
        }
    }
}

void ValidatorDirectory::continue_from(const ValidatorDirectory& earlier) const {
    // A copy, so that a pass can be run again from the same start.
    const fs::path from = earlier.path() / feedback_folder;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(from)) {
        const fs::path name = entry.path().lexically_relative(from);
        const fs::path to = path() / feedback_folder / name;
        if (fs::is_directory(entry.symlink_status())) {
            make_open_folder(to);
        } else if (fs::is_regular_file(entry.symlink_status()) && name != next_input_name) {
            copy_rest(open_file(entry.path(), O_RDONLY).get(), create_file(to, 0666).get());
        }
    }
}

sandbox::RunRequest ValidatorDirectory::request(const std::vector<std::string>& arguments,
                                                const std::vector<std::string>& more_arguments) const {
    sandbox::RunRequest request = request_;
    request.command.insert(request.command.end(), arguments.begin(), arguments.end());
    request.command.insert(request.command.end(), more_arguments.begin(), more_arguments.end());
    return request;
}

Descriptor ValidatorDirectory::open_feedback_folder() const {
    // Without the final slash, with which a link would be followed.
    return try_open_at(AT_FDCWD, (path() / feedback_folder).parent_path(), O_PATH | O_DIRECTORY | O_NOFOLLOW);
}

bool ValidatorDirectory::has_feedback(const std::string& name) const {
    struct stat status{};
    return ::fstatat(open_feedback_folder().get(), name.c_str(), &status, AT_SYMLINK_NOFOLLOW) == 0;
}

Descriptor ValidatorDirectory::open_feedback(const std::string& name) const {
    const Descriptor folder = open_feedback_folder();
    return folder ? open_left_file(folder, name) : Descriptor();
}

std::string ValidatorDirectory::read_feedback(const std::string& name) const {
    const Descriptor file = open_feedback(name);
    return file ? read_up_to(file.get(), kibibytes(64)) : "";
}

}  // namespace judge::grading
