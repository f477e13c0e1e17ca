#include <fmt/format.h>

#include "judge/web/site/site_router.hpp"
#include "tests/server/secrecy/route_table.hpp"
#include "tests/server/served.hpp"

namespace judge::test {
namespace {

// tess has the contest "hw" for her group, which is ada and bo, with cy on its jury. jo is on the jury of
// another contest, and pat is only a user. Results are private, so bo's name and work are secrets from ada.
// The problem "now" opens with the contest and "later" never does; both are published.
class SiteDoors : public ServedSite {
protected:
    // What each is on the site, by the letters of the table.
    const std::vector<std::pair<std::string, char>> people{{"", 'v'},     {"pat", 'u'},  {"ada", 'u'},
                                                           {"jo", 'u'},   {"cy", 'u'},   {"theo", 't'},
                                                           {"tess", 'o'}, {"admin", 'a'}};

    void SetUp() override {
        contest_id = "hw";
        write_site_contest("other", 1h);
        scratch.write("club/contests/other/accounts.yaml", "- {username: jo, type: judge}\n");
        start({"--slots", "0"});
        post("admin", "/users", {{"username", "pat"}, {"type", "user"}, {"password", "password-pat"}});
        post("tess", "/groups", {{"name", "HUSH-group"}});
        post("tess", "/groups/1/code");
        const std::string group = page("tess", "/groups/1");
        code = group.substr(group.find("\"password\">") + 11, 14);
        for (const char* pupil : {"ada", "bo"}) {
            post(pupil, "/account/groups", {{"code", code}});
        }
        post("tess", "/manage",
             {{"name", "MEMBERS-name"},
              {"id", "hw"},
              {"kind", "homework"},
              {"duration", "5:00:00"},
              {"group_id", "1"}});
        for (const std::string id : {"now", "later"}) {
            const std::string marker = id == "now" ? "STARTED" : "UNOPENED";
            scratch.write_sum_package(id);
            scratch.write(
                id + "/problem.yaml",
                fmt::format("problem_format_version: 2025-09\nname: {}-name\nlimits: {{time_limit: 1}}\n",
                            marker));
            scratch.write(id + "/statement/problem.en.md", marker + "-statement\n");
            scratch.write(id + "/solution/solution.en.md", "EDITORIAL\n");
            ASSERT_EQ(upload("tess", "/library",
                             {{.name = "package", .content = archive_of(id), .filename = id + ".zip"}})
                          .status,
                      200);
            post("tess", "/manage/hw/problems", {{"problem_id", id}});
            post("tess", "/library/" + id, {{"published", "true"}});
        }
        call("tess", "PUT", "~/problems/later/terms", {{"opens", time_text(wall_clock() + 4h)}});
        post("tess", "/manage/hw/members", {{"usernames", "cy"}, {"type", "judge"}});
    }

    // By the letters of the contest's table, or a space for someone who is not let in.
    static char role_in_contest(const std::string& user, const std::string& visibility) {
        const std::map<std::string, char> insiders{{"ada", 't'}, {"cy", 'j'}, {"tess", 'a'}, {"admin", 'a'}};
        if (insiders.contains(user)) {
            return insiders.at(user);
        }
        if (user.empty()) {
            return visibility == "public" ? 'v' : ' ';
        }
        return visibility == "members" ? ' ' : 't';
    }

    static std::string filled_in(const std::string& pattern, const std::string& id,
                                 const std::string& contest = "hw") {
        return replace_each(pattern, {{":contest", contest},
                                      {":id", id},
                                      {":name", "samples.zip"},
                                      {":hash", "0"},
                                      {":ordinal", "1"},
                                      {":user", "bo"},
                                      {":problem", "now"},
                                      {"*", "style.css"}});
    }

    static Words ids_for(const web::Route& route) {
        if (route.method != "GET" || !contains(route.pattern, ":id")) {
            return {"1"};
        }
        if (contains(route.pattern, "problems")) {
            return {"now", "later"};
        }
        return {contains(route.pattern, "team") || contains(route.pattern, "accounts") ? "user-bo" : "2",
                "1"};
    }

