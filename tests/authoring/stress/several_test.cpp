#include <rapidcheck/gtest.h>

#include <bit>

#include "judge/authoring/stress/several/set_cover.hpp"
#include "tests/authoring/sum_problem.hpp"

namespace judge::test {
namespace {

json stress_several(const SumProblem& problem, const Files& sources, int exit_code,
                    std::vector<std::string> words) {
    words.insert(words.begin(), {"stress", problem.path, "--json", "--seed", "1"});
    for (const auto& [name, source] : sources) {
        words.push_back(problem.scratch.write(name, source));
    }
    const CommandResult result = run_judge(words);
    EXPECT_EQ(result.exit_code, exit_code) << result.out << result.err;
    return valid_report(result.out, "stress_several");
}

TEST(StressSeveral, FindsTheFewestInputsAndSavesThem) {
    const SumProblem problem(with_plan("stress: ['pair.cpp {seed} 9']"));
    const Files sources{{"a.cpp", sum_after("if (a >= 10 && a < 30) ++b;")},
                        {"b.cpp", wrong_from_37},
                        {"c.cpp", crashes_from_37},
                        {"d.cpp", wrong_if_positive},
                        {"e.cpp", also_right}};
    const Files before = problem.snapshot();
    const json report = stress_several(problem, sources, 1, {"--cases", "60"});
    EXPECT_EQ(problem.snapshot(), before);
    const json& inputs = report["inputs"];
    ASSERT_EQ(inputs.size(), 2);
    EXPECT_EQ(inputs[0]["input"], "37 0\n");
    EXPECT_EQ(inputs[0]["breaks"].size(), 3);
    EXPECT_EQ(inputs[0]["breaks"][1]["verdict"], "RTE");
    EXPECT_EQ(inputs[1]["input"], "10 0\n");
    EXPECT_EQ(report["unbroken"], json::array({(problem.scratch.path() / "e.cpp").native()}));

    const json saved =
        stress_several(problem, sources, 1, {"--cases", "60", "--jobs", "1", "--save"})["inputs"];
    for (std::size_t index = 0; index < 2; ++index) {
        EXPECT_EQ(saved.at(index)["input_seed"], inputs[index]["input_seed"]);
        EXPECT_EQ(read_file(text_of(saved.at(index)["saved_file"])), text_of(inputs[index]["input"]));
    }
    problem.change({{"submissions/wrong_answer/b.cpp", wrong_from_37}});
    problem.run("verify", 0);
}

TEST(StressSeveral, EndsWhenOneInputBreaksAllOrTheGeneratorFails) {
    const SumProblem problem(with_plan("stress: ['pair.cpp {seed} 9']"));
    const Files sources{{"b.cpp", wrong_from_37}, {"d.cpp", wrong_if_positive}};
    EXPECT_LT(stress_several(problem, sources, 1, {"--cases", "99999"})["tried"], 50);
    EXPECT_EQ(
        stress_several(problem, {{"b.cpp", also_right}, {"d.cpp", also_right}}, 0, {"--cases", "9"})["tried"],
        9);
    problem.change(with_plan("stress: ['pair.cpp {seed} fail']"));
    EXPECT_EQ(stress_several(problem, sources, 3, {})["stopped"]["code"], "generator-failed");
}

RC_GTEST_PROP(SetCover, IsAsSmallAsAnyCover, ()) {
    auto masks =
        *rc::gen::container<std::vector<unsigned>>(rc::gen::resize(100, rc::gen::inRange(0U, 1U << 24U)));
    masks.resize(std::min<std::size_t>(masks.size(), 9));
    std::vector<authoring::Members> sets;
    for (unsigned& mask : masks) {
        mask &= mask >> 12U;
        sets.emplace_back();
        for (unsigned member = 0; member < 12; ++member) {
            if ((mask >> member & 1U) != 0) {
                sets.back().insert(member);
            }
        }
    }
    const auto union_of = [&](unsigned choice) {
        unsigned all = 0;
        for (std::size_t index = 0; index < masks.size(); ++index) {
            all |= (choice >> index & 1U) != 0 ? masks[index] : 0;
        }
        return all;
    };
    unsigned chosen = 0;
    for (const std::size_t index : authoring::smallest_cover(sets)) {
        chosen |= 1U << index;
    }
    RC_ASSERT(union_of(chosen) == union_of(~0U));
    for (unsigned choice = 0; choice < 1U << masks.size(); ++choice) {
        RC_ASSERT(union_of(choice) != union_of(chosen) || std::popcount(choice) >= std::popcount(chosen));
    }
}

}  // namespace
}  // namespace judge::test
