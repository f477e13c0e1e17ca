#include "judge/web/services.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace judge::web {
namespace {

std::string audience_of(const contest::View& view) {
    if (view.viewer.is_jury()) {
        return "jury";
    }
    if (!view.sees_others()) {
        return {};
    }
    return view.sees_problems() ? "public" : "waiting";
}

// The public's stays as it is when a frozen verdict arrives. Only the jury is told that a problem is hidden
// again.
std::string board_version_of(const contest::View& view) {
    const contest::ContestState& state = view.state;
    return fmt::format(
        "{} {} {}",
        view.viewer.is_jury() ? state.feed_events.all().size() : state.public_feed_events().size(),
        std::ranges::count_if(state.problems.all(),
                              [&](const contest::ContestProblem& it) { return view.sees(it); }),
        view.phases.names());
}

void require_group(const contest::View& view, const std::string& group_id) {
    if (!group_id.empty() && view.state.groups.find(group_id) == nullptr) {
        contest::refuse_missing("group", group_id);
    }
}

Board computed_board(const contest::Contest& contest, const contest::Viewer& viewer,
                     const contest::StandingsOptions& options) {
    contest::StandingsInput input;
    Board made = contest.read(viewer, [&](const contest::View& view) {
        require_group(view, options.group_id);
        input = contest::standings_input(view, options);
        return Board{.audience = options.is_virtual ? "" : audience_of(view),
                     .version = board_version_of(view),
                     .settings = view.state.settings,
                     .phases = view.phases,
                     .time = view.now};
    });
    made.standings = contest::standings_from(input);
    return made;
}

}  // namespace

std::shared_ptr<const Board> Services::board(const contest::Viewer& viewer, const std::string& group_id,
                                             Cache::Age age) {
    const Board wanted = contest.read(viewer, [&](const contest::View& view) {
        require_group(view, group_id);
        return Board{.audience = audience_of(view), .version = board_version_of(view)};
    });
    const auto compute = [&] { return computed_board(contest, viewer, {.group_id = group_id}); };
    std::shared_ptr<const Board> board = made_from(wanted, "board/" + group_id, age, compute);
    // Whoever asked first may have changed audience meanwhile, as by starting their clock.
    return board->audience == wanted.audience ? board : std::make_shared<const Board>(compute());
}

std::shared_ptr<const Board> Services::shown_board(const contest::Viewer& viewer,
                                                   const std::string& group_id) {
    if (!contest.read(viewer, [](const contest::View& view) {
            return view.own_clock().virtual_window().has_value();
        })) {
        return board(viewer, group_id);
    }
    return std::make_shared<const Board>(
        computed_board(contest, viewer, {.group_id = group_id, .is_virtual = true}));
}

void ServerServices::require_health(const std::string& data_trouble) const {
    const char* const hint = "The jury's overview and the server's log say more.";
    if (!data_trouble.empty()) {
        throw RequestError(ErrorKind::busy, "the server's " + data_trouble, hint);
    }
    if (const auto outage = broker != nullptr ? broker->outage() : std::nullopt;
        outage && outage->is_refusal) {
        throw RequestError(ErrorKind::busy, "the broker refuses the server's connection", hint);
    }
}

}  // namespace judge::web
