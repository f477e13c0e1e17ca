#include <unistd.h>

#include <fmt/format.h>

#include <csignal>
#include <nlohmann/json.hpp>
#include <sstream>

#include "judge/base/text/encoding.hpp"
#include "judge/base/text/text.hpp"
#include "judge/contest/import/feed_file.hpp"
#include "judge/service/commands.hpp"
#include "judge/web/api/api_objects.hpp"

namespace judge::service {
namespace {

constexpr Bytes largest_feed = mebibytes(4096);

std::string cell_text(const contest::Cell& cell, bool scored) {
    if (cell.solved && !scored) {
        return fmt::format("{}{}/{}", cell.first_to_solve ? "*" : "", cell.judged, cell.time.count());
    }
    const std::string tries =
        cell.judged + cell.pending == 0 ? "." : fmt::format("-{}", cell.judged + cell.pending);
    return (cell.score > 0 ? fmt::format("{:g}", cell.score) : tries) + (cell.pending > 0 ? "?" : "");
}

std::string standings_text(const cli::Console& console, const contest::Standings& standings) {
    std::string heading = standings.scored ? "Rank    Score" : "Rank Solved Penalty";
    for (const contest::ContestProblem& problem : standings.problems) {
        heading += fmt::format(" {:>7}", printable_line(problem.label));
    }
    std::string text = console.styled(cli::Style::bold, heading + "  Team") + "\n";
    for (const contest::Standing& row : standings.rows) {
        text += standings.scored ? fmt::format("{:>4} {:>8g}", row.rank, row.score)
                                 : fmt::format("{:>4} {:>6} {:>7}", row.rank, row.solved,
                                               row.penalty / std::chrono::minutes(1));
        for (const contest::Cell& cell : row.cells) {
            text += fmt::format(" {:>7}", cell_text(cell, standings.scored));
        }
        text += "  " + printable_line(row.name) + "\n";
    }
    return text +
           (standings.scored
                ? ""
                : "\n2/31: solved at the second try, in minute 31. *: first. -2: two tries. ?: pending.\n");
}

}  // namespace

ExitCode run(const Invocation& invocation, const cli::ScoreboardArguments& arguments) {
    static_cast<void>(std::signal(SIGPIPE, SIG_DFL));  // so that `| head` ends it quietly
    const Descriptor file =
        arguments.feed == "-" ? Descriptor(::dup(STDIN_FILENO)) : open_input(arguments.feed, "feed");
    std::istringstream lines(plain_text(read_up_to(file.get(), largest_feed)));
    contest::RecordedContest recorded = contest::read_feed(lines, arguments.feed);
    for (const std::string& warning : recorded.warnings) {
        invocation.console.note("warning: " + warning);
    }
    contest::Settings& settings = recorded.state.settings;
    if (arguments.frozen) {
        settings.thaw.reset();
    }
    const contest::View view(recorded.state, arguments.frozen ? contest::Viewer{} : contest::the_server(),
                             recorded.last_moment);
    const web::Board board{.version = {},
                           .standings = contest::standings_of(view),
                           .settings = settings,
                           .phases = view.phases,
                           .time = view.now};
    // The Contest API's own object, so without our "schema".
    invocation.console.print(invocation.console.wants_json()
                                 ? web::scoreboard_text(board)
                                 : standings_text(invocation.console, board.standings));
    return ExitCode::success;
}

}  // namespace judge::service