    // Someone who is expected to get in sends a change that cannot be read, so that it changes nothing. The
    // others send one that would be carried out.
    Reply knock(const std::string& user, const std::string& method, const std::string& path,
                bool is_expected) {
        const bool is_page = !path.starts_with("/api") && !path.starts_with("/worker");
        const Session& session = session_of(user);
        const std::string form = form_body({{"csrf", session.csrf},
                                            {"name", "x"},
                                            {"usernames", "pat"},
                                            {"problem_id", "kings"},
                                            {"group_id", "1"},
                                            {"type", "user"},
                                            {"archived", "true"}});
        const std::string body = is_expected ? "{" : form;
        return send(is_page ? "" : user, method, path + "?stream=false", method == "GET" ? "" : body,
                    {is_page ? session.cookie : "Cookie: none", "Accept: application/json"});
    }

    static bool is_shut_out(const Reply& reply) {
        const auto says = [&](const char* words) { return contains(reply.body, words); };
        return (reply.status == 401 && (says("not logged in") || says("workers' token"))) ||
               (reply.status == 403 && (says("may not do this") || says("not yours to reset"))) ||
               (reply.status == 404 && (says("there is no contest") || says(R"(there is no group \"1\")")));
    }

    static void expect_none_of(const Words& markers, const std::string& text, const std::string& where) {
        for (const std::string& marker : markers) {
            EXPECT_FALSE(contains(text, marker)) << where << " shows " << marker;
        }
    }

    // Returns all that the user got.
    std::string try_contest_routes(const std::string& user, char role, const std::string& where) {
        std::string all;
        for (const web::Route& route : web::hosted_routes()) {
            for (const std::string& id : ids_for(route)) {
                const std::string path =
                    (route.pattern.starts_with("/api") ? "" : "/contests/hw") + filled_in(route.pattern, id);
                const bool may = contains(who_may(route), {&role, 1});
                // The first never ends, and the second waits for a worker.
                if (may && (route.pattern == "/events" || contains(route.pattern, ":ordinal") ||
                            route.pattern.ends_with("/test"))) {
                    continue;
                }
                const Reply reply = knock(user, route.method, path, may);
                // The API's own list of groups has none that is called 1.
                EXPECT_EQ(!is_shut_out(reply) || (may && route.pattern.ends_with("groups/:id")), may)
                    << where << route.method << " " << path << " " << reply.body;
                EXPECT_LT(reply.status, 500) << where << path;
                all += fmt::format("\n{}\n{}", path, reply.body);
            }
        }
        return all;
    }

    std::string try_site_routes(const std::string& user, char role, const std::string& where) {
        std::string all;
        for (const web::SiteRoute& route : web::site_routes()) {
            const std::string path = filled_in(route.pattern, "1");
            const bool may = contains(who_may(route), {&role, 1});
            const Reply reply = knock(user, route.method, path, may);
            const bool is_refused =
                is_shut_out(reply) || (reply.status == 404 && contains(reply.body, "there is no problem"));
            EXPECT_EQ(!is_refused, may) << where << route.method << " " << path << " " << reply.body;
            EXPECT_LT(reply.status, 500) << where << path;
            all += reply.body;
        }
        return all;
    }

    std::string all_of_archive(const std::string& user) {
        std::string all = page(user, "/archive");
        for (const web::Route& route : web::hosted_routes()) {
            for (const std::string& id :
                 route.method == "GET" && route.pattern != "/events" ? ids_for(route) : Words()) {
                const std::string path = filled_in(route.pattern, id, "_archive");
                all += knock(user, "GET", path.starts_with("/api") ? path : "/archive" + path, true).body;
            }
        }
        return all;
    }

