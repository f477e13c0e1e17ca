#include "judge/cli/testing/test_json.hpp"

#include <nlohmann/json.hpp>

namespace judge::cli {

void add_loose_fields(const Problem& problem, const GradeReport& graded, Json& report) {
    if (problem.format != PackageFormat::loose) {
        return;
    }
    Json assumed = Json::array();
    for (const auto& [is_assumed, name] : {std::pair{problem.assumed.time_limit, "time_limit"},
                                           {problem.assumed.memory_limit, "memory_limit"},
                                           {problem.assumed.checker, "checker"}}) {
        if (is_assumed) {
            assumed.push_back(name);
        }
    }
    Json warnings = Json::array();
    for (const Diagnostic& remark : problem.remarks) {
        warnings.push_back({{"code", remark.code}, {"message", remark.message}});
    }
    report["problem"]["checker"] = problem.checker;
    report["problem"]["assumed"] = std::move(assumed);
    report["problem"]["warnings"] = std::move(warnings);
    for (std::size_t index = 0; index < graded.tests.size(); ++index) {
        report["tests"][index]["checked"] = graded.tests[index].state != TestState::unchecked;
    }
}

}  // namespace judge::cli
