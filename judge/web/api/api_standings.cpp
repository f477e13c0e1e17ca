#include <nlohmann/json.hpp>

#include "judge/contest/rules/awards.hpp"
#include "judge/web/api/api_objects.hpp"

namespace judge::web {
namespace {

// An ordered object copies its values whenever it grows, and these come by the hundred thousand.
Json roomy_object() {
    Json object = Json::object();
    object.get_ref<Json::object_t&>().reserve(5);
    return object;
}

Json cell_json(const contest::Cell& cell, const std::string& problem_id, bool scored) {
    Json json = roomy_object();
    json["problem_id"] = problem_id;
    json["num_judged"] = cell.judged;
    json["num_pending"] = cell.pending;
    json[scored ? "score" : "solved"] = scored ? Json(cell.score) : Json(cell.solved);
    if (cell.solved || cell.score > 0) {
        json["time"] = span_text(cell.time);
    }
    return json;
}

Json row_json(const contest::Standings& standings, const contest::Standing& row) {
    Json json = roomy_object();
    if (standings.is_ranked) {
        json["rank"] = row.rank;
    }
    json["team_id"] = row.team_id;
    Json& score = json["score"] = roomy_object();
    if (standings.scored) {
        score["score"] = row.score;
    } else {
        score["num_solved"] = row.solved;
        score["total_time"] = span_text(row.penalty);
    }
    score["time"] = row.last_gain ? Json(span_text(*row.last_gain)) : Json();
    Json& cells = json["problems"] = Json::array();
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
        cells.push_back(cell_json(row.cells[column], standings.problems[column].id, standings.scored));
    }
    return json;
}

}  // namespace

std::string scoreboard_text(const Board& board) {
    std::string text =
        json_text({{"time", time_text(board.time)},
                   {"contest_time", exact_span_text(contest::contest_time(board.settings, board.time))},
                   {"state", state_json(board.phases, board.phases.names())}});
    text.back() = ',';
    text += R"("rows":[)";
    for (const contest::Standing& row : board.standings.rows) {
        text += (text.ends_with('[') ? "" : ",") + json_text(row_json(board.standings, row));
    }
    return text += "]}\n";
}

Json awards_json(const contest::Standings& standings) {
    Json awards = Json::array();
    for (const contest::Award& award : contest::awards_of(standings)) {
        awards.push_back({{"id", award.id}, {"citation", award.citation}, {"team_ids", award.team_ids}});
    }
    return awards;
}

}  // namespace judge::web
