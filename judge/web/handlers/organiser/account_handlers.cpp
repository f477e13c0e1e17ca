#include <nlohmann/json.hpp>

#include "judge/base/text/text.hpp"
#include "judge/contest/accounts/enrolment.hpp"
#include "judge/contest/accounts/teams.hpp"
#include "judge/contest/import/roster.hpp"
#include "judge/web/api/api_reading.hpp"
#include "judge/web/handlers/form_facts.hpp"
#include "judge/web/handlers/handlers.hpp"

namespace judge::web {
namespace {

// The preview's page carries the file on in base64, so that the server keeps nothing in between.
contest::Roster roster_of(const RequestContext& call) {
    contest::Roster roster = contest::read_roster_in(
        call.text("encoding"),
        call.has("base64") ? from_base64(call.text("base64")).value_or("") : std::string(call.upload()));
    for (const auto& [name, value] : call.fields().items()) {
        if (name.starts_with("row-")) {
            roster.choices[static_cast<int>(contest::number_in(name.substr(4, 9)))] = call.text(name);
        }
    }
    roster.removes_unlisted = call.flag("remove_unlisted");
    return roster;
}

Json known_team_json(const contest::ContestState& state, const contest::Team& team) {
    return {{"id", team.id},
            {"name", team.name},
            {"organization", contest::Affiliations{.state = state}.organization_of(team)}};
}

Json enrolment_json(const contest::ContestState& state, const contest::Enrolment& it) {
    const char* change = it.has_changes() ? "update" : "none";
    const contest::Team* before = it.is_new ? nullptr : state.teams.find(it.team.id);
    return {{"row", it.row.number},
            {"id", it.team.id},
            {"name", it.team.name},
            {"username", it.account.username},
            {"organization", it.row.organization},
            {"change", it.is_new ? "add" : change},
            {"sets_password", it.sets_password},
            {"differences", it.differences},
            {"guessed", it.is_guess},
            {"was", before != nullptr ? known_team_json(state, *before) : Json()},
            {"unused_id", it.row.id.empty() || it.row.id == it.team.id ? Json() : Json(it.row.id)}};
}

contest::TeamRequest team_request(const RequestContext& call) {
    const auto given = [&](const char* name) {
        return call.has(name) ? std::optional(call.text(name)) : std::nullopt;
    };
    const auto listed = [&](const char* name) {
        return call.has(name) ? std::optional(call.list(name)) : std::nullopt;
    };
    return {.name = given("name"),
            .label = given("label"),
            .location = given("location"),
            .hidden = call.has("hidden") ? std::optional(call.flag("hidden")) : std::nullopt,
            .organization_id = given("organization_id"),
            .group_ids = listed("group_ids"),
            .organization_name = given("organization"),
            .group_names = listed("groups")};
}

}  // namespace

Json credentials_json(const std::vector<contest::Credentials>& credentials) {
    Json accounts = Json::array();
    for (const contest::Credentials& login : credentials) {
        accounts.push_back({{"username", login.username},
                            {"password", login.password},
                            {"type", login.type},
                            {"name", login.name},
                            {"organization", login.organization},
                            {"location", login.seat}});
    }
    return {{"accounts", std::move(accounts)}};
}

Password requested_password(const RequestFields& call) {
    const std::string chosen = call.text("password");
    if (!chosen.empty()) {
        contest::require_long_password(chosen);
    }
    return contest::make_passwords({chosen}).front();
}

Json handlers::preview_roster(const RequestContext& call) {
    const contest::Roster roster = roster_of(call);
    const contest::EnrolmentPlan plan = contest::plan_enrolment(call.services.contest, roster);
    Json teams = Json::array();
    Json unlisted = Json::array();
    call.read([&](const contest::View& view) {
        for (const contest::Enrolment& it : plan.teams) {
            teams.push_back(enrolment_json(view.state, it));
        }
        for (const contest::Team& team : plan.unlisted) {
            const std::string ties = contest::ties_of(view.state, team.id);
            unlisted.push_back(known_team_json(view.state, team));
            unlisted.back()["kept_by"] = ties.empty() ? Json() : Json(ties);
        }
    });
    return {{"format", roster.format},
            {"unused_columns", roster.unused_columns},
            {"total_rows", roster.total_rows},
            {"teams", std::move(teams)},
            {"unlisted", std::move(unlisted)}};
}

Json handlers::import_roster(const RequestContext& call) {
    return credentials_json(
        contest::enrol(call.services.contest, call.viewer, roster_of(call),
                       [&](const contest::View& view) { require_fresh(call, roster_facts(view)); }));
}

Json handlers::add_team(const RequestContext& call) {
    call.allow_only(split(
        "name label location hidden organization_id organization group_ids groups username password", " "));
    const Password password = requested_password(call);
    contest::Credentials login;
    call.write([&](contest::Transaction& transaction) {
        login = contest::add_team(transaction, team_request(call), call.text("username"), password);
    });
    Json made = credentials_json({login});
    made["id"] = login.team_id;
    return made;
}

Json handlers::edit_team(const RequestContext& call) {
    call.allow_only(
        split("id name label location hidden organization_id organization group_ids groups", " "));
    if (call.has("id") && call.text("id") != call.path("id")) {
        throw RequestError(ErrorKind::conflict, "a team's id cannot change",
                           "Send the one in the address, or none.");
    }
    call.write([&](contest::Transaction& transaction) {
        const contest::Team& team = transaction.state.teams.at(call.path("id"));
        require_fresh(call, team_facts(transaction, team));
        contest::TeamRequest request = team_request(call);
        // A group's name may itself hold a comma.
        if (call.has("seen") &&
            call.text("groups") == contest::Affiliations{.state = transaction.state}.groups_of(team)) {
            request.group_names.reset();
        }
        contest::edit_team(transaction, team.id, request);
    });
    return single_object(call, contest::Topic::teams, call.path("id"));
}

Json handlers::remove_team(const RequestContext& call) {
    call.write([&](contest::Transaction& transaction) {
        require_fresh(call, team_facts(transaction, transaction.state.teams.at(call.path("id"))));
        contest::remove_team(transaction, call.path("id"));
    });
    return Json::object();
}

Json handlers::remove_account(const RequestContext& call) {
    call.write([&](contest::Transaction& transaction) {
        require_fresh(call,
                      password_facts(transaction, transaction.state.accounts.at(call.path("id")).username));
        contest::remove_account(transaction, call.path("id"));
    });
    return Json::object();
}

Json handlers::add_account(const RequestContext& call) {
    const Password password = requested_password(call);
    std::vector<contest::Credentials> credentials;
    call.write([&](contest::Transaction& transaction) {
        credentials.push_back(
            contest::add_account(transaction, call.text("username"), call.required("type"), password));
    });
    return credentials_json(credentials);
}

Json handlers::reset_password(const RequestContext& call) {
    const Password password = requested_password(call);
    std::vector<contest::Credentials> credentials;
    call.write([&](contest::Transaction& transaction) {
        require_fresh(call,
                      password_facts(transaction, transaction.state.accounts.at(call.path("id")).username));
        credentials.push_back(contest::reset_password(transaction, call.path("id"), password));
    });
    return credentials_json(credentials);
}

Json handlers::reset_team_passwords(const RequestContext& call) {
    return credentials_json(contest::reset_team_passwords(
        call.services.contest, call.viewer,
        [&](const contest::View& view) { require_fresh(call, password_facts(view, {})); }));
}

Json handlers::disqualify(const RequestContext& call) {
    call.required("disqualified");
    call.write([&](contest::Transaction& transaction) {
        require_fresh(call, standing_facts(transaction.state.teams.at(call.path("id"))));
        contest::disqualify(transaction, call.path("id"), call.flag("disqualified"), call.text("reason"));
    });
    return single_object(call, contest::Topic::teams, call.path("id"));
}

}  // namespace judge::web
