#pragma once

#include <atomic>

#include "judge/contest/import/seeding.hpp"
#include "judge/contest/jobs/results.hpp"
#include "judge/contest/rules/awards.hpp"
#include "judge/contest/rules/judging.hpp"
#include "judge/contest/rules/schedule.hpp"
#include "judge/contest/rules/standings.hpp"
#include "judge/contest/rules/submitting.hpp"
#include "judge/contest/time_parsing.hpp"
#include "judge/queue/stored_report.hpp"
#include "tests/support/expectations.hpp"
#include "tests/support/scratch.hpp"

namespace judge::test {

using contest::Number;
using contest::Transaction;
using contest::View;
using contest::Viewer;
using namespace std::chrono_literals;

// A real contest of five hours, the last one frozen, with the problems p and q, the teams a, b and c, and a
// clock that the test sets.
class ContestFixture : public testing::Test {
protected:
    ContestFixture() {
        definition.settings.item = {
            .id = "cup", .name = "Cup", .schedule = {.start = start, .duration = 5h, .freeze = 1h}};
        for (const char* id : {"p", "q"}) {
            definition.problems.push_back(
                {.item = {.id = id, .label = id, .package = {.hash = id, .time_limit = 1s, .tests = 1}}});
        }
        for (const char* id : {"a", "b", "c"}) {
            definition.teams.push_back({.id = id, .label = id, .name = id});
        }
    }

    // Again, as after a restart.
    std::vector<contest::Credentials> open() {
        cup.reset();
        cup = std::make_unique<contest::Contest>(scratch / "data", [this] { return start + elapsed.load(); });
        const std::vector<contest::Credentials> generated = contest::seed(*cup, definition);
        as_admin([](Transaction& transaction) {
            contest::offer_languages(transaction, {{.id = "cpp"}, {.id = "java"}});
        });
        return generated;
    }

    void SetUp() override { open(); }

    void as_admin(const std::function<void(Transaction&)>& change) const { cup->write(admin, change); }
    std::string refusal(const std::function<void(Transaction&)>& change) const {
        return refusal_of([&] { as_admin(change); }).message;
    }
    static Viewer team(const std::string& id) { return {.role = contest::Role::team, .team_id = id}; }

    Number submit(const std::string& team_id, Millis time, const std::string& problem = "p",
                  const std::string& language = "cpp") {
        elapsed = time;
        Number id = 0;
        cup->write(team(team_id), [&](Transaction& transaction) {
            id = contest::submit(
                transaction,
                {.problem_id = problem, .language = language, .zip = "zip", .time = transaction.now});
        });
        return id;
    }

    // `more` is further fields of the report, in JSON.
    static queue::JobResult result_of(const std::string& verdict, const std::string& more = "") {
        const auto report =
            queue::read_stored<JudgingReport>(R"({"compile": {}, "verdict": ")" + verdict + '"' + more + "}");
        return {.outcome = queue::Done<queue::Grade>{.report = report},
                .failure = verdict == "JE" ? "broken" : ""};
    }

    Number rule(Number id, const std::string& verdict, Number rejudge = 0,
                const std::string& more = "") const {
        as_admin([&](Transaction& transaction) {
            const contest::Submission& submission = transaction.state.submissions.at(id);
            contest::record_judgement(
                transaction,
                {.grading = {.submission = id, .rejudge = rejudge},
                 .revision = transaction.state.problems.at(submission.problem_id).revision(),
                 .started = transaction.now},
                result_of(verdict, more));
        });
        return id;
    }

    contest::Standings standings(const Viewer& viewer) const {
        return cup->read(viewer, [](const View& view) { return contest::standings_of(view); });
    }

    // "1 a 2 130": rank, team, solved and penalty.
    Words ranking(const Viewer& viewer) const {
        Words rows;
        for (const contest::Standing& row : standings(viewer).rows) {
            rows.push_back(std::to_string(row.rank) + " " + row.team_id + " " + std::to_string(row.solved) +
                           " " + std::to_string(row.penalty / 1min));
        }
        return rows;
    }

    Words first_to_solve(const Viewer& viewer) const {
        return contest::awards_of(standings(viewer)).at(1).team_ids;
    }

    const Time start = contest::parse_time("2027-03-01T10:00:00+01:00", "start");
    const Viewer admin{.role = contest::Role::admin, .username = "admin"};
    std::atomic<Millis> elapsed{};
    contest::Definition definition;
    Scratch scratch;
    std::unique_ptr<contest::Contest> cup;
};

}  // namespace judge::test
