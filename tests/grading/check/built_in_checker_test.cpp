#include <random>

#include "checkers/check.hpp"
#include "judge/base/files/descriptor.hpp"
#include "judge/base/files/files.hpp"
#include "tests/support/expectations.hpp"

namespace judge::test {
namespace {

TEST(BuiltInChecker, NoOutputGivesAJudgeError) {
    const Words pieces{"1",
                       "12",
                       "0",
                       "-",
                       ".",
                       "e",
                       "e99999999999999999999",
                       "nan",
                       "inf",
                       "0x",
                       " ",
                       "\n",
                       "\r",
                       "\xFF\xFE",
                       "\xEF\xBB\xBF",
                       "\xC3",
                       "{}",
                       std::string(1, '\0'),
                       std::string(70'000, '9')};
    const std::vector<std::pair<std::string, Words>> ways{{"exact", {}},
                                                          {"count", {}},
                                                          {"tokens", {}},
                                                          {"tokens", {"space_change_sensitive"}},
                                                          {"tokens", {"float_tolerance", "1e-6"}}};
    const auto holding = [](const std::string& text) {
        Descriptor file = memory_file();
        write_all(file.get(), text);
        seek_to_start(file.get());
        return file;
    };
    for (unsigned seed = 1; seed <= 300; ++seed) {
        std::mt19937 random(seed);
        std::string output;
        for (auto left = random() % 8; left > 0; --left) {
            output += pieces[random() % pieces.size()];
        }
        for (const auto& [checker, arguments] : ways) {
            const checkers::Result result =
                checkers::check(checker, holding("1\n12\n").get(), holding(output).get(), arguments);
            EXPECT_NE(result.outcome, checkers::Outcome::judge_error)
                << checker << ", seed " << seed << ": " << result.message;
        }
    }
}

}  // namespace
}  // namespace judge::test
