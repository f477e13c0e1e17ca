#include "judge/contest/venue/balloons.hpp"

#include <algorithm>
#include <array>

#include "judge/contest/rules/standings.hpp"

namespace judge::contest {
namespace {

// Not by the submission: a rejudge may make another one the solve, and the team has its balloon already.
std::string delivery_id(const Balloon& balloon) {
    return balloon.team_id + "/" + balloon.problem_id;
}

}  // namespace

std::vector<Balloon> balloons_of(const View& view) {
    const ContestState& state = view.state;
    const Standings standings =
        standings_of(View(state, the_server(), view.now), {.with_all_teams = true, .keeps_freeze = true});
    std::vector<Balloon> balloons;
    for (const Standing& row : standings.rows) {
        for (const Cell& cell : row.cells) {
            if (!cell.solved) {
                continue;
            }
            const Submission& submission = state.submissions.at(cell.solving_submission);
            Balloon balloon{.id = submission.id,
                            .time = submission.time,
                            .team_id = row.team_id,
                            .problem_id = submission.problem_id,
                            .first_to_solve = cell.first_to_solve};
            if (const BalloonDelivery* delivery = state.balloon_deliveries.find(delivery_id(balloon))) {
                balloon.state = delivery->state;
                balloon.runner = delivery->runner;
            }
            balloons.push_back(std::move(balloon));
        }
    }
    std::ranges::sort(balloons, {}, [](const Balloon& it) { return std::pair(it.time, it.id); });
    if (!balloons.empty()) {
        balloons.front().first_in_contest = balloons.front().first_to_solve;
    }
    return balloons;
}

Balloon balloon_numbered(const View& view, Number id) {
    const std::vector<Balloon> balloons = balloons_of(view);
    const auto found = std::ranges::find(balloons, id, &Balloon::id);
    if (found == balloons.end()) {
        refuse_missing("balloon", std::to_string(id));
    }
    return *found;
}

void mark_balloon(Transaction& transaction, Number id, BalloonState state) {
    if (!transaction.viewer.carries_balloons()) {
        throw RequestError(ErrorKind::forbidden, "only runners and the jury may do this",
                           "Log in with an account of the type balloon.");
    }
    if (const Balloon balloon = balloon_numbered(transaction, id); balloon.state != state) {
        transaction.put(
            BalloonDelivery{.id = delivery_id(balloon),
                            .state = state,
                            .runner = state == BalloonState::waiting ? "" : transaction.viewer.username});
    }
}

const char* name_of(BalloonState state) {
    return std::array{"waiting", "taken", "delivered"}.at(static_cast<std::size_t>(state));
}

}  // namespace judge::contest
