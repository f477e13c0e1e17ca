#include "judge/classroom/marking.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <set>

#include "judge/audit/audit.hpp"
#include "judge/authoring/explain/explain.hpp"
#include "judge/authoring/matrix/time_limit.hpp"
#include "judge/base/codecs/sha256.hpp"
#include "judge/base/parallel.hpp"
#include "judge/base/text/text.hpp"
#include "judge/classroom/bugs/bugs.hpp"
#include "judge/classroom/download/handouts.hpp"
#include "judge/classroom/judging/marking_context.hpp"
#include "judge/grading/grader.hpp"
#include "judge/model/disclosure.hpp"

namespace judge::classroom {
namespace {

void require_markable(const Problem& problem) {
    if (problem.submit_answer) {
        throw InputError({.code = "unsupported-package",
                          .message = "a class is marked on programs, and this problem takes outputs",
                          .hint = "Use `judge grade` with each student's folder of outputs.",
                          .file = problem.manifest()});
    }
    if (problem.tests.empty()) {
        throw InputError({.code = "no-answer",
                          .message = "no test has an answer, so there is nothing to mark by",
                          .hint = "Save each answer beside its input, as 1.in and 1.out.",
                          .file = problem.directory});
    }
}

bool is_wholly_disclosed(const Problem& problem, const std::string& name) {
    const auto test = std::ranges::find(problem.tests, name, &TestCase::name);
    if (test == problem.tests.end()) {
        return false;
    }
    const Disclosure shown = disclosure_of(problem, *test);
    return shown.full_feedback && shown.input.is_judged_file && shown.answer.is_judged_file &&
           problem.output_validators.empty();
}

void explain_in_depth(MarkingContext& marking, const Program& program, GradeReport report, bool reveals_tests,
                      Failure& failure) {
    const TestResult* test = failure_to_tell(report, reveals_tests);
    if (test == nullptr || (!reveals_tests && !is_wholly_disclosed(marking.problem, test->name))) {
        return;
    }
    report.tests = std::vector{*test};
    if (const auto found = authoring::explain(marking.judge, marking.problem, program, report)) {
        failure.explanation =
            printable((found->line > 0 ? fmt::format("on line {}: ", found->line) : "") + found->message);
        failure.source_line = printable(found->source_line);
        if (found->is_shrunk) {
            failure.test += ", made smaller";
            failure.message.clear();
            failure.errors.clear();
            failure.input = printable(found->input);
            failure.expected = printable(found->expected.value_or(""));
            failure.output = printable(found->output.value_or(""));
        }
    }
}

struct ClassJudge {
    MarkingContext& marking;
    const grading::Grader& grader;
    Explaining explaining;
    std::atomic<std::size_t> judged_now = 0;

    Judgement judgement_for(const Program& program) {
        const std::string key =
            sha256(fmt::format("{} {}", marking.key_of(program), static_cast<int>(explaining)));
        if (std::optional<Judgement> remembered = marking.store.find<Judgement>(key)) {
            return std::move(*remembered);
        }
        const GradeReport report = grader.grade(program, marking.jobs());
        Judgement judgement = judgement_of(marking.problem, program, report);
        if (explaining != Explaining::none) {
            const bool reveals = explaining == Explaining::all_tests;
            explain_in_depth(marking, program, report, reveals,
                             reveals ? judgement.full_failure : judgement.disclosed_failure);
        }
        ++judged_now;
        if (judgement.verdict != Verdict::judge_error) {
            marking.store.keep(key, judgement);
        }
        return judgement;
    }

