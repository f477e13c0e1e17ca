#pragma once

#include <memory>
#include <string>

#include "checkers/check.hpp"
#include "judge/model/grade_report.hpp"

namespace judge::grading {

class ValidatorDirectory;

inline Verdict verdict_of(checkers::Outcome outcome) {
    if (outcome == checkers::Outcome::judge_error) {
        return Verdict::judge_error;
    }
    return outcome == checkers::Outcome::accepted ? Verdict::accepted : Verdict::wrong_answer;
}

// What a checker, a validator or an interactor made of a run.
struct Check {
    checkers::Outcome outcome = checkers::Outcome::judge_error;
    std::string message{};   // one line; empty when accepted
    std::string feedback{};  // judgemessage.txt, whatever the outcome
    MessageSource message_source = MessageSource::package;
    std::string team_message{};  // the start of teammessage.txt, likewise
    ReportedScore reported{};
    std::string score_fault{};  // what is wrong with the score files, until `with_score_checked` has seen it
    // Where a validator that asks for another pass has left its input.
    std::shared_ptr<const ValidatorDirectory> next_pass{};

    bool accepted() const { return outcome == checkers::Outcome::accepted; }
    bool rejected() const { return outcome == checkers::Outcome::wrong_answer; }

    // For one that had its say before this: what it reported stands, unless this one reports too.
    void inherit_from(const Check& earlier) {
        feedback = earlier.feedback + feedback;
        team_message = team_message.empty() ? earlier.team_message : team_message;
        if (accepted() && !reported.points && !reported.multiplier) {
            reported = earlier.reported;
        }
        if (accepted() && !next_pass) {
            next_pass = earlier.next_pass;
        }
    }
};

}  // namespace judge::grading
