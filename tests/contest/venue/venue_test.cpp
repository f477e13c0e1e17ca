#include <fmt/format.h>

#include "judge/base/text/text.hpp"
#include "judge/contest/rules/judgements.hpp"
#include "judge/contest/venue/balloons.hpp"
#include "judge/contest/venue/printing.hpp"
#include "tests/contest/contest_fixture.hpp"

namespace judge::test {
namespace {

class Venue : public ContestFixture {
protected:
    // "submission team runner", with a star for the first to solve.
    Words balloons() const {
        Words all;
        for (const contest::Balloon& it : cup->read(admin, contest::balloons_of)) {
            all.push_back(
                fmt::format("{} {} {}{}", it.id, it.team_id, it.runner, it.first_to_solve ? "*" : ""));
        }
        return all;
    }

    std::string deliver(Number id) const {
        return refusal([&](Transaction& transaction) {
            contest::mark_balloon(transaction, id, contest::BalloonState::delivered);
        });
    }

    std::string print(const std::string& bytes) const {
        return refusal_of([&] {
                   cup->write(team("a"), [&](Transaction& transaction) {
                       contest::request_printout(transaction, "a.c", bytes);
                   });
               })
            .message;
    }
};

TEST_F(Venue, ABalloonIsDueOnceForEachPublicSolve) {
    const Number early = rule(submit("a", 1min), "WA");
    rule(submit("a", 2min), "AC");
    rule(submit("a", 3min), "AC");
    const Number frozen = rule(submit("b", 4h), "AC");
    EXPECT_THAT(balloons(), ElementsAre("2 a *"));
    EXPECT_THAT(deliver(frozen), HasSubstr("there is no balloon"));
    EXPECT_EQ(deliver(2), "");
    as_admin([&](Transaction& transaction) {
        contest::override_verdict(transaction, early, Verdict::accepted, {}, "why");
    });
    elapsed = 5h;
    as_admin(contest::thaw_now);
    open();
    EXPECT_THAT(balloons(), ElementsAre("1 a admin*", "4 b "));
}

TEST_F(Venue, PrintingIsLimitedByPagesAndWhatIsCancelledCostsNothing) {
    definition.settings.item.printed_pages = 3;
    open();
    const std::string page = replace_all(std::string(contest::printed_lines, '.'), ".", "x\n");
    EXPECT_EQ(print(page + "y"), "");
    EXPECT_THAT(print("\uFEFF" + replace_all(page, "\n", "\r\n") + "y\r\n"),
                HasSubstr("same text is waiting"));
    EXPECT_EQ(print(page + "z"), "this takes 2 pages, and you have 1 of 3 left");
    const auto cancel = [](Transaction& transaction) {
        contest::mark_printout(transaction, 1, contest::PrintoutState::cancelled);
    };
    EXPECT_THAT(refusal_of([&] { cup->write(team("b"), cancel); }).message,
                HasSubstr("there is no printout"));
    cup->write(team("a"), cancel);
    open();
    EXPECT_EQ(print(page + "z"), "");
    EXPECT_THAT(print(std::string("\x7F"
                                  "ELF\0\0\0\1",
                                  8)),
                HasSubstr("plain text"));
    EXPECT_THAT(print(" \n"), HasSubstr("nothing to print"));
    EXPECT_THAT(print(std::string(contest::largest_printout.count + 1, 'x')), HasSubstr("longer than"));
    elapsed = 5h;
    EXPECT_EQ(print("late"), "the contest is over");
}

TEST(Pagination, WrapsWhatIsTooWideAndLetsNoCharacterSteerThePrinter) {
    const std::string full(contest::printed_columns, 'x');
    EXPECT_THAT(contest::paginated(full + "\n" + full + "y\na\tb"),
                ElementsAre("   1  " + full + "\n   2  " + full + "\n      y\n   3  a   b\n"));
    EXPECT_THAT(contest::paginated(full.substr(1) + "中").at(0), HasSubstr("\n      中\n"));
    EXPECT_EQ(contest::paginated("a\f\x1B").at(0).find_first_of("\f\x1B"), std::string::npos);
}

}  // namespace
}  // namespace judge::test
