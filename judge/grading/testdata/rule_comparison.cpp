#include "judge/grading/testdata/rule_comparison.hpp"

#include <map>

#include "judge/base/codecs/sha256.hpp"
#include "judge/base/files/temporary_directory.hpp"
#include "judge/grading/run/execution.hpp"
#include "judge/grading/testdata/test_making.hpp"
#include "judge/package/icpc/rules/rule_tests.hpp"

namespace judge::grading {
namespace {

// git may have given the committed one CRLF, which is not what is judged.
bool is_same_data(const fs::path& one, const fs::path& other) {
    const auto plain_hash = [](const fs::path& file) {
        const Descriptor plain = open_as_plain_text(file);
        return sha256_of_file("/proc/self/fd/" + std::to_string(plain.get()));
    };
    return sha256_of_file(one) == sha256_of_file(other) || plain_hash(one) == plain_hash(other);
}

}  // namespace

RuleComparison compare_with_rules(JudgeContext& context, const Problem& problem,
                                  std::span<const TestCase> tests) {
    std::map<std::string, const TestCase*> given;
    for (const TestCase& test : tests) {
        given[test.name] = &test;
    }
    Problem remade = package::without_committed_data(problem);
    std::erase_if(remade.tests, [&](const TestCase& test) { return !given.contains(test.name); });
    const TemporaryDirectory directory(context.cache.scratch(), "tests-");
    make_tests(context, remade, remade.tests, directory.path());
    RuleComparison comparison{.files = 2 * remade.tests.size()};
    for (const TestCase& planned : remade.tests) {
        const TestCase made = completed_in(directory.path(), planned);
        if (!is_same_data(made.input, given.at(made.name)->input)) {
            comparison.differing.push_back(made.name + ".in");
        } else if (!is_same_data(made.answer, given.at(made.name)->answer)) {
            comparison.differing.push_back(made.name + ".ans");
        }
    }
    return comparison;
}

}  // namespace judge::grading
