#include "tests/checkers/model.hpp"

#include <random>

#include "checkers/detail/reader.hpp"
#include "tests/checkers/support.hpp"

namespace checkers::test {
namespace {

std::size_t any_below(std::size_t limit) {
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<std::size_t>(0, limit));
}

template <typename Value>
Value any_of_these(const std::vector<Value>& values) {
    return values[any_below(values.size())];
}

struct Trial {
    std::string checker;
    Arguments arguments;
    std::string answer;
    std::string output;
};

// Now and then a piece is stretched to `long_run` bytes, give or take a few.
std::string any_piece(bool only_counts, std::size_t long_run) {
    static const Arguments pieces = {"1",    "2",  "10", " ", " ", "\n", "\n",
                                     "\r\n", "\t", "\f", "a", "A", "é",  "\xFF"};
    const std::string& piece = pieces[any_below(only_counts ? 10 : pieces.size())];
    return long_run > 0 && any_below(6) == 0 ? repeated(piece, long_run / piece.size() + any_below(9) - 4)
                                             : piece;
}

std::string with_a_slip(std::string text, std::size_t long_run) {
    const std::size_t at = any_below(text.size() + 1);
    switch (any_below(6)) {
        case 0:
            return text.insert(at, any_piece(false, long_run));
        case 1:
            return text.erase(at, 1);
        case 2:
            return text.substr(0, at);
        case 3:
            return model::lowered(text);
        case 4:
            return text.insert(std::min(text.find('\n', at), text.size()), long_run + 1, ' ');
        default: {
            const std::size_t line = text.rfind('\n', at) + 1;
            return text.substr(line) + "\n" + text.substr(0, line);
        }
    }
}

Trial any_trial(std::size_t long_run) {
    Trial trial;
    trial.checker = any_of_these<std::string>({"exact", "exact", "count", "tokens", "tokens"});
    for (const char* flag : {"case_sensitive", "space_change_sensitive"}) {
        if (trial.checker == "tokens" && any_below(2) == 0) {
            trial.arguments.emplace_back(flag);
        }
    }
    const bool only_counts = trial.checker == "count" && any_below(4) > 0;
    for (std::size_t left = any_below(14); left > 0; --left) {
        trial.answer += any_piece(only_counts, long_run);
    }
    trial.output = trial.answer;
    for (std::size_t left = any_below(3); left > 0; --left) {
        trial.output = with_a_slip(trial.output, long_run);
    }
    if (any_below(2) == 0 && !only_counts) {
        std::swap(trial.answer, trial.output);
    }
    return trial;
}

bool mentions(const Result& result, std::string_view text) {
    return result.message.find(text) != std::string::npos;
}

Result assert_agreement(const Trial& trial) {
    const auto& [checker, arguments, answer, output] = trial;
    Result result = check_texts(checker, answer, output, arguments);
    RC_LOG() << checker << ": " << result.message;
    RC_ASSERT(result.outcome == model::outcome(checker, arguments, answer, output));
    RC_ASSERT(result.outcome == Outcome::accepted || result.message.starts_with("line "));
    RC_ASSERT(result.message.size() < 800U);
    RC_ASSERT(result.message.find_first_of("\n\r\t\f\xFF") == std::string::npos);
    if (mentions(result, "only spacing")) {
        RC_ASSERT(model::tokens(model::lowered(answer)) == model::tokens(model::lowered(output)));
    }
    if (mentions(result, "only letter case")) {
        RC_ASSERT(model::outcome(checker, arguments, model::lowered(answer), model::lowered(output)) ==
                  Outcome::accepted);
    }
    if (mentions(result, "another order") && checker == "exact") {
        RC_ASSERT(model::sorted_lines(answer) == model::sorted_lines(output));
    }
    return result;
}

TEST(CheckerModel, AgreesOnShortTexts) {
    expect_property(4000, [] { assert_agreement(any_trial(0)); });
}

TEST(CheckerModel, ExactGivesAHintWheneverOneIsTrue) {
    expect_property(3000, [] {
        Trial trial = any_trial(0);
        std::erase(trial.answer, '\f');
        std::erase(trial.output, '\f');
        const auto& [checker, arguments, answer, output] = trial;
        const Result result = check_texts("exact", answer, output);
        const bool has_one_fault =
            model::tokens(answer) == model::tokens(output) ||
            model::lines(model::lowered(answer)) == model::lines(model::lowered(output)) ||
            model::sorted_lines(answer) == model::sorted_lines(output);
        RC_LOG() << result.message;
        RC_ASSERT(has_one_fault == (result.outcome == Outcome::accepted || mentions(result, "; only ") ||
                                    mentions(result, "another order")));
    });
}

TEST(CheckerModel, AgreesWhenRunsOutgrowTheBuffers) {
    expect_property(150, [] {
        assert_agreement(any_trial(any_of_these<std::size_t>({128, Reader::history, Reader::history})));
    });
    expect_property(15, [] { assert_agreement(any_trial(Reader::read_size)); });
}

TEST(CheckerModel, AgreesWhereverABufferEnds) {
    expect_property(300, [] {
        Trial trial = any_trial(0);
        const Result alone = check_texts(trial.checker, trial.answer, trial.output, trial.arguments);
        const std::string lead = std::string(Reader::read_size - 1 - any_below(20), '1') + "\n";
        const Result result =
            check_texts(trial.checker, lead + trial.answer, lead + trial.output, trial.arguments);
        RC_ASSERT(result.outcome == alone.outcome);
        for (const char* hint : {"only spacing", "only letter case", "another order"}) {
            RC_ASSERT(mentions(result, hint) == mentions(alone, hint));
        }
    });
}

TEST(CheckerModel, FindsOneSlipAmongThousandsOfHarmlessDifferences) {
    expect_property(60, [] {
        Trial trial = any_trial(0);
        trial.answer = trial.output = "";
        std::mt19937 random(*rc::gen::arbitrary<std::uint32_t>());
        for (int i = 0; i < 3000; ++i) {
            const std::string number = std::to_string(random() % 120);
            const bool line_ends = random() % 2 == 0;
            trial.answer += number + (line_ends ? std::string(random() % 2, '\t') + "\n" : " ");
            trial.output += number + (line_ends ? std::string(random() % 3, ' ') + "\r\n" : " ");
        }
        trial.output = with_a_slip(trial.output, 0);
        assert_agreement(trial);
    });
}

TEST(CheckerModel, ShortReadsFromPipesChangeNothing) {
    expect_property(300, [] {
        const auto long_run = any_of_these<std::size_t>({0, 0, 100, 3 * Reader::history});
        const auto [checker, arguments, answer, output] = any_trial(long_run);
        const FedPipe answer_pipe(answer, 1 + long_run / 50 + any_below(4));
        const FedPipe output_pipe(output, 1 + long_run / 50 + any_below(4));
        const Result piped = check(checker, answer_pipe.fd(), output_pipe.fd(), arguments);
        const Result whole = check_texts(checker, answer, output, arguments);
        RC_ASSERT(piped.outcome == whole.outcome);
        RC_ASSERT(piped.message == whole.message);
    });
}

}  // namespace
}  // namespace checkers::test
