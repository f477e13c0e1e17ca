// Each fast path, held against the plain one.
#include <random>

#include "checkers/detail/reader.hpp"
#include "checkers/detail/squeeze.hpp"
#include "judge/base/files/descriptor.hpp"
#include "tests/checkers/model.hpp"
#include "tests/checkers/support.hpp"

namespace checkers::test {
namespace {

constexpr std::string_view white_space = " \t\n\v\f\r";

std::mt19937 seeded_random() {
    return std::mt19937(*rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint32_t>()));
}

// Of all 256 bytes, with a share of white space that differs from text to text.
std::string any_bytes(std::mt19937& random, std::size_t size) {
    const auto white_tenths = random() % 11;
    std::string text(size, ' ');
    for (char& byte : text) {
        byte = random() % 10 < white_tenths ? white_space[random() % white_space.size()]
                                            : static_cast<char>(random());
    }
    return text;
}

TEST(CheckerShortcuts, SqueezingByVectorsGivesWhatTheRuleSays) {
    expect_property(2000, [] {
        std::mt19937 random = seeded_random();
        const std::string text = any_bytes(random, random() % 150);
        const bool after_token = random() % 2 == 0;
        std::string expected;
        bool was_in_token = after_token;
        for (const char byte : text) {
            const bool in_token = white_space.find(byte) == std::string_view::npos;
            if (in_token || was_in_token) {
                expected += in_token ? byte : ' ';
            }
            was_in_token = in_token;
        }
        for (const auto method : {squeeze, squeeze_bytewise}) {
            std::vector<char> room(text.size());  // no more, so that a sanitizer sees any overrun
            RC_ASSERT(std::string(room.data(), method(text, after_token, room.data())) == expected);
        }
    });
}

TEST(CheckerShortcuts, RespacedTokensAreJudgedAsByTheModelWhereverABufferEnds) {
    expect_property(120, [] {
        std::mt19937 random = seeded_random();
        const std::size_t boundary = random() % 8 == 0 ? Reader::read_size : Reader::max_lookahead;
        const auto spaces = [&] {
            return std::string(1 + random() % 3, white_space[random() % white_space.size()]);
        };
        std::string answer;
        std::string output;
        while (output.size() < boundary + 200) {
            const std::string token = std::to_string(random() >> (random() % 32));
            answer += token + spaces();
            output += token + spaces();
        }
        RC_ASSERT(check_texts("tokens", answer, output).outcome == Outcome::accepted);
        output[boundary - 20 + random() % 40] = random() % 2 == 0 ? ' ' : '7';
        RC_ASSERT(check_texts("tokens", answer, output).outcome ==
                  model::outcome("tokens", {}, answer, output));
    });
}

TEST(CheckerShortcuts, TheAnswerItselfIsJudgedAsACopyOfItIs) {
    const std::vector<std::pair<std::string, Arguments>> ways{{"exact", {}},
                                                              {"count", {}},
                                                              {"lines", {}},
                                                              {"tokens", {}},
                                                              {"tokens", {"space_change_sensitive"}},
                                                              {"tokens", {"float_tolerance", "0"}},
                                                              {"tokens", {"no_such_flag"}}};
    const Arguments starts{"", "", "92\n", "nan 1e999 ", "\xEF\xBB\xBF", "\xFF\xFE"};
    expect_property(300, [&] {
        std::mt19937 random = seeded_random();
        const std::string text = starts[random() % starts.size()] + any_bytes(random, random() % 20);
        const MemoryFile answer(text);
        for (const auto& [checker, arguments] : ways) {
            const std::size_t skipped = random() % 4 == 0 ? std::min<std::size_t>(1, text.size()) : 0;
            const judge::Descriptor output =
                judge::open_file("/proc/self/fd/" + std::to_string(answer.fd()), O_RDONLY);
            ::lseek(answer.fd(), 0, SEEK_SET);
            ::lseek(output.get(), static_cast<off_t>(skipped), SEEK_SET);
            const Result itself = check(checker, answer.fd(), output.get(), arguments);
            const Result copy = check_texts(checker, text, text.substr(skipped), arguments);
            RC_ASSERT(itself.outcome == copy.outcome);
            RC_ASSERT(itself.message == copy.message);
        }
    });
}

}  // namespace
}  // namespace checkers::test
