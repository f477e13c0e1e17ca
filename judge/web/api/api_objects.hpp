#pragma once

#include "judge/web/services.hpp"

// The objects of the Contest API, as one viewer sees them.
namespace judge::web {

struct Endpoint {
    contest::Topic topic;
    const char* name;
    const char* properties;
};

std::span<const Endpoint> endpoints();
const char* name_of(contest::Topic topic);

// Null if it is missing or hidden. Runs and awards are not in the state, and have functions of their own.
Json object_of(const contest::View& view, contest::Topic topic, const std::string& id);
// Some may be hidden. For runs they are those of the judgements.
std::vector<std::string> ids_of(const contest::View& view, contest::Topic topic);

Json contest_json(const contest::Settings& it);
// For a site's user, whose role need not come from an account of the contest.
Json account_json_of_viewer(const contest::View& view);

// These read the disk, so call them outside a view.
void add_problem_files(Services& services, Json& problem);
Json runs_of(Services& services, const Json& judgement);

// With only those of the phases that `names` has.
Json state_json(const contest::Phases& phases, const std::string& names);
Json awards_json(const contest::Standings& standings);
// As text, a row at a time, since a large table as one value takes many times the memory.
std::string scoreboard_text(const Board& board);
Json access_json(const contest::Viewer& viewer, const contest::Settings& settings);

}  // namespace judge::web
