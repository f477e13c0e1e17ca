#pragma once

#include "judge/model/grade_report.hpp"

// The model-labelled programs for The Man Machine, in programs/honest and programs/cheating.
namespace judge::test {

inline const fs::path& audited_programs() {
    static const fs::path folder = JUDGE_SOURCE_DIR "/tests/audit/programs";
    return folder;
}

// "rejected", "flagged" or "passed"; anything else that befell it, in its own words.
inline std::string audit_outcome(const GradeReport& report) {
    if (report.verdict == Verdict::accepted) {
        return report.flags.empty() ? "passed" : "flagged";
    }
    return report.verdict == Verdict::wrong_answer && !report.flags.empty() ? "rejected" : report.message;
}

}  // namespace judge::test
