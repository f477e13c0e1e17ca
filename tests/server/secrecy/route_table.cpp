#include "tests/server/secrecy/route_table.hpp"

#include "judge/base/text/text.hpp"

namespace judge::test {
namespace {

// "~" stands for /api/contests/:contest.
constexpr std::string_view contest_route_table = R"(
vsbptja  GET /health, GET /api, GET /api/contests, GET /static/*, GET /login, POST /login, GET ~
vsbptja  GET ~/access, GET ~/account, GET ~/state, GET ~/scoreboard, GET ~/event-feed
vsbptja  GET ~/problems/:id/files/:name, GET /, GET /events, GET /scoreboard, GET /scoreboard/table
vsbptja  GET /scoreboard/projector, GET /problems, GET /booklet.pdf, GET /problems/:id
vsbptja  GET /problems/:id/files/:name, GET ~/judgement-types, GET ~/judgement-types/:id
vsbptja  GET ~/languages, GET ~/languages/:id, GET ~/problems, GET ~/problems/:id, GET ~/groups
vsbptja  GET ~/groups/:id, GET ~/organizations, GET ~/organizations/:id, GET ~/teams, GET ~/teams/:id
vsbptja  GET ~/accounts, GET ~/accounts/:id, GET ~/submissions, GET ~/submissions/:id, GET ~/judgements
vsbptja  GET ~/judgements/:id, GET ~/runs, GET ~/runs/:id, GET ~/clarifications
vsbptja  GET ~/clarifications/:id, GET ~/awards, GET ~/awards/:id
sbptja   POST /logout
t        POST ~/trials, GET ~/trials/:id, GET ~/participation, POST ~/participation
t        POST /api/printing/team, POST ~/printing/team, GET /team, GET /team/submissions
t        GET /team/clarifications, POST /team/submit, POST /team/try, POST /team/run, POST /team/start
t        POST /team/clarifications, GET /team/print, POST /team/print, POST /team/printout/:id
ta       POST ~/submissions
tja      GET ~/submissions/:id/files, POST ~/clarifications, GET ~/submissions/:id/report, GET ~/marks
tja      GET /problems/:id/editorial, GET /problems/:id/editorial/:name, GET /team/submission/:id
bja      GET ~/balloons, POST ~/balloons/:id/done, PATCH ~/balloons/:id, GET /staff/balloons
bja      POST /staff/balloon/:id
pja      GET /staff/printouts, GET /staff/printout/:id, POST /staff/printout/:id
ptja     GET ~/printouts, GET ~/printouts/:id/text, PATCH ~/printouts/:id
ja       GET /metrics, GET ~/marks.csv, POST ~/problems/:id/class-report
ja       GET ~/problems/:id/class-report, GET ~/status, GET ~/audit-log, GET ~/results.csv
ja       GET ~/results.html, GET ~/problems/:id/package, GET ~/problems/:id/versions
ja       GET ~/problems/:id/versions/:hash, GET ~/submissions/:id/tests/:ordinal/input
ja       GET ~/submissions/:id/tests/:ordinal/answer, GET ~/submissions/:id/tests/:ordinal/output
ja       POST ~/problems/:id/similarity, GET ~/problems/:id/similarity, POST ~/preflight, PUT ~/judging
ja       POST ~/submissions/:id/override, POST ~/submissions/:id/review, GET ~/rejudges
ja       POST ~/rejudges, GET ~/rejudges/:id, POST ~/rejudges/:id/apply, POST ~/rejudges/:id/cancel
ja       GET /jury/ceremony, GET /jury/ceremony/steps, GET /jury, GET /jury/submissions
ja       GET /jury/submission/:id, GET /jury/submission/:id/test, GET /jury/clarifications
ja       GET /jury/problems, GET /jury/problems/:id/similarity, GET /jury/problems/:id/similarity/:name
ja       POST /jury/problems/:id/similarity, GET /jury/similarity.css, GET /jury/teams, GET /jury/marks
ja       POST /jury/problems/:id/class-report, GET /jury/rejudges, GET /jury/rejudge/:id
ja       GET /jury/workers, GET /jury/contest, POST /jury/clarifications, POST /jury/preflight
ja       POST /jury/judging, POST /jury/submission/:id/override, POST /jury/submission/:id/review
ja       POST /jury/rejudges, POST /jury/rejudge/:id/apply, POST /jury/rejudge/:id/cancel
a        PATCH ~, PATCH ~/settings, PUT ~/problems/:id/terms, PUT ~/teams/:id/extra-time
a        POST ~/problems/:id/versions, POST ~/problems/:id/versions/:hash/use
a        DELETE ~/problems/:id/versions/:hash, PATCH ~/problems/:id, DELETE ~/problems/:id
a        PUT ~/problems/:id/package, PATCH ~/schedule, POST ~/start, POST ~/freeze, POST ~/end
a        POST ~/thaw, POST ~/finalize, POST ~/roster/preview, POST ~/roster, POST ~/accounts
a        POST ~/accounts/:id/password, POST ~/team-passwords, DELETE ~/accounts/:id, POST ~/teams
a        PATCH ~/teams/:id, DELETE ~/teams/:id, PUT ~/teams/:id/disqualification, POST /jury/problems
a        POST /jury/problems/:id/versions, POST /jury/problems/:id/versions/:hash/use
a        POST /jury/problems/:id/versions/:hash/discard, POST /jury/problems/:id/label
a        POST /jury/problems/:id/remove, POST /jury/problems/:id/terms, POST /jury/settings
a        POST /jury/teams/:id/extra-time, POST /jury/schedule, POST /jury/start, POST /jury/freeze
a        POST /jury/end, POST /jury/thaw, POST /jury/finalize, POST /jury/roster/preview
a        POST /jury/roster, POST /jury/accounts, POST /jury/accounts/:id/password
a        POST /jury/team-passwords, POST /jury/accounts/:id/remove, GET /jury/team/:id
a        POST /jury/teams, POST /jury/teams/:id, POST /jury/teams/:id/remove
a        POST /jury/teams/:id/disqualification
-        GET /worker/files/:hash, PUT /worker/files/:hash
)";

constexpr std::string_view site_route_table = R"(
vutoa    GET /health, GET /api, GET /api/contests, GET /static/*, GET /, GET /archive
vutoa    GET /archive/problems, GET /archive/scoreboard, GET /archive/booklet.pdf, GET /login
vutoa    GET /contests/:contest/login, POST /login, POST /logout, GET /register, POST /register
utoa     GET /account, POST /account/password, POST /account/groups
toa      GET /manage, POST /manage, GET /library, POST /library, GET /groups, POST /groups
toa      POST /roster
oa       GET /manage/:contest, POST /manage/:contest/copy, POST /manage/:contest/archive
oa       POST /manage/:contest/problems, POST /manage/:contest/groups
oa       POST /manage/:contest/groups/:id/remove, POST /manage/:contest/members
oa       POST /manage/:contest/members/:user/remove, POST /library/:problem
oa       POST /library/:problem/remove, GET /groups/:id, POST /groups/:id/remove, POST /groups/:id/code
oa       POST /groups/:id/members, POST /groups/:id/members/:user/remove, GET /groups/:id/gradebook
oa       GET /groups/:id/gradebook.csv, POST /users/:user/password
a        GET /metrics, POST /manage/:contest/owner, GET /users, POST /users, POST /users/:user
a        GET /settings, POST /settings
-        GET /worker/files/:hash, PUT /worker/files/:hash
)";

using RolesByRoute = std::map<std::string, std::string>;

RolesByRoute roles_by_route(std::string_view table) {
    RolesByRoute roles;
    for (const std::string& line : split(table, "\n")) {
        const std::size_t space = line.find(' ');
        for (const std::string& route : split(line.substr(space), ",")) {
            roles[replace_all(trimmed(route), "~", "/api/contests/:contest")] = line.substr(0, space);
        }
    }
    return roles;
}

std::string roles_listed_for(const RolesByRoute& roles, const std::string& route) {
    if (!roles.contains(route)) {
        throw std::logic_error("the table of who may use which route lacks " + route);
    }
    return roles.at(route);
}

}  // namespace

std::string who_may(const web::Route& route) {
    static const RolesByRoute roles = roles_by_route(contest_route_table);
    return roles_listed_for(roles, route.method + " " + route.pattern);
}

std::string who_may(const web::SiteRoute& route) {
    static const RolesByRoute roles = roles_by_route(site_route_table);
    return roles_listed_for(roles, route.method + " " + route.pattern);
}

}  // namespace judge::test
