#include "judge/web/site/contest_entry.hpp"

#include "judge/base/text/text.hpp"
#include "judge/site/access.hpp"
#include "judge/site/contests/catalogue.hpp"
#include "judge/site/people/users.hpp"
#include "judge/web/router.hpp"

namespace judge::web {
namespace {

// Nothing if the user may not enter.
std::optional<contest::Viewer> viewer_of_user(const contest::Contest& contest,
                                              const site::ListedContest& listed, const site::User& user) {
    return contest.read({},
                        [&](const contest::View& view) { return site::viewer_in(view.state, listed, user); });
}

site::ListedContest listed_as(site::Site& site, const std::string& id) {
    return site.read([&](const site::Sql& sql) { return site::find_contest(sql, id); })
        .value_or(site::ListedContest());
}

// A site's user, or else one with an account of the contest's own. With neither, a visitor.
struct Sender {
    site::User user{};
    contest::Viewer guest{};
};

// A guest's username may be a user's too, as `admin` often is. The password tells which is meant.
Sender sender_with_password(SiteServices& services, const site::ListedContest& listed,
                            const RequestContext& call, const BasicLogin& login) {
    contest::Authenticator& own = call.services.authenticator;
    const bool may_be_guest = call.read([&](const contest::View& view) {
        return view.state.account_named(trimmed(login.username)) != nullptr;
    });
    const auto as_user = [&] {
        return services.logins.check(
            {.username = login.username, .password = login.password, .address = call.client_address()});
    };
    if (!may_be_guest) {
        return {.user = as_user()};
    }
    if (!own.remembers(login.username, login.password)) {
        try {
            if (site::User user = as_user(); viewer_of_user(call.services.contest, listed, user)) {
                return {.user = std::move(user)};
            }
        } catch (const RequestError&) {  // NOLINT(bugprone-empty-catch): the contest's own check refuses, if
                                         // need be
        }
    }
    return {.guest = own.check(login.username, login.password, call.client_address())};
}

Sender sender_of(SiteServices& services, const site::ListedContest& listed, RequestContext& call) {
    if (const std::optional<BasicLogin> login = take_credentials(call)) {
        return sender_with_password(services, listed, call, *login);
    }
    if (site::User user = services.logins.user_in_session(call.session);
        !user.id.empty() || call.session.empty()) {
        return {.user = std::move(user)};
    }
    return {.guest = call.services.authenticator.viewer_in(call.session)};
}

}  // namespace

void enter_contest(SiteServices& services, const std::string& contest_id, const Route& route,
                   RequestContext& call) {
    const site::ListedContest listed = listed_as(services.site, contest_id);
    const Sender sender = sender_of(services, listed, call);
    const site::User& user = sender.user;
    const contest::Contest& contest = call.services.contest;
    const std::optional<contest::Viewer> viewer =
        user.id.empty() ? sender.guest : viewer_of_user(contest, listed, user);
    if (!viewer) {
        contest::refuse_missing("contest", contest_id);
    }
    call.viewer = *viewer;
    require_access(route, call);
    if (listed.is_archived && !call.request.only_reads()) {
        throw RequestError(ErrorKind::conflict, "this contest is archived, so nothing in it can change",
                           "Its organiser can bring it back, under Manage.");
    }
    const auto is_unchanged = [&site = services.site, &contest, contest_id, user, then = *viewer] {
        if (user.id.empty()) {
            return true;
        }
        const site::User now =
            site.read([&](const site::Sql& sql) { return site::user_with_id(sql, user.id); });
        return now == user && viewer_of_user(contest, listed_as(site, contest_id), now) == then;
    };
    call.site = services.site.read([&](const site::Sql& sql) {
        return SiteConnection{
            .name = site::settings_of(sql).name,
            .viewer_manages = viewer->role == contest::Role::admin && site::manages(sql, user, listed),
            .is_viewer_unchanged = is_unchanged};
    });
}

}  // namespace judge::web
