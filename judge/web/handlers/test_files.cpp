#include "judge/web/handlers/test_files.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/codecs/sha256.hpp"
#include "judge/contest/rules/judgements.hpp"
#include "judge/contest/rules/judging.hpp"
#include "judge/queue/stored_report.hpp"
#include "judge/web/handlers/reports.hpp"
#include "judge/web/http/replies.hpp"

namespace judge::web {
namespace {

using ListedTests = std::vector<std::pair<std::string, grading::LineRules>>;

// Kept, since a package that is no longer in use has to be unpacked for it.
std::shared_ptr<const ListedTests> listed_tests(Services& services, const queue::PackageRef& package) {
    return services.cache.get("tests/" + package.hash, {}, Cache::Age::exact, [&] {
        const Problem problem = services.server.packages.get(package.problem_id, package.hash);
        ListedTests tests;
        for (const TestCase& test : problem.tests) {
            tests.emplace_back(test.name, grading::line_rules_for(problem, test));
        }
        return tests;
    });
}

void add_what_was_judged(const RequestContext& call, OpenedTest& test) {
    auto report = queue::read_stored<JudgingReport>(call.services.contest.store().report(test.judgement));
    if (report.graded.limits.time > Seconds(0)) {
        test.job.package.time_limit = std::chrono::round<Millis>(report.graded.limits.time);
    }
    const auto result = std::ranges::find(report.graded.tests, test.name, &TestResult::name);
    if (result == report.graded.tests.end()) {
        return;
    }
    test.result = *result;
    test.output_hash = report.output_hashes[test.name];
    contest::TestFileStore& files = call.server.judging.test_files;
    // A short output is whole in the report.
    if (result->excerpts && !files.find(test.output_hash) &&
        sha256(result->excerpts->output) == test.output_hash) {
        files.put(test.output_hash, result->excerpts->output);
    }
    test.kept_output = files.find(test.output_hash);
}

fs::path fetched_file(const RequestContext& call, queue::FetchTest job, TestFile kind) {
    // Less than the minute after which proxies give up.
    constexpr std::chrono::seconds patience{50};
    job.source = kind == TestFile::output ? job.source : std::nullopt;
    const std::optional<contest::FetchedTest> fetched = call.services.judging.test_fetches.get(job, patience);
    if (!fetched || !fetched->failure.empty()) {
        throw RequestError(ErrorKind::busy,
                           fetched ? "no worker could send this file: " + fetched->failure
                                   : "no worker has sent this file yet",
                           "See that a worker is running, and ask again.");
    }
    const queue::TestFiles& files = fetched->files;
    const std::array hashes{files.input, files.answer, files.output};
    const std::optional<fs::path> file =
        call.server.judging.test_files.find(hashes.at(static_cast<std::size_t>(kind)));
    if (!file) {
        throw RequestError(ErrorKind::missing, "the submission has no output for this test",
                           "See whether it compiled, or had a file for the test.");
    }
    return *file;
}

}  // namespace

OpenedTest open_test(const RequestContext& call, const std::string& ordinal) {
    OpenedTest test = call.read([&](const contest::View& view) {
        const contest::Submission& submission = view.own_submission(call.path("id"));
        const contest::ContestProblem& problem = view.problem(submission.problem_id);
        const contest::Judgement* named = named_judgement(call, view, submission);
        const contest::Judgement* judgement = named != nullptr && named->overridden_by.empty()
                                                  ? named
                                                  : contest::evidence_of(view.state, submission);
        const std::string revision = judgement != nullptr ? judgement->revision : problem.revision();
        return OpenedTest{.judgement = judgement != nullptr ? judgement->id : 0,
                          .job = {.package = {.problem_id = problem.id,
                                              .hash = revision.substr(0, revision.find('/')),
                                              .time_limit = contest::time_limit_of(view.state, problem)},
                                  .ordinal = static_cast<std::size_t>(contest::number_in(ordinal)),
                                  .source = queue::SourceRef{.hash = submission.source_hash,
                                                             .language = submission.language,
                                                             .entry_point = submission.entry_point}}};
    });
    const std::shared_ptr<const ListedTests> tests = listed_tests(call.services, test.job.package);
    test.test_count = tests->size();
    if (test.job.ordinal == 0 || test.job.ordinal > test.test_count) {
        throw RequestError(ErrorKind::missing, "the problem has no such test",
                           fmt::format("Its tests are numbered from 1 to {}.", test.test_count));
    }
    std::tie(test.name, test.rules) = tests->at(test.job.ordinal - 1);
    if (test.judgement != 0) {
        add_what_was_judged(call, test);
    }
    if (test.kept_output) {
        test.job.source.reset();
    }
    return test;
}

Response test_file_reply(const RequestContext& call, TestFile kind) {
    constexpr std::array endings{"in", "ans", "out"};
    const OpenedTest test = open_test(call, call.path("ordinal"));
    const bool is_output = kind == TestFile::output;
    const fs::path file =
        is_output && test.kept_output ? *test.kept_output : fetched_file(call, test.job, kind);
    Response response =
        file_reply(file, fmt::format("submission-{}-test-{}.{}", call.path("id"), test.job.ordinal,
                                     endings.at(static_cast<std::size_t>(kind))));
    response.set("Content-Type", "text/plain; charset=utf-8");
    if (is_output) {
        response.set("Judge-Output",
                     file.filename().native() == test.output_hash ? "as-judged" : "run-again");
    }
    return call.flag("view") ? response.set("Content-Disposition", "inline") : response;
}

}  // namespace judge::web
