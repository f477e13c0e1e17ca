#include "judge/worker/jobs.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>

#include "judge/audit/audit.hpp"
#include "judge/authoring/matrix/time_limit.hpp"
#include "judge/authoring/verify/verify.hpp"
#include "judge/base/text/text.hpp"
#include "judge/classroom/marking.hpp"
#include "judge/classroom/pages/report_page.hpp"
#include "judge/grading/run/probes.hpp"
#include "judge/grading/testdata/samples.hpp"
#include "judge/model/disclosure.hpp"
#include "judge/toolchain/cache/cache_index.hpp"
#include "judge/toolchain/source/source.hpp"
#include "judge/worker/cache_paths.hpp"
#include "judge/worker/failed_outputs.hpp"
#include "judge/worker/http_client.hpp"
#include "judge/worker/input_run.hpp"
#include "judge/worker/similar_sources.hpp"
#include "judge/worker/statement_jobs.hpp"

namespace judge::worker {
namespace {

// These keep a result within one message of the broker.
constexpr std::size_t most_excerpts = 10;
constexpr std::size_t most_listed_tests = 10'000;
constexpr std::size_t most_listed_findings = 100;
constexpr Bytes room_for_samples = kibibytes(512);

// What the handlers work with.
struct Tools {
    grading::JudgeContext& context;
    PackageCache& packages;
};

// Validators read a submitted answer from a file.
GradeReport grade_answers(const Tools& tools, const grading::Grader& grader, const package::Files& files,
                          const grading::OutputSink& on_output) {
    const TemporaryDirectory work(tools.context.cache.scratch(), "answers-");
    const fs::path folder = work.path() / "submission";
    make_directories(folder);
    for (const auto& [name, content] : files) {
        write_file(folder / name, content);
    }
    const std::vector<fs::path> at_top = sorted_entries(folder);
    return grader.grade(
        grading::SubmittedAnswers(grader.problem(), at_top.size() == 1 ? at_top.front() : folder),
        tools.context.runner.slots(), on_output);
}

// Only a worker can decode a source, since what a compiler needs is in its own table of languages.
Program decoded_program(const Problem& problem, const package::Files& files, const queue::SourceRef& source) {
    Program program = toolchain::program_from(files, source.language, problem.limits.code);
    program.entry_point = program.is_directory ? source.entry_point : "";
    return program;
}

// What was sent is no program for this problem, which is the team's to mend.
GradeReport unusable_source(const Problem& problem, const InputError& error) {
    GradeReport unusable;
    unusable.verdict = Verdict::compile_error;
    unusable.message = error.diagnostic().message;
    unusable.limits = problem.limits;
    return unusable;
}

GradeReport grade_source(const Tools& tools, const grading::Grader& grader, const queue::SourceRef& source,
                         const grading::OutputSink& on_output = {}) {
    const package::Files files = tools.packages.files(source);
    try {
        if (grader.problem().submit_answer) {
            return grade_answers(tools, grader, files, on_output);
        }
        return grader.grade(decoded_program(grader.problem(), files, source), tools.context.runner.slots(),
                            on_output);
    } catch (const InputError& error) {
        return unusable_source(grader.problem(), error);
    }
}

// A difference quotes the answer and the output, so a team gets it only where it may have both.
void share_differences(const Problem& problem, const GradeReport& graded,
                       std::vector<TestResult>& team_tests) {
    for (const TestResult& result : graded.tests) {
        if (!result.difference || !result.team_view || !result.team_view->has_output) {
            continue;
        }
        const auto test = std::ranges::find(problem.tests, result.name, &TestCase::name);
        const auto shared = std::ranges::find(team_tests, result.name, &TestResult::name);
        if (test != problem.tests.end() && shared != team_tests.end() && shared->excerpts &&
            disclosure_of(problem, *test).answer.is_judged_file) {
            shared->difference = result.difference;
        }
    }
}

JudgingReport judging_report(const Problem& problem, GradeReport graded) {
    for (std::size_t differing = 0; TestResult & test : graded.tests) {
        if (test.difference && ++differing > most_tests_in_full) {
            test.difference.reset();
        }
    }
    JudgingReport report{.team_tests = team_tests_of(graded)};
    share_differences(problem, graded, report.team_tests);
    for (std::size_t failed = 0; TestResult & test : graded.tests) {
        if (test.excerpts && ++failed > most_excerpts) {
            test.excerpts.reset();
        }
        if (!test.excerpts) {
            test.team_message.clear();
        }
    }
    if (graded.tests.size() > most_listed_tests) {
        graded.tests.erase(graded.tests.begin() + most_listed_tests - 1, graded.tests.end() - 1);
    }
    for (const TestCase& test : problem.tests) {
        report.ordinals.emplace(test.name, report.ordinals.size() + 1);
    }
    report.graded = std::move(graded);
    return report;
}

// The handlers, one for each kind of job.

JudgingReport handle(const Tools& tools, const queue::Grade& job) {
    const auto grader = tools.packages.grader(job.package, grading::Selection::all);
    FailedOutputs outputs(grader->problem());
    const auto keep = [&](const TestResult& result, int output) { outputs.add(result, output); };
    JudgingReport report = judging_report(grader->problem(), grade_source(tools, *grader, job.source, keep));
    outputs.upload(tools.packages, report);
    return report;
}

JudgingReport handle(const Tools& tools, const queue::RunOnSamples& job) {
    const auto grader = tools.packages.grader(job.package, grading::Selection::samples);
    return judging_report(grader->problem(), grade_source(tools, *grader, job.source));
}

queue::SimilarityReport handle(const Tools& tools, const queue::FindSimilar& job) {
    return find_similar(tools.packages, job, tools.context.stop);
}

queue::ClassReportFile handle(const Tools& tools, const queue::ReportOnClass& job) {
    const Problem problem = tools.packages.problem(job.package);
    std::vector<classroom::Student> students;
    for (const queue::ClassMember& member : job.members) {
        students.push_back({.id = member.id, .name = member.name, .late = member.is_late});
        try {
            if (member.source) {
                students.back().program =
                    decoded_program(problem, tools.packages.files(*member.source), *member.source);
            } else {
                students.back().fault = "Nothing was submitted.";
            }
        } catch (const InputError& error) {
            students.back().fault = printable_line(cause_and_remedy(error));
        }
    }
    classroom::ClassReport report = classroom::mark_class(tools.context, problem, std::move(students), {});
    report.notes.emplace_back(
        "The marks here come from running every test again, with no late factor and no override. Those that "
        "count "
        "are on the contest's page Marks.");
    return {.hash = tools.packages.upload(classroom::report_page(report))};
}

queue::InputRun handle(const Tools& tools, const queue::RunOnInput& job) {
    const Problem problem = authoring::with_time_limit(tools.context, tools.packages.problem(job.package));
    const package::Files files = tools.packages.files(job.source);
    const std::string input = tools.packages.content(job.input_hash);
    try {
        return run_on_input(tools.context, problem, decoded_program(problem, files, job.source), input);
    } catch (const InputError& error) {
        return {.report = {.graded = unusable_source(problem, error)}};
    }
}

queue::TestFiles handle(const Tools& tools, const queue::FetchTest& job) {
    const auto whole = [](int file) { return read_range(file, {}, size_of(file)); };
    const Problem problem = authoring::with_time_limit(tools.context, tools.packages.problem(job.package));
    const grading::TestSet set = grading::build_tests(tools.context, problem, grading::Selection::all);
    const TestCase& test = set.tests.at(job.ordinal - 1);
    std::optional<std::string> output;
    queue::TestFiles files;
    if (job.source) {
        // Not the cached grader, which runs every test, and may have another version of the package.
        const grading::Grader grader(tools.context, audit::lookup_tables, problem,
                                     {.only_tests = {test.name}});
        const GradeReport graded =
            grade_source(tools, grader, *job.source, [&](const TestResult& result, int file) {
                files.verdict = result.verdict;
                output = whole(file);
            });
        if (!output && graded.verdict == Verdict::judge_error) {
            throw std::runtime_error(graded.message);
        }
    }
    files.input = tools.packages.upload(whole(grading::open_test_input(test).get()));
    files.answer = tools.packages.upload(whole(grading::open_test_answer(test).get()));
    files.output = output ? tools.packages.upload(*output) : "";
    return files;
}

queue::Preparation handle(const Tools& tools, const queue::Prepare& job) {
    const Problem problem = authoring::with_time_limit(tools.context, tools.packages.problem(job.package));
    const grading::TestSet set = grading::build_tests(tools.context, problem, grading::Selection::all);
    queue::Preparation preparation{.time_limit = problem.limits.time};
    const std::vector<grading::Sample> samples = grading::shown_samples(problem, set.tests);
    const std::vector<std::string> interactions = grading::shown_interactions(problem);
    const Bytes share{room_for_samples.count / (2 * samples.size() + interactions.size() + 1)};
    for (const grading::Sample& sample : samples) {
        preparation.samples.push_back(
            {.name = sample.name,
             .input = excerpt(sample.input, share),
             .answer = excerpt(sample.answer, share),
             .is_cut = std::max(sample.input.size(), sample.answer.size()) > share.count});
    }
    for (const std::string& interaction : interactions) {
        preparation.interactions.push_back(excerpt(interaction, share));
    }
    prepare_documents(tools.context, problem, preparation);
    return preparation;
}

queue::BookletPart handle(const Tools& tools, const queue::PrintBooklet& job) {
    return booklet_part(tools.context, tools.packages, job);
}

queue::PackageVerification handle(const Tools& tools, const queue::Verify& job) {
    const Problem problem = tools.packages.problem(job.package);
    const authoring::Verification verification = authoring::verify(tools.context, problem, {});
    queue::PackageVerification report{.ok = verification.ok, .solutions = verification.solutions.size()};
    for (const authoring::Finding& finding : verification.findings.all) {
        if (report.findings.size() < most_listed_findings) {
            report.findings.push_back({.is_error = finding.severity == authoring::Severity::error,
                                       .message = replace_all(finding.diagnostic.located_message(),
                                                              (problem.directory / "").native(), ""),
                                       .hint = finding.diagnostic.hint});
        }
    }
    return report;
}

queue::CheckOutcome handle(const Tools& tools, const queue::ProbeLanguage& job) {
    const toolchain::Language& language = toolchain::language_named(job.language);
    const std::string failure = grading::try_language(tools.context, language);
    return {.ok = failure.empty(),
            .message = failure.empty() ? tools.context.compiler.installation(language).version : failure};
}

template <typename Kind>
Attempt attempt_job(const Tools& tools, const Kind& job) {
    Attempt attempt;
    queue::JobResult& result = attempt.result;
    try {
        queue::Done<Kind> done{.report = handle(tools, job)};
        if constexpr (std::is_same_v<typename Kind::Report, JudgingReport>) {
            if (const GradeReport& graded = done.report.graded; graded.verdict == Verdict::judge_error) {
                result.failure = "judge error: " + graded.message;
                attempt.disk_was_full =
                    graded.disk_was_full || std::ranges::any_of(graded.tests, &TestResult::disk_was_full);
            }
        }
        result.outcome = std::move(done);
    } catch (const std::exception& error) {
        result.failure = cause_and_remedy(error);
        result.handed_back = diagnose(error).code == unreachable_server;
        attempt.disk_was_full = toolchain::is_full_disk(error);
    }
    if constexpr (requires { job.package; }) {
        if (!result.failure.empty()) {
            tools.packages.forget(job.package);
        }
    }
    return attempt;
}

}  // namespace

Attempt perform(grading::JudgeContext& context, PackageCache& packages, const queue::Ticket& ticket) {
    const Tools tools{.context = context, .packages = packages};
    Attempt attempt = std::visit([&](const auto& job) { return attempt_job(tools, job); }, ticket.job);
    attempt.result.attempt = ticket.attempt;
    remove_cache_paths(attempt.result, context.cache.root());
    return attempt;
}

}  // namespace judge::worker
