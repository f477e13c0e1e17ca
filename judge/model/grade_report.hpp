#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "judge/base/units.hpp"
#include "judge/model/problem.hpp"
#include "judge/model/verdict.hpp"

namespace judge {

struct Compilation {
    bool ok = false;
    bool cached = false;
    Seconds wall_time{};
    std::string log{};
    std::string failure{};  // why it is not ok, in one line
};

// The start of each stream of a failed test; for `errors`, the end.
struct Excerpts {
    std::string input;
    std::string expected;
    std::string output;
    std::string errors;
    // Of an interactive test, as in an .interaction file: "<" starts a line of the interactor's, ">" one of
    // the solution's, and "…" a remark of the judge's.
    std::string transcript{};
};

// A piece of one line of an answer or an output.
struct LinePiece {
    std::string text;
    std::size_t focus = 0;  // the byte of `text` at which the two sides part
    bool cut_before = false;
    bool cut_after = false;
};

struct DifferenceRow {
    std::size_t line = 0;  // counted from 1
    bool differs = false;
    // Nothing where that side has ended.
    std::optional<LinePiece> expected{};
    std::optional<LinePiece> output{};
};

// The first lines in which an output differs from its answer, with their neighbours.
struct Difference {
    std::vector<DifferenceRow> rows{};
    std::size_t differing_lines = 0;  // in all
    std::size_t lines = 0;            // of the longer side
};

// What a validator reported of a test's score, if anything.
struct ReportedScore {
    std::optional<double> points{};
    std::optional<double> multiplier{};  // of the test's maximum
};

// Who wrote a test's message, which tells what it may give away.
enum class MessageSource {
    package,           // one of its programs, for the jury
    built_in_checker,  // it quotes the answer
    run,               // it is only about how the program ended
};

// What the team may see of a test's result, besides its name, verdict, score, time and memory.
struct TeamView {
    std::string message{};
    bool has_details = false;  // the rest of this, the hint, the validator's team message and stderr
    std::string input{};
    std::string expected{};
    bool has_output = false;
    bool has_transcript = false;  // as far as the solution's last line
};

enum class TestState {
    judged,
    unchecked,  // it has no answer, so AC only says that the program ended well
    skipped,    // it was not run, and the rest of its result means nothing
};

struct TestResult {
    std::string name;
    Verdict verdict = Verdict::judge_error;
    std::string message{};
    Seconds cpu_time{};
    Seconds wall_time{};
    Bytes memory{};
    std::optional<int> exit_code{};
    std::optional<int> signal{};
    std::vector<Seconds> runs{};  // the CPU time of each; several if it was close to the limit
    std::optional<Excerpts> excerpts{};
    std::string hint{};
    ReportedScore reported{};
    std::optional<double> score{};  // by the rules of its group
    MessageSource message_source = MessageSource::package;
    std::string team_message{};           // the start of the validator's teammessage.txt
    std::optional<TeamView> team_view{};  // nothing if the team may not know of this test
    TestState state = TestState::judged;
    std::optional<Difference> difference{};  // for a wrong answer, if the grader was asked for it
    bool disk_was_full = false;              // the cause of a JE

    bool is_skipped() const { return state == TestState::skipped; }
};

struct GroupResult {
    std::string name;
    std::optional<Verdict> verdict{};  // nothing if it was not run
    double score = 0;
    double max_score = unbounded_score;
    std::string message{};
};

// Evidence for a person to weigh. With AC it is a suspicion; otherwise it is the reason for the verdict.
struct Flag {
    std::string code;
    std::string message;
};

struct GradeReport {
    Verdict verdict = Verdict::judge_error;
    std::string message;

    std::string problem_id;
    std::string problem_digest;
    std::string submission_name;
    std::string submission_digest;
    std::string language;
    std::string toolchain;
    std::vector<std::string> isolation;
    Limits limits;

    Compilation compilation;
    std::size_t tests_total = 0;
    std::vector<TestResult> tests;  // in test order
    // For a scoring problem.
    std::optional<double> score;
    double max_score = unbounded_score;
    std::vector<GroupResult> groups;

    std::vector<Flag> flags;
    bool disk_was_full = false;  // the cause of a JE that is not a test's
};

}  // namespace judge
