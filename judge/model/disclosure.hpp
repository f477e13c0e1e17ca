#pragma once

#include <map>
#include <optional>
#include <string>

#include "judge/model/grade_report.hpp"
#include "judge/model/problem.hpp"

// The one place that decides what a team may see of a test.
namespace judge {

// For a test's input or its answer.
struct SharedFile {
    bool is_judged_file = false;  // teams get the very file that the test is judged with
    // Otherwise these, where there are any.
    fs::path shown{};
    fs::path download{};

    bool is_shown() const { return is_judged_file || !shown.empty(); }
};

struct Disclosure {
    bool in_statement = false;
    bool full_feedback = false;  // a team that fails the test gets its files and the details
    SharedFile input{};
    SharedFile answer{};
};

Disclosure disclosure_of(const Problem& problem, const TestCase& test);

// The files that every team may download, by the names that they get.
std::map<std::string, fs::path> attachments_of(const Problem& problem);

// Nothing if the team may not know of the test. The caller fills in the texts of the shared files.
std::optional<TeamView> team_view_of(const Problem& problem, const TestCase& test, const TestResult& result);
// For a static test, which has no data but the team's own.
std::optional<TeamView> team_view_of_static(const TestResult& result);

}  // namespace judge
