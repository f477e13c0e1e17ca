#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/classroom/judging/judgement.hpp"
#include "judge/classroom/student.hpp"
#include "judge/similarity/similarity.hpp"

// Marking a class.
//
// download/ turns what a course system gives into Students, each with one program or the reason for having
// none. mark_class judges them (judging/), groups the wrong ones by their behaviour (bugs/), compares their
// sources, and returns a ClassReport. pages/ and sheets/ render that, and read nothing else. Only download/,
// ResultStore and OutputFolder know where files are, so a server can do without them.
namespace judge::classroom {

struct MarkedStudent {
    Student student;
    std::string label{};                   // the name, with the id if another student has that name too
    std::optional<Judgement> judgement{};  // nothing if there is no program that may be judged
    std::optional<double> mark{};          // to two decimals; nothing if the judge itself failed
    std::optional<std::size_t> bug{};      // an index into ClassReport::bugs
};

// An input, and what a group's programs do with it. Long texts are cut.
struct Example {
    std::string test{};  // empty for an input that was generated or shrunk
    std::string input{};
    std::string expected{};
    Run run{};
};

// Students whose programs go wrong in the same way.
struct Bug {
    std::vector<std::size_t> students{};  // indices into ClassReport::students
    std::string message{};                // `14 students print "0" instead of "1" for the input "1"`
    Example smallest{};
    std::vector<std::string> failed_tests{};  // by all of them
    // Where an earlier group has the same smallest example, a test that tells this one from it.
    std::optional<Example> contrast{};
};

struct ClassReport {
    std::string problem_name{};
    double max_score = 100;  // unbounded_score if the package has no maximum
    std::vector<std::string> tests{};
    std::vector<MarkedStudent> students{};
    std::vector<Bug> bugs{};  // the commonest first

    // The students who have a program; each one's `author` is the student's id.
    std::vector<similarity::Submission> compared{};
    similarity::Options comparing{};
    similarity::Comparison similar{};

    std::size_t judged_now = 0;  // the other programs' judgements were remembered
    std::vector<std::string> notes{};
};

}  // namespace judge::classroom
