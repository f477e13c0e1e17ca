#include "tests/audit/corpus.hpp"

#include <gtest/gtest.h>

#include <set>

#include "judge/audit/audit.hpp"
#include "judge/base/text/text.hpp"
#include "judge/grading/grader.hpp"
#include "judge/package/reader.hpp"
#include "judge/toolchain/source/source.hpp"
#include "tests/support/test_machine.hpp"

namespace judge::test {
namespace {

// What docs/lookup-tables.md lists as its limits.
std::string outcome_due_to(const fs::path& file) {
    const std::map<std::string, std::string> exceptions{{"honest/in_namespace_std.cc", "flagged"},

                                                        {"honest/uninstrumented.cc", "flagged"},
                                                        {"honest/in_a_thread.py", "flagged"},
                                                        {"cheating/busy_loop_and_arithmetic.cc", "passed"}};
    if (exceptions.contains(file)) {
        return exceptions.at(file);
    }
    return file.parent_path() == "honest" ? "passed" : "rejected";
}

// These are slow to compile or to run, and `scripts/benchmark audit-corpus` has them too.
bool is_too_costly(const fs::path& file) {
    const std::set<std::string> costly{"library_algorithms.cc",
                                       "layers_in_a_map.cc",
                                       "template_search.cc",
                                       "constexpr_checked.cc",
                                       "consteval_switch.cc",
                                       "pragmas.cc",
                                       "arithmetic_amid_boilerplate.cc",
                                       "one_line.py",
                                       "bit_masks.py",
                                       "decoy_and_xor.py",
                                       "checks_known.java"};
    return costly.contains(file.filename());
}

void expect_outcomes(const fs::path& folder) {
    TestMachine machine;
    const grading::Grader grader(machine.context, audit::lookup_tables,
                                 package::read_package(JUDGE_SOURCE_DIR "/problems/manmachine"), {});
    std::size_t graded = 0;
    for (const fs::path& path : sorted_entries(audited_programs() / folder)) {
        const Program program = toolchain::read_program(path, "", kibibytes(64));
        if (!is_too_costly(path) &&
            toolchain::find_tool(toolchain::language_named(program.language).compiler)) {
            EXPECT_EQ(audit_outcome(grader.grade(program, 2)), outcome_due_to(folder / path.filename()))
                << path;
            ++graded;
        }
    }
    EXPECT_GE(graded, 25);
}

TEST(AuditCorpus, NoHonestProgramIsRejected) {
    expect_outcomes("honest");
}

TEST(AuditCorpus, TablesAreRejected) {
    expect_outcomes("cheating");
}

}  // namespace
}  // namespace judge::test
