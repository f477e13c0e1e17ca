#pragma once

#include "judge/grading/check/line_difference.hpp"
#include "judge/web/request_context.hpp"

// The whole files of one test of a submission, for the jury.
namespace judge::web {

// It is of the judgement in the field judgement_id, or else of the one that holds the evidence, and from the
// package that gave that judgement.
struct OpenedTest {
    contest::Number judgement = 0;  // 0 while there is none
    std::string name{};
    std::size_t test_count = 0;
    grading::LineRules rules{};
    std::optional<TestResult> result{};  // nothing if the test was not run
    std::string output_hash{};           // of the output that was judged, if it is known
    std::optional<fs::path> kept_output{};
    queue::FetchTest job{};  // it runs the program only if the output was not kept
};

OpenedTest open_test(const RequestContext& call, const std::string& ordinal);

enum class TestFile { input, answer, output };
// It waits for a worker.
Response test_file_reply(const RequestContext& call, TestFile kind);

}  // namespace judge::web
