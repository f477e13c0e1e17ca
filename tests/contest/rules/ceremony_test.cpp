#include "judge/contest/rules/ceremony.hpp"

#include <algorithm>
#include <random>

#include "tests/contest/contest_fixture.hpp"

namespace judge::test {
namespace {

// Few minutes, scores and names, so that there are many ties.
contest::StandingsInput random_contest(unsigned seed) {
    std::mt19937 random(seed);
    const Time start{};
    contest::StandingsInput input{
        .settings = {
            .schedule = {.start = start, .duration = 6min, .freeze = std::chrono::minutes(random() % 7)},
            .penalty = std::chrono::minutes(random() % 2),
            .scored = seed % 3 != 0,
            .best_per_group = seed % 3 == 2,
            .awards = {.gold = 1, .silver = 2, .honorable_mention = true}}};
    input.problems.resize(1 + random() % 4, {.package = {.scoring = true, .max_score = 100}});
    for (std::size_t count = random() % 9; input.rows.size() < count;) {
        input.rows.push_back({.team_id = std::to_string(input.rows.size())});
        input.sort_keys.push_back(std::to_string(random() % 3));
    }
    for (Number id = 1; !input.rows.empty() && random() % 30 != 0; ++id) {
        const double first = random() % 2 == 0 ? 50 : 0;
        const double second = random() % 2 == 0 ? 50 : 0;
        const std::array<std::optional<Verdict>, 6> verdicts{Verdict::accepted,      Verdict::accepted,
                                                             Verdict::wrong_answer,  Verdict::wrong_answer,
                                                             Verdict::compile_error, std::nullopt};
        input.attempts.push_back({.row = random() % input.rows.size(),
                                  .column = random() % input.problems.size(),
                                  .order = {start + std::chrono::seconds(random() % 360), id},
                                  .verdict = verdicts.at(random() % verdicts.size()),
                                  .score = first + second,
                                  .group_scores = {{"1", first}, {"2", second}}});
    }
    return input;
}

// Follows the steps as the page does, but keeps each team's own results instead of taking a settled row's.
class CeremonyWatcher {
public:
    explicit CeremonyWatcher(const contest::Ceremony& ceremony)
        : rows(ceremony.frozen.rows), unsettled(rows.size()), scored_(ceremony.frozen.scored) {}

    void watch(const contest::CeremonyStep& step) {
        ASSERT_EQ(rows.at(step.from).team_id, step.row.team_id);
        if (step.kind == contest::CeremonyStep::Kind::award) {
            EXPECT_EQ(step.from, unsettled);
            citations += step.citations.size();
            return;
        }
        ASSERT_EQ(step.from + 1, unsettled);
        if (step.kind == contest::CeremonyStep::Kind::open) {
            see_opened(step);
            return;
        }
        rows[step.from].rank = step.row.rank;
        rows[step.from].is_in_broken_tie = step.row.is_in_broken_tie;
        --unsettled;
    }

    std::vector<contest::Standing> rows;
    std::size_t unsettled;
    std::size_t citations = 0;

private:
    void see_opened(const contest::CeremonyStep& step) {
        std::vector<contest::Cell> cells = rows[step.from].cells;
        EXPECT_GT(cells.at(step.column).pending, 0);
        cells[step.column] = step.row.cells[step.column];
        EXPECT_TRUE(cells == step.row.cells) << "more than one result was opened";
        ASSERT_LE(step.to, step.from);
        rows.erase(rows.begin() + static_cast<std::ptrdiff_t>(step.from));
        rows.insert(rows.begin() + static_cast<std::ptrdiff_t>(step.to), step.row);
        EXPECT_TRUE(
            std::ranges::is_sorted(rows, {}, [&](const auto& row) { return merit_of(row, scored_); }));
    }

    bool scored_;
};

TEST(Ceremony, OpensOneResultAtATimeFromTheBottomAndEndsOnTheFinalStandings) {
    std::size_t overtakings = 0;
    for (unsigned seed = 0; seed < 600 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        const contest::StandingsInput input = random_contest(seed);
        const contest::Standings finished = contest::standings_from(input);
        const std::vector<contest::Award> awards = contest::awards_of(finished);
        const contest::Ceremony ceremony = contest::ceremony_of(input, awards);
        CeremonyWatcher watcher(ceremony);
        for (const contest::CeremonyStep& step : ceremony.steps) {
            watcher.watch(step);
            overtakings += step.to < step.from ? 1 : 0;
        }
        EXPECT_EQ(watcher.unsettled, 0);
        EXPECT_TRUE(watcher.rows == finished.rows);
        std::size_t citations = 0;
        for (const contest::Award& award : awards) {
            citations += award.id == contest::honorable_mention_id ? 0 : award.team_ids.size();
        }
        EXPECT_EQ(watcher.citations, citations);
    }
    EXPECT_GT(overtakings, 500);
}

class Awarding : public ContestFixture {
protected:
    std::map<std::string, Words> winners(const Viewer& viewer) const {
        std::map<std::string, Words> teams;
        for (const contest::Award& award : contest::awards_of(standings(viewer))) {
            teams[award.id] = award.team_ids;
        }
        return teams;
    }
};

TEST_F(Awarding, TheCeremonyStartsFromThePublicsFrozenBoardEvenAfterTheThaw) {
    rule(submit("a", 1min), "AC");
    rule(submit("b", 4h), "AC");
    rule(submit("b", 4h, "q"), "CE");
    const contest::Standings frozen = standings({});
    elapsed = 5h;
    as_admin(contest::thaw_now);
    const auto input = cup->read(admin, [](const View& view) { return contest::standings_input(view); });
    EXPECT_TRUE(contest::ceremony_of(input, {}).frozen.rows == frozen.rows);
}

TEST_F(Awarding, MedalsGoByRankToTeamsThatSolvedSomethingAndWaitForTheThaw) {
    EXPECT_FALSE(winners(admin).contains("gold-medal"));
    definition.settings.item.awards = {
        .gold = 1, .silver = 1, .bronze = 1, .ranks = 1, .honorable_mention = true};
    definition.groups = {{.id = "young", .name = "Young"}};
    definition.teams.push_back({.id = "d", .name = "d", .group_ids = {"young"}});
    definition.teams.push_back({.id = "e", .name = "e", .group_ids = {"young"}});
    open();
    rule(submit("a", 1min), "AC");
    rule(submit("b", 1min + 1s), "AC");
    rule(submit("c", 4h), "AC");
    rule(submit("d", 4h + 1min), "AC");
    EXPECT_THAT(winners({})["bronze-medal"], IsEmpty());
    EXPECT_EQ(winners(admin), (std::map<std::string, Words>{{"winner", {"a", "b"}},
                                                            {"rank-1", {"a", "b"}},
                                                            {"gold-medal", {"a", "b"}},
                                                            {"silver-medal", {}},
                                                            {"bronze-medal", {"c"}},
                                                            {"honorable-mention", {"d"}},
                                                            {"group-winner-young", {"d"}},
                                                            {"first-to-solve-p", {"a"}},
                                                            {"first-to-solve-q", {}}}));
}

}  // namespace
}  // namespace judge::test