    void mark(MarkedStudent& marked, double max_score) {
        Student& student = marked.student;
        try {
            if (student.program) {
                grading::require_allowed(marking.problem, *student.program);
                marked.judgement = judgement_for(*student.program);
            }
        } catch (const InputError& error) {
            student.fault =
                printable_line(error.diagnostic().located_message() + ". " + error.diagnostic().hint);
        } catch (const JudgeError& error) {
            marked.judgement = Judgement{.message = printable(cause_and_remedy(error))};
        }
        if (!marked.judgement) {
            marked.mark = 0;
        } else if (marked.judgement->verdict != Verdict::judge_error) {
            marked.mark = rounded_mark(marked.judgement->score, max_score);
        }
    }
};

// The static tests, which only judgements name, and then the others.
std::vector<std::string> names_of_tests(const Problem& problem, const std::vector<MarkedStudent>& students) {
    std::vector<std::string> names;
    names.reserve(problem.tests.size());
    for (const TestCase& test : problem.tests) {
        names.push_back(printable(test.name));
    }
    for (const MarkedStudent& marked : students) {
        if (marked.judgement && marked.judgement->runs.size() > names.size()) {
            names.clear();
            std::ranges::transform(marked.judgement->runs, std::back_inserter(names), &Run::test);
        }
    }
    return names;
}

similarity::Submission submission_of(const Program& program, std::string name) {
    similarity::Submission submission{.name = std::move(name),
                                      .files = program.files,
                                      .syntax = &toolchain::language_named(program.language).syntax};
    if (!program.is_directory && program.files.size() == 1) {
        submission.files = {{program.name, program.files.begin()->second}};
    }
    return submission;
}

void compare_sources(MarkingContext& marking, const std::vector<similarity::Submission>& handed_out,
                     ClassReport& report) {
    for (const MarkedStudent& marked : report.students) {
        const Student& student = marked.student;
        if (!student.program) {
            continue;
        }
        similarity::Submission& submission =
            report.compared.emplace_back(submission_of(*student.program, marked.label));
        submission.author = student.id;
        for (const Run& run : marked.judgement.value_or(Judgement{}).runs) {
            if (run.verdict == Verdict::wrong_answer) {
                submission.wrong_outputs.push_back({.test = run.test, .output = run.output});
            }
        }
    }
    report.comparing.base = attached_handouts(marking.problem);
    std::ranges::copy(handed_out, std::back_inserter(report.comparing.base));
    report.comparing.jobs = marking.jobs();
    marking.progress.show("Comparing the sources", 0, 0);
    report.similar = similarity::compare(report.compared, report.comparing);
}

}  // namespace

ClassReport mark_class(grading::JudgeContext& context, Problem problem, std::vector<Student> students,
                       const MarkingOptions& options, const ResultStore& store) {
    problem.unanswered_tests.clear();
    require_markable(problem);
    problem = authoring::with_time_limit(context, std::move(problem));
    MarkingContext marking(context, problem, store);
    marking.progress.show("Preparing the tests", 0, 0);
    const grading::Grader grader(marking.judge, audit::lookup_tables, problem,
                                 {.go_on_after_failure = true, .detail = grading::Detail::differences});

    ClassReport report{.problem_name = printable_line(problem.name.empty() ? problem.id : problem.name)};
    if (problem.scoring && has_package_score(problem)) {
        report.max_score = problem.scoring->max_score;
    }
    std::multiset<std::string> names;
    for (const Student& student : students) {
        names.insert(student.name);
    }
    for (Student& student : students) {
        std::string label = student.name + (names.count(student.name) > 1 ? " (" + student.id + ")" : "");
        report.students.push_back({.student = std::move(student), .label = std::move(label)});
    }
    const std::size_t total = report.students.size();
    ClassJudge class_judge{.marking = marking, .grader = grader, .explaining = options.explaining};
    std::atomic<std::size_t> done = 0;
    marking.progress.show("Judging the class", 0, total);
    parallel_for(total, marking.jobs(), [&](std::size_t index) {
        class_judge.mark(report.students[index], report.max_score);
        const std::size_t count = ++done;
        marking.progress.show("Judging the class", count, total);
        if (count % 25 == 0) {
            marking.progress.record(fmt::format("Judged {} of {} students", count, total));
        }
    });
    report.judged_now = class_judge.judged_now;
    report.tests = names_of_tests(problem, report.students);
    sort_by_bug(marking, options.search_time, report);
    compare_sources(marking, options.handed_out, report);
    return report;
}

}  // namespace judge::classroom
