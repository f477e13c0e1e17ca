#include "tests/support/command.hpp"
#include "tests/support/expectations.hpp"
#include "tests/support/scratch.hpp"

namespace judge::test {
namespace {

CommandResult check_layers_with(const std::string& file, const std::string& content) {
    const Scratch checkout;
    checkout.write("judge/CMakeLists.txt", R"(judge_layer(base LIBRARIES top)
# judge_layer(base USES top)
judge_layer(left USES base)
judge_layer(right USES base LIBRARIES left)
judge_layer(top
            USES left checkers)
)");
    checkout.write("checkers/a.cpp", "");
    checkout.write(file, content);
    return Command({JUDGE_SOURCE_DIR "/scripts/check-layers", checkout.path()}).wait();
}

TEST(CheckLayers, AllowsAllThatALayerReaches) {
    const CommandResult result = check_layers_with("judge/top/a.cpp", R"(#include <vector>
#include "checkers/a.hpp"
#include "judge/base/a.hpp"
#include "judge/left/a.hpp"
#include "judge/top/a.hpp"
// #include "judge/right/a.hpp"
)");
    EXPECT_EQ(result.exit_code, 0) << result.err;
}

TEST(CheckLayers, CatchesAnIncludeAgainstTheArrowsHoweverItIsWritten) {
    for (const auto& [file, include] : {std::pair{"judge/base/a.cpp", "#include \"judge/top/a.hpp\""},
                                        {"judge/right/deep/a.hpp", "  #  include <judge/left/a.hpp>"},
                                        {"judge/top/a.cpp", "#include \"../right/a.hpp\"  // sideways"},
                                        {"judge/left/a.cpp", "#include \"checkers/a.hpp\""},
                                        {"judge/top/a.cpp", "#include \"tests/support/a.hpp\""},
                                        {"checkers/a.cpp", "#include \"judge/base/a.hpp\""}}) {
        const CommandResult result = check_layers_with(file, "\n" + std::string(include));
        EXPECT_EQ(result.exit_code, 1) << include;
        EXPECT_THAT(result.err, HasSubstr(std::string(file) + ":2: "));
    }
}

TEST(CheckLayers, CatchesAFolderThatIsNoLayer) {
    EXPECT_THAT(check_layers_with("judge/new/a.cpp", "").err, HasSubstr("not a judge_layer"));
}

}  // namespace
}  // namespace judge::test
