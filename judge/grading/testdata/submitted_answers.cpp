#include "judge/grading/testdata/submitted_answers.hpp"

#include <fcntl.h>

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/codecs/sha256.hpp"
#include "judge/base/text/text.hpp"
#include "judge/grading/run/execution.hpp"
#include "judge/grading/test_run.hpp"
#include "judge/package/names.hpp"
#include "judge/toolchain/cache/cache_index.hpp"

namespace judge::grading {
namespace {

// Nothing for a file that is no output, such as an input or the program that made them.
std::optional<fs::path> without_output_ending(fs::path file) {
    const auto is_usual = [&] {
        const std::string ending = lower_case(file.extension().native());
        return ending == ".out" || ending == ".ans" || ending == ".txt" || ending == ".output";
    };
    while (is_usual()) {
        file.replace_extension();
    }
    return file.extension() == ".in" ? std::nullopt : std::optional(file);
}

bool ends_with_names(const std::string& path, const std::string& end) {
    return path == end || path.ends_with("/" + end);
}

// Null unless exactly one test is meant. "1.out" means secret/1 even if there is a sample/1.
const TestCase* test_meant_by(const Problem& problem, const fs::path& file) {
    const std::optional<fs::path> name = without_output_ending(file);
    std::vector<const TestCase*> meant;
    // From the whole path down to the bare name, since the outputs may be in folders of the user's own.
    for (std::string end = name.value_or("").native(); !end.empty() && meant.empty();) {
        for (const TestCase& test : problem.tests) {
            if (ends_with_names(test.name, end)) {
                meant.push_back(&test);
            }
        }
        const std::size_t slash = end.find('/');
        const std::string folder = end.substr(0, slash);
        // Without such a folder, a sample's output could pass for that of a secret test, or the reverse.
        end = slash == std::string::npos || folder == "sample" || folder == "secret" ? ""
                                                                                     : end.substr(slash + 1);
    }
    if (meant.size() > 1) {
        std::erase_if(meant, [](const TestCase* test) { return test->is_sample(); });
    }
    return meant.size() == 1 ? meant.front() : nullptr;
}

const TestCase* only_secret_test(const Problem& problem) {
    const auto is_secret = [](const TestCase& test) { return !test.is_sample(); };
    return std::ranges::count_if(problem.tests, is_secret) == 1
               ? &*std::ranges::find_if(problem.tests, is_secret)
               : nullptr;
}

}  // namespace

SubmittedAnswers::SubmittedAnswers(const Problem& problem, const fs::path& path)
    : name_(fs::weakly_canonical(path).filename()), output_limit_(problem.limits.output) {
    if (fs::is_directory(path)) {
        match_directory(problem, path);
    } else {
        open_input(path, "output file");
        const TestCase* test = test_meant_by(problem, path.relative_path());
        test = test != nullptr ? test : only_secret_test(problem);
        if (test != nullptr) {
            files_[test->name] = path;
        }
    }
    if (files_.empty()) {
        const std::string example = problem.tests.empty() ? "secret/1" : problem.tests.back().name;
        throw InputError(
            {.code = "no-outputs",
             .message = "this problem takes outputs, and nothing here is named after one of its tests",
             .hint = fmt::format("Give a folder with a file for each test, such as {}.out.", example),
             .file = path});
    }
}

void SubmittedAnswers::match_directory(const Problem& problem, const fs::path& path) {
    for (const fs::path& file : list_files(path, is_hidden, package::most_package_files)) {
        const TestCase* test = test_meant_by(problem, file);
        if (test == nullptr) {
            unmatched_.push_back(file);
        } else if (const auto [place, is_new] = files_.emplace(test->name, path / file); !is_new) {
            throw InputError({.code = "ambiguous-outputs",
                              .message = fmt::format("both {} and {} are outputs for the test {}",
                                                     place->second.lexically_relative(path).native(),
                                                     file.native(), test->name),
                              .hint = "Remove or rename one of them.",
                              .file = path});
        }
    }
}

std::string SubmittedAnswers::digest() const {
    Digest digest;
    for (const auto& [test, file] : files_) {
        digest.add(test).add(sha256_of_file(file));
    }
    return digest.hex();
}

Descriptor SubmittedAnswers::open_output(const TestCase& test) const {
    const auto file = files_.find(test.name);
    return file != files_.end() ? open_file(file->second, O_RDONLY) : Descriptor();
}

TestResult SubmittedAnswers::check_file(const Checker& checker, const TestCase& test, const fs::path& file,
                                        const std::stop_token& stop) const {
    TestResult too_large{.name = test.name,
                         .verdict = Verdict::output_limit_exceeded,
                         .message = fmt::format("the output is larger than {}", to_text(output_limit_)),
                         .message_source = MessageSource::run};
    // The limit is on the plain text, and an editor's encoding takes at most eight times as much.
    if (fs::file_size(file) / 8 > output_limit_.count) {
        return too_large;
    }
    const Descriptor output = open_as_plain_text(file);
    if (size_of(output.get()) > output_limit_) {
        return too_large;
    }
    const Check check = checker.check(test, output.get(), stop);
    TestResult result{.name = test.name,
                      .verdict = verdict_of(check.outcome),
                      .message = check.message,
                      .reported = check.reported,
                      .message_source = check.message_source,
                      .team_message = check.team_message};
    if (!check.accepted()) {
        result.hint = test.hint;
        result.excerpts = excerpts_of(test, output.get());
    }
    return result;
}

TestResult SubmittedAnswers::check(const Checker& checker, const TestCase& test,
                                   const std::stop_token& stop) const {
    const auto file = files_.find(test.name);
    try {
        TestResult result{.name = test.name,
                          .verdict = Verdict::wrong_answer,
                          .message = fmt::format("no output was submitted; name it {}.out", test.name),
                          .message_source = MessageSource::run};
        if (file != files_.end()) {
            result = check_file(checker, test, file->second, stop);
        }
        add_team_view(checker.problem(), test, result);
        return result;
    } catch (const std::exception& error) {
        return {.name = test.name,
                .verdict = Verdict::judge_error,
                .message = cause_and_remedy(error),
                .disk_was_full = toolchain::is_full_disk(error)};
    }
}

}  // namespace judge::grading