    void try_everything(const std::string& phase, const std::string& visibility) {
        const bool has_started = phase != "before the start";
        const bool has_ended = get("admin", "~/state")["ended"].is_string();
        const std::size_t changes = get("admin", "~/audit-log").size();
        for (const auto& [user, site_role] : people) {
            const std::string where = fmt::format("{}, {}, as \"{}\": ", phase, visibility, user);
            const char role = role_in_contest(user, visibility);
            const std::string of_contest = try_contest_routes(user, role, where);
            const std::string of_site = try_site_routes(user, site_role, where);
            EXPECT_EQ(contains(of_contest + of_site, "MEMBERS-name"), role != ' ') << where;
            if (role == 'j' || role == 'a') {
                EXPECT_THAT(of_contest, testing::AllOf(HasSubstr("UNOPENED-statement"), HasSubstr("Bo Berg"),
                                                       HasSubstr("EDITORIAL")))
                    << where;
            } else {
                expect_none_of({"UNOPENED", "EDITORIAL", "Bo Berg", "BO-source", "BO-question",
                                R"("team_id":"user-bo")"},
                               of_contest, where);
                EXPECT_EQ(contains(of_contest, "STARTED"), has_started && role != ' ') << where;
                EXPECT_EQ(contains(of_contest, "ADA-source"), has_started && user == "ada") << where;
            }
            if (site_role != 'o' && site_role != 'a') {
                expect_none_of({code, "Bo Berg", "UNOPENED", has_ended ? "EDITORIAL" : "STARTED"}, of_site,
                               where);
            }
            if (site_role != 'a' && visibility == "members") {
                const std::string of_archive = all_of_archive(user);
                expect_none_of({"UNOPENED", "EDITORIAL", "BO-source"}, of_archive, where + "the archive");
                EXPECT_EQ(contains(of_archive, "STARTED"), has_ended) << where;
            }
        }
        EXPECT_EQ(get("admin", "~/audit-log").size(), changes) << phase;
    }

    void try_everything_with(const std::string& visibility, const std::string& phase) {
        call("tess", "PATCH", "~/settings", {{"visibility", visibility}});
        try_everything(phase, visibility);
        call("tess", "PATCH", "~/settings", {{"visibility", "members"}});
    }

    void start_with_submissions() {
        call("tess", "POST", "~/start");
        submit("ada", right + "// ADA-source", "now");
        submit("bo", right + "// BO-source", "now");
        for (const std::string id : {"1", "2"}) {
            call("cy", "POST", "~/submissions/" + id + "/override",
                 {{"verdict", "AC"}, {"reason", "It is right."}});
        }
        call("bo", "POST", "~/clarifications", {{"text", "BO-question"}});
        call("cy", "POST", "~/clarifications",
             {{"text", "Yes."}, {"reply_to_id", "1"}, {"to_team_ids", {"user-bo"}}});
    }

    std::string code;
};

TEST_F(SiteDoors, EveryRouteAdmitsAndShowsWhatItShouldUntilTheEnd) {
    try_everything("before the start", "members");
    start_with_submissions();
    try_everything("running", "members");
    call("tess", "POST", "~/freeze");
    try_everything("frozen", "members");
}

TEST_F(SiteDoors, EveryRouteAdmitsAndShowsWhatItShouldAfterTheEnd) {
    start_with_submissions();
    call("tess", "POST", "~/freeze");
    for (const std::string step : {"end", "thaw", "finalize"}) {
        call("tess", "POST", "~/" + step);
        try_everything("after " + step, "members");
    }
    post("tess", "/manage/hw/archive", {{"archived", "true"}});
    try_everything("archived", "members");
}

TEST_F(SiteDoors, EveryRouteAdmitsAndShowsWhatItShouldInAContestThatOthersCanSee) {
    try_everything_with("public", "before the start");
    start_with_submissions();
    try_everything_with("login", "running");
    try_everything_with("public", "running");
}

TEST_F(SiteDoors, AnOpenFeedEndsWhenItsReaderMayNoLongerSeeTheContest) {
    call("tess", "POST", "~/start");
    const auto feed_of = [&](const std::string& user) {
        auto socket = std::make_unique<RawSocket>(port);
        socket->send(
            fmt::format("GET /api/contests/hw/event-feed HTTP/1.1\r\n{}\r\n\r\n", session_of(user).cookie));
        EXPECT_THAT(socket->read_until("STARTED-name"), HasSubstr("STARTED-name")) << user;
        return socket;
    };
    call("tess", "PATCH", "~/settings", {{"visibility", "public"}});
    const std::array feeds{feed_of(""), feed_of("pat"), feed_of("ada"), feed_of("bo"), feed_of("cy")};
    call("tess", "PATCH", "~/settings", {{"visibility", "members"}});
    post("tess", "/groups/1/members/ada/remove");
    post("tess", "/users/bo/password");
    post("tess", "/manage/hw/members/cy/remove");
    call("tess", "POST", "~/clarifications", {{"text", "HUSH-announcement"}});
    for (const std::unique_ptr<RawSocket>& feed : feeds) {
        EXPECT_THAT(feed->read_until("0\r\n\r\n"),
                    testing::AllOf(EndsWith("0\r\n\r\n"), Not(HasSubstr("HUSH"))));
    }
}

}  // namespace
}  // namespace judge::test
