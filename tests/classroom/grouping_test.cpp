#include "judge/classroom/bugs/grouping.hpp"

#include "tests/support/expectations.hpp"

namespace judge::test {
namespace {

using classroom::Symptom;

classroom::Behaviour behaviour_on_printing(const std::string& expected, const std::string& output) {
    return classroom::behaviour_of(
        {.name = "1",
         .verdict = Verdict::wrong_answer,
         .excerpts = Excerpts{.input = {}, .expected = expected, .output = output, .errors = {}}},
        {});
}

// A letter an input: '.' passes, 'T' is too slow, and any other is that wrong output.
std::vector<std::vector<std::size_t>> groups_of(const Words& programs) {
    std::vector<classroom::Profile> profiles;
    for (const std::string& letters : programs) {
        classroom::Profile& profile = profiles.emplace_back();
        for (const char letter : letters) {
            profile.push_back({.symptom = letter == '.' ? Symptom::passed : Symptom::too_slow});
            if (letter != '.' && letter != 'T') {
                profile.back() = {.symptom = Symptom::wrong_output, .detail = {letter}};
            }
        }
    }
    return classroom::group_profiles(profiles);
}

TEST(Behaviour, KnowsWhatOneMistakePrintsInDifferentPrograms) {
    for (const auto& [expected, output, symptom] : {std::tuple{"5\n", "Enter n:Sum=5.", Symptom::extra_text},
                                                    {"5\n", "Sum: 6\n", Symptom::wrong_output},
                                                    {"5\n", "5 6\n", Symptom::wrong_output},
                                                    {"4000000000\n", "-294967296\n", Symptom::overflow},
                                                    {"4294967296\n", "0\n", Symptom::wrong_output},
                                                    {"2147483648\n", "2147483647\n", Symptom::wrong_output},
                                                    {"0.333333\n", "0.3333\n", Symptom::precision},
                                                    {"1000000\n", "1000001\n", Symptom::wrong_output},
                                                    {"-1\n", "2147483647\n", Symptom::wild_value},
                                                    {"-1\n", "inf\n", Symptom::wild_value},
                                                    {"1\n", " \n", Symptom::no_output}}) {
        EXPECT_EQ(behaviour_on_printing(expected, output).symptom, symptom) << output;
    }
    EXPECT_EQ(behaviour_on_printing("1 2\n", "2.50 NO\n"), behaviour_on_printing("1 2\n", "2.5\nno"));
    EXPECT_NE(behaviour_on_printing("5\n", "4\n"), behaviour_on_printing("5\n", "6\n"));
}

TEST(Grouping, KeepsMistakesApartAndLetsSlownessHideNone) {
    EXPECT_THAT(groups_of({"a..T", "a...", "b...", "a.c.", "a..."}),
                ElementsAre(ElementsAre(1, 4, 0), ElementsAre(2), ElementsAre(3)));
    EXPECT_THAT(groups_of({"..TT", "...T", "T...", "TTTT"}),
                ElementsAre(ElementsAre(1, 0), ElementsAre(2), ElementsAre(3)));
}

}  // namespace
}  // namespace judge::test
