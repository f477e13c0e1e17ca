#pragma once

#include <map>
#include <variant>

#include "judge/base/time.hpp"
#include "judge/model/judging_report.hpp"
#include "judge/model/source_match.hpp"

// The queue gets work from those who want it done to those who can do it. It knows no contest.
//
// A JobSource hands the Dispatcher a Task for each piece of work that it waits for. When a worker has a free
// slot, the task whose turn it is gives a Job: a plain value with all that the worker needs to know. The job
// travels in a Ticket, which is one attempt under a lease, and a JobResult comes back for the task to record.
// A JobQueue only carries these messages, and the WorkerRegistry remembers who is there.
//
// To add a kind of job, define it here and name it in JobKinds, give it and its report a codec in codec.cpp,
// and give it a handler in judge/worker/jobs.cpp.
namespace judge::queue {

// Packages and sources are too large for a message, so a job names them by the hashes of their ZIP archives.
struct PackageRef {
    std::string problem_id{};
    std::string hash{};
    std::optional<Millis> time_limit{};  // in place of the package's own
};

struct SourceRef {
    std::string hash{};
    std::string language{};
    std::string entry_point{};
};

struct Grade {
    static constexpr std::string_view kind = "grade";
    using Report = JudgingReport;

    PackageRef package{};
    SourceRef source{};
};

// Goes on after a sample has failed.
struct RunOnSamples {
    static constexpr std::string_view kind = "run-on-samples";
    using Report = JudgingReport;

    PackageRef package{};
    SourceRef source{};
};

struct ComparedSource {
    std::int64_t submission = 0;
    SourceRef source{};
    std::size_t author = 0;
    std::size_t problem = 0;  // 0 is the job's own; the others only show what is a template
};

struct SimilarSources {
    std::int64_t a = 0;
    std::int64_t b = 0;
    double score = 0;
    std::size_t cluster = 0;
    std::vector<SourceMatch> matches{};
};

struct SimilarityReport {
    std::vector<SimilarSources> pairs{};  // the most similar, in that order
    std::size_t found = 0;                // with those that did not fit
    std::size_t skipped = 0;
};

// Compares the submissions to one problem with each other.
struct FindSimilar {
    static constexpr std::string_view kind = "find-similar";
    using Report = SimilarityReport;

    PackageRef package{};
    std::vector<ComparedSource> sources{};
};

struct ClassMember {
    std::string id{};
    std::string name{};
    std::optional<SourceRef> source{};
    bool is_late = false;
};

struct ClassReportFile {
    std::string hash{};  // of the page, which the worker has sent to the server
};

// Makes the report of `judge class`.
struct ReportOnClass {
    static constexpr std::string_view kind = "report-on-class";
    using Report = ClassReportFile;

    PackageRef package{};
    std::vector<ClassMember> members{};
};

struct InputRun {
    JudgingReport report{};  // AC says only that the program ended well
    std::string output{};    // its start
    Bytes output_size{};
    std::string errors{};  // their start
    Seconds cpu_time{};
    Bytes memory{};

    bool depends_on_clock() const { return report.depends_on_clock(); }
};

// Under the problem's limits, with no checker or interactor.
struct RunOnInput {
    static constexpr std::string_view kind = "run-on-input";
    using Report = InputRun;

    PackageRef package{};
    SourceRef source{};
    std::string input_hash{};
};

// By their hashes.
struct TestFiles {
    std::string input{};
    std::string answer{};
    std::string output{};  // empty if no program was run, or it did not compile
    std::optional<Verdict> verdict{};
};

// Sends the server a test's files, which may exist only once a worker has generated them.
struct FetchTest {
    static constexpr std::string_view kind = "fetch-test";
    using Report = TestFiles;

    PackageRef package{};
    std::size_t ordinal = 0;
    std::optional<SourceRef> source{};  // to be run on the test for its output
};

struct PreparedSample {
    std::string name{};
    std::string input{};
    std::string answer{};
    bool is_cut = false;
};

struct PackageFinding {
    bool is_error = false;
    std::string message{};
    std::string hint{};
};

// Of a drawing or a figure in PDF.
struct PreparedPicture {
    std::string png{};
    std::size_t width_pixels = 0;
};

// The server reads a statement or an editorial itself, but runs nothing on it.
struct PreparedDocument {
    std::map<std::string, PreparedPicture> pictures{};  // by the names of their figures
    std::string markdown{};                             // what an earlier release made of LaTeX
};

struct Preparation {
    std::optional<Seconds> time_limit{};
    std::vector<PreparedSample> samples{};
    std::vector<std::string> interactions{};
    PreparedDocument statement{};
    PreparedDocument editorial{};
    std::vector<PackageFinding> findings{};  // what cannot be shown of them
};

// Makes a problem's tests, time limit, statement and samples.
struct Prepare {
    static constexpr std::string_view kind = "prepare";
    using Report = Preparation;

    PackageRef package{};
};

struct BookletProblem {
    std::string label{};
    std::string name{};
    PackageRef package{};
};

struct BookletPart {
    std::string bytes{};
    // Of the whole PDF.
    std::size_t size = 0;
    std::string hash{};
};

// A PDF is too large for a message, so each job brings the part that starts at `offset`.
struct PrintBooklet {
    static constexpr std::string_view kind = "print-booklet";
    using Report = BookletPart;

    std::string title{};
    std::vector<BookletProblem> problems{};
    std::size_t offset = 0;

    // The same for each part of a booklet, and for no other.
    std::string identity() const;
};

struct PackageVerification {
    bool ok = false;
    std::size_t solutions = 0;
    std::vector<PackageFinding> findings{};
};

struct Verify {
    static constexpr std::string_view kind = "verify";
    using Report = PackageVerification;

    PackageRef package{};
};

struct CheckOutcome {
    bool ok = false;
    std::string message{};
};

// Compiles and runs a small program. The message is the compiler's version, or why it failed.
struct ProbeLanguage {
    static constexpr std::string_view kind = "probe-language";
    using Report = CheckOutcome;

    std::string language{};
};

// The report of one kind of job. Two kinds may have the same type of report.
template <typename OfKind>
struct Done {
    using Kind = OfKind;
    Kind::Report report{};
};

template <typename... Kinds>
struct KindList {
    using Job = std::variant<Kinds...>;
    using Outcome = std::variant<Done<Kinds>...>;
};

using JobKinds = KindList<Grade, RunOnSamples, RunOnInput, FetchTest, FindSimilar, Prepare, PrintBooklet,
                          Verify, ProbeLanguage, ReportOnClass>;
using Job = JobKinds::Job;
using Outcome = JobKinds::Outcome;

// One attempt at a job.
struct Ticket {
    std::string attempt{};
    Job job{};
};

struct JobResult {
    std::string attempt{};
    std::string worker{};
    std::optional<Outcome> outcome{};  // may be missing after a failure
    std::string failure{};             // why the job failed, if it did
    bool handed_back = false;          // the worker was at fault, and not the job

    // Null if there is none of that kind.
    template <typename Kind>
    const Kind::Report* report() const {
        const Done<Kind>* done = outcome ? std::get_if<Done<Kind>>(&*outcome) : nullptr;
        return done != nullptr ? &done->report : nullptr;
    }
};

}  // namespace judge::queue
