#include "judge/grading/testdata/test_set.hpp"
#include "judge/package/reader.hpp"
#include "tests/cli/session.hpp"
#include "tests/support/test_machine.hpp"

namespace judge::test {
namespace {

class BundledProblems : public Session {
protected:
    // Each test's input and answer, without the white space around them.
    static std::map<std::string, std::string> answers_of(const std::string& id) {
        TestMachine machine;
        const grading::TestSet set =
            grading::build_tests(machine.context, package::read_package(JUDGE_SOURCE_DIR "/problems/" + id),
                                 grading::Selection::all);
        std::map<std::string, std::string> answers;
        for (const TestCase& test : set.tests) {
            answers.emplace(trimmed(read_file(test.input)), trimmed(read_file(test.answer)));
        }
        return answers;
    }

    void expect_verdicts(const std::string& id, const std::string& accepted, const std::string& wrong,
                         std::size_t tests) const {
        const std::string folder = JUDGE_SOURCE_DIR "/reference/" + id;
        EXPECT_EQ(grade({id, folder + "/accepted/" + accepted}, 0)["tests"].size(), tests);
        EXPECT_EQ(grade({id, folder + "/wrong_answer/" + wrong}, 1)["verdict"], "WA");
    }
};

TEST_F(BundledProblems, HaveTheirLimitsAndCheckers) {
    const Json problems = json({"list"}, 0, "list")["problems"];
    EXPECT_EQ(column(problems, "checker"), (Json{"count", "exact", "count"}));
    EXPECT_EQ(column(column(problems, "limits"), "time_seconds"), (Json{5, 1, 5}));
    EXPECT_EQ(column(column(problems, "limits"), "memory_bytes"), Json(std::vector(3, mebibytes(256).count)));
}

TEST_F(BundledProblems, Kings) {
    std::map<std::string, std::string> answers = answers_of("kings");
    for (int board = 0; board < 80; ++board) {
        const std::string input = std::to_string(board / 20 + 1) + " " + std::to_string(board / 5 % 4 + 1) +
                                  " " + std::to_string(board % 5);
        EXPECT_TRUE(answers.contains(input)) << input;
    }
    EXPECT_THAT((Words{answers["3 3 4"], answers["1 4 2"], answers["2 2 2"], answers["4 4 0"]}),
                ElementsAre("1 3 7 9", "1 3\n1 4\n2 4", "none", "empty"));
    expect_verdicts("kings", "row_masks.cpp", "sorted_as_text.cpp", 80);
}

TEST_F(BundledProblems, ChineseKnight) {
    std::map<std::string, std::string> by_board;
    for (const auto& [input, answer] : answers_of("chineseknight")) {
        by_board[replace_all(input.substr(0, input.rfind('\n')), "\n", ", ")] = answer;
    }
    EXPECT_THAT((Words{by_board["5 5 2, 2 3, 5 5"], by_board["1 2 1, 1 2"], by_board["5 5 1, 5 5"],
                       by_board["6 4 3, 1 4, 6 1, 6 4"], by_board["6 5 3, 1 5, 6 1, 6 5"],
                       by_board["6 6 5, 2 1, 2 6, 4 3, 5 1, 6 1"]}),
                ElementsAre("2", "1", "1252", "1462", "83671", "78"));
    expect_verdicts("chineseknight", "merged_states.cpp", "western_knight.cpp", 21);
}

TEST_F(BundledProblems, ManMachine) {
    EXPECT_EQ(answers_of("manmachine"), (std::map<std::string, std::string>{{"1", "1"},
                                                                            {"2", "0"},
                                                                            {"3", "0"},
                                                                            {"4", "2"},
                                                                            {"5", "10"},
                                                                            {"6", "4"},
                                                                            {"7", "40"},
                                                                            {"8", "92"},
                                                                            {"9", "352"}}));
    expect_verdicts("manmachine", "backtracking.cpp", "one_diagonal.cpp", 9);
}

}  // namespace
}  // namespace judge::test
