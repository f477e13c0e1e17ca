#include "judge/web/services.hpp"

#include <fmt/format.h>

namespace judge::web {

std::shared_ptr<const Board> Services::board(const contest::Viewer& viewer, const std::string& group_id,
                                             Cache::Age age) {
    // The public's version stays as it is when a frozen verdict arrives.
    const auto version_of = [&](const contest::View& view) {
        const contest::ContestState& state = view.state;
        return fmt::format(
            "{} {}", viewer.is_jury() ? state.feed_events.all().size() : state.public_feed_events().size(),
            view.phases.names());
    };
    const std::string version = contest.read(viewer, [&](const contest::View& view) {
        if (!group_id.empty() && view.state.groups.find(group_id) == nullptr) {
            contest::refuse_missing("group", group_id);
        }
        return version_of(view);
    });
    return cache.get(fmt::format("board/{}/{}", viewer.is_jury(), group_id), version, age, [&] {
        contest::StandingsInput input;
        Board made = contest.read(viewer, [&](const contest::View& view) {
            input = contest::standings_input(view, {.group_id = group_id});
            return Board{.version = version_of(view),
                         .standings = {},
                         .settings = view.state.settings,
                         .phases = view.phases,
                         .time = view.now};
        });
        made.standings = contest::standings_from(input);
        return made;
    });
}

void Services::require_health() const {
    const char* const hint = "The jury's overview and the server's log say more.";
    if (const std::string trouble = contest.store().trouble(); !trouble.empty()) {
        throw RequestError(ErrorKind::busy, "the server's " + trouble, hint);
    }
    if (const auto outage = broker != nullptr ? broker->outage() : std::nullopt;
        outage && outage->is_refusal) {
        throw RequestError(ErrorKind::busy, "the broker refuses the server's connection", hint);
    }
}

}  // namespace judge::web
