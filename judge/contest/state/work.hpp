#pragma once

#include "judge/contest/state/records.hpp"

// What a contest can wait for. None of it is stored, since the records show what is still to do.
namespace judge::contest {

// A submission to judge, for the first time or for a rejudge.
struct Grading {
    Number submission = 0;
    Number rejudge = 0;
};

// Each of these ends in a CheckResult with the id "category/subject".
struct PreparationCheck {
    static constexpr const char* category = "prepare";
    std::string subject;  // a problem's revision
};

struct PreflightCheck {
    static constexpr const char* category = "preflight";
    std::string subject;  // a problem's revision
};

struct LanguageCheck {
    static constexpr const char* category = "language";
    std::string subject;  // a language's id
};

// Made when the jury asks for it, and not again after a restart.
struct ClassReportCheck {
    static constexpr const char* category = "class-report";
    std::string subject;  // a problem's id
};

template <typename Check>
std::string check_result_id(const Check& check) {
    return Check::category + ("/" + check.subject);
}

using Work = std::variant<Grading, PreparationCheck, PreflightCheck, LanguageCheck, ClassReportCheck>;

}  // namespace judge::contest
