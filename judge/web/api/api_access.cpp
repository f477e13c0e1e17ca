#include <algorithm>
#include <nlohmann/json.hpp>

#include "judge/base/text/text.hpp"
#include "judge/web/api/api_objects.hpp"

namespace judge::web {

std::span<const Endpoint> endpoints() {
    using contest::Topic;
    static constexpr std::array all{
        Endpoint{.topic = Topic::contest,
                 .name = "contest",
                 .properties = "id name formal_name shortname start_time countdown_pause_time duration "
                               "scoreboard_freeze_duration scoreboard_thaw_time scoreboard_type penalty_time "
                               "main_scoreboard_group_id"},
        Endpoint{.topic = Topic::judgement_types,
                 .name = "judgement-types",
                 .properties = "id name penalty solved"},
        Endpoint{.topic = Topic::languages,
                 .name = "languages",
                 .properties = "id name entry_point_required extensions"},
        Endpoint{.topic = Topic::problems,
                 .name = "problems",
                 .properties = "id label name ordinal rgb color time_limit memory_limit output_limit "
                               "code_limit test_data_count max_score statement attachments"},
        Endpoint{.topic = Topic::groups, .name = "groups", .properties = "id icpc_id name"},
        Endpoint{.topic = Topic::organizations,
                 .name = "organizations",
                 .properties = "id name formal_name country icpc_id"},
        Endpoint{.topic = Topic::teams,
                 .name = "teams",
                 .properties = "id label name display_name icpc_id organization_id group_ids hidden"},
        Endpoint{.topic = Topic::accounts, .name = "accounts", .properties = "id username name type team_id"},
        Endpoint{.topic = Topic::state,
                 .name = "state",
                 .properties = "started frozen ended thawed finalized end_of_updates"},
        Endpoint{.topic = Topic::submissions,
                 .name = "submissions",
                 .properties = "id language_id problem_id team_id time contest_time entry_point files"},
        Endpoint{.topic = Topic::judgements,
                 .name = "judgements",
                 .properties = "id submission_id judgement_type_id current start_time start_contest_time "
                               "end_time end_contest_time score max_run_time"},
        Endpoint{.topic = Topic::runs,
                 .name = "runs",
                 .properties = "id judgement_id ordinal judgement_type_id time contest_time run_time"},
        Endpoint{.topic = Topic::clarifications,
                 .name = "clarifications",
                 .properties = "id from_team_id to_team_id to_team_ids to_group_ids reply_to_id problem_id "
                               "text time contest_time"},
        Endpoint{.topic = Topic::awards, .name = "awards", .properties = "id citation team_ids"},
    };
    return all;
}

const char* name_of(contest::Topic topic) {
    return std::ranges::find(endpoints(), topic, &Endpoint::topic)->name;
}

Json access_json(const contest::Viewer& viewer, const contest::Settings& settings) {
    const std::map<contest::Role, const char*> capabilities{
        {contest::Role::team, "team_submit post_clar"},
        {contest::Role::judge, "post_clar"},
        {contest::Role::admin, "contest_start contest_thaw proxy_submit post_clar"}};
    Json list = Json::array();
    for (const Endpoint& endpoint : endpoints()) {
        std::vector<std::string> properties = split(endpoint.properties, " ");
        std::erase_if(properties, [&](const std::string& name) {
            return settings.scored ? name == "penalty_time" : name == "score" || name == "max_score";
        });
        std::erase(properties, viewer.is_jury() ? "" : "max_run_time");
        if (endpoint.topic != contest::Topic::runs || viewer.is_jury()) {
            list.push_back({{"type", endpoint.name}, {"properties", properties}});
        }
    }
    list.push_back({{"type", "scoreboard"}, {"properties", split("time contest_time state rows", " ")}});
    list.push_back({{"type", "event-feed"}, {"properties", split("type id data token", " ")}});
    return {
        {"capabilities", split(capabilities.contains(viewer.role) ? capabilities.at(viewer.role) : "", " ")},
        {"endpoints", list}};
}

}  // namespace judge::web
