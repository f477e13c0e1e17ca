#include "judge/authoring/export/sheet.hpp"

#include <algorithm>

#include "judge/grading/testdata/samples.hpp"
#include "judge/grading/testdata/test_set.hpp"

namespace judge::authoring {

statement::Sheet sheet_with_samples(grading::JudgeContext& context, const Problem& problem,
                                    const fs::path& file) {
    statement::Sheet sheet = statement::sheet_of(problem, file);
    grading::TestSet set{.tests = problem.tests, .generated = {}};
    if (std::ranges::any_of(set.tests,
                            [](const TestCase& test) { return test.is_sample() && !test.is_complete(); })) {
        set = grading::build_tests(context, problem, grading::Selection::samples);
    }
    for (grading::Sample& sample : grading::shown_samples(problem, set.tests)) {
        sheet.samples.push_back({.input = std::move(sample.input), .answer = std::move(sample.answer)});
    }
    sheet.interactions = grading::shown_interactions(problem);
    return sheet;
}

}  // namespace judge::authoring
