#include <nlohmann/json.hpp>

#include "judge/base/text/text.hpp"
#include "judge/contest/accounts/enrolment.hpp"
#include "judge/contest/import/roster.hpp"
#include "judge/web/api/api_reading.hpp"
#include "judge/web/handlers/handlers.hpp"

namespace judge::web {
namespace {

Json credentials_json(const std::vector<contest::Credentials>& credentials) {
    Json accounts = Json::array();
    for (const contest::Credentials& login : credentials) {
        accounts.push_back({{"username", login.username},
                            {"password", login.password},
                            {"type", login.type},
                            {"name", login.name}});
    }
    return {{"accounts", std::move(accounts)}};
}

// The preview's page carries the file on in base64, so that the server keeps nothing in between.
contest::Roster roster_of(const RequestContext& call) {
    return contest::read_roster_in(call.text("encoding"), call.has("base64")
                                                              ? from_base64(call.text("base64")).value_or("")
                                                              : std::string(call.upload()));
}

Password password_of(const RequestContext& call) {
    const std::string chosen = call.text("password");
    if (!chosen.empty() && chosen.size() < 8) {
        throw RequestError(ErrorKind::invalid, "the password has fewer than 8 characters",
                           "Leave it empty to get a good one.");
    }
    return contest::make_passwords({chosen}).front();
}

}  // namespace

Json handlers::preview_roster(const RequestContext& call) {
    const contest::Roster roster = roster_of(call);
    const contest::EnrolmentPlan plan =
        call.read([&](const contest::View& view) { return contest::plan_enrolment(view.state, roster); });
    Json teams = Json::array();
    for (const contest::Enrolment& it : plan.teams) {
        const char* change = it.has_changes ? "update" : "none";
        teams.push_back({{"row", it.row.number},
                         {"id", it.team.id},
                         {"name", it.team.name},
                         {"username", it.account.username},
                         {"organization", it.row.organization},
                         {"change", it.is_new ? "add" : change},
                         {"sets_password", it.sets_password()}});
    }
    return {
        {"format", roster.format}, {"unused_columns", roster.unused_columns}, {"teams", std::move(teams)}};
}

Json handlers::import_roster(const RequestContext& call) {
    return credentials_json(contest::enrol(call.services.contest, call.viewer, roster_of(call)));
}

Json handlers::add_account(const RequestContext& call) {
    const Password password = password_of(call);
    std::vector<contest::Credentials> credentials;
    call.write([&](contest::Transaction& transaction) {
        credentials.push_back(
            contest::add_account(transaction, call.text("username"), call.required("type"), password));
    });
    return credentials_json(credentials);
}

Json handlers::reset_password(const RequestContext& call) {
    const Password password = password_of(call);
    std::vector<contest::Credentials> credentials;
    call.write([&](contest::Transaction& transaction) {
        credentials.push_back(contest::reset_password(transaction, call.path("id"), password));
    });
    return credentials_json(credentials);
}

Json handlers::reset_team_passwords(const RequestContext& call) {
    return credentials_json(contest::reset_team_passwords(call.services.contest, call.viewer));
}

Json handlers::disqualify(const RequestContext& call) {
    call.required("disqualified");
    call.write([&](contest::Transaction& transaction) {
        contest::disqualify(transaction, call.path("id"), call.flag("disqualified"), call.text("reason"));
    });
    return single_object(call, contest::Topic::teams, call.path("id"));
}

}  // namespace judge::web
