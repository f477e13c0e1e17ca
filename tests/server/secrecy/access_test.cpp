#include <algorithm>
#include <deque>

#include "judge/web/router.hpp"
#include "tests/server/secrecy/route_table.hpp"
#include "tests/server/served.hpp"

namespace judge::test {
namespace {

using Doors = Served;

TEST_F(Doors, EveryRouteAdmitsExactlyItsRoles) {
    start({"--slots", "0"});
    submit("team1", right);
    for (const std::string type : {"balloon", "printer"}) {
        call("admin", "POST", "~/accounts",
             {{"username", type}, {"password", "password-" + type}, {"type", type}});
    }
    std::vector<web::Route> routes = web::contest_routes();
    // These would shut the later ones out.
    std::ranges::stable_sort(routes, {}, [](const web::Route& route) {
        return std::pair(route.pattern == "/logout", route.pattern.ends_with("/team-passwords"));
    });
    for (const std::string user : {"", "staff", "balloon", "printer", "team1", "judge", "admin"}) {
        const std::string cookie = user.empty() ? "Cookie: none" : log_in(user);
        const std::string form = "csrf=" + csrf_token_in(send("", "GET", "/scoreboard", "", {cookie}).body);
        for (const web::Route& route : routes) {
            const std::string path = replace_each(
                route.pattern,
                {{":contest", "cup"}, {":id", "1"}, {":name", "a"}, {":hash", "0"}, {"*", "style.css"}});
            if (path == "/events") {  // it never ends
                const RawSocket socket(port);
                socket.send("GET /events HTTP/1.1\r\n" + cookie + "\r\n\r\n");
                EXPECT_THAT(socket.read_until("retry"), StartsWith("HTTP/1.1 200"));
                continue;
            }
            const bool is_page = !path.starts_with("/api") && !path.starts_with("/worker");
            const Reply reply = send(is_page ? "" : user, route.method, path + "?stream=false", form,
                                     {is_page ? cookie : "Cookie: none", "Accept: application/json"});
            const bool is_shut_out = contains(reply.body, "not logged in") ||
                                     contains(reply.body, "may not do this") ||
                                     contains(reply.body, "workers' token");
            EXPECT_EQ(!is_shut_out, contains(who_may(route), user.empty() ? "v" : user.substr(0, 1)))
                << user << " " << route.method << " " << path;
            EXPECT_TRUE(is_shut_out ? reply.status == 401 || reply.status == 403 : reply.status < 500)
                << path << reply.body;
        }
    }
}

TEST_F(Doors, AChangeNeedsTheFormsTokenOrAPasswordAndMustComeFromOurOwnPages) {
    start({"--slots", "0"});
    const std::string cookie = log_in("admin");
    const Reply page = send("", "GET", "/jury/contest", "", {cookie});
    const std::string form = "paused=true&csrf=" + csrf_token_in(page.body);
    EXPECT_EQ(send("", "POST", "/jury/judging", "paused=true", {cookie}).status, 403);
    EXPECT_EQ(send("", "POST", "/jury/judging", form, {log_in("admin")}).status, 403);
    EXPECT_EQ(send("", "POST", "/jury/judging", form, {cookie, "Origin: http://example.org"}).status, 403);
    EXPECT_EQ(send("", "PUT", "~/judging", form, {cookie}).status, 401);
    EXPECT_EQ(send("admin", "POST", "~/end", "", {"Sec-Fetch-Site: cross-site"}).status, 403);
    EXPECT_EQ(send("", "POST", "/jury/judging", form, {cookie, "Origin: " + url()}).status, 303);
    EXPECT_THAT(page.headers.at("content-security-policy"),
                testing::AllOf(StartsWith("default-src 'none'"), Not(HasSubstr("unsafe"))));

    const Reply login =
        send("", "POST", "/login", "username=team1&password=password-team1&next=//example.org",
             {"X-Forwarded-Proto: https"});
    EXPECT_THAT(login.headers.at("set-cookie"), EndsWith("; HttpOnly; SameSite=Lax; Secure"));
    EXPECT_EQ(login.headers.at("location"), "/");
    EXPECT_EQ(send("", "POST", "/logout", form, {cookie}).status, 303);
    EXPECT_EQ(send("", "GET", "/jury", "", {cookie}).headers["location"], "/login?next=%2Fjury");
    EXPECT_EQ(send("", "GET", "/static/../pages/frame.html").status, 404);
}

TEST_F(Doors, EachLimitHasAQuickAndClearRefusal) {
    write_contest(1h, "limits: {submissions_per_minute: 1, idle_seconds: 1, connections: 8}\n");
    start({"--slots", "0"});
    const auto answer_to = [&](const std::string& bytes) {
        const RawSocket socket(port);
        socket.send(bytes);
        return socket.read_until();
    };
    const std::string upload = "POST /api/contests/cup/submissions HTTP/1.1\r\nContent-Length: 999999999\r\n";
    EXPECT_THAT(answer_to(upload + "\r\n"), StartsWith("HTTP/1.1 401"));
    EXPECT_THAT(answer_to(upload + "Authorization: Basic dGVhbTE6cGFzc3dvcmQtdGVhbTE=\r\n\r\n"),
                HasSubstr("larger than 8 MiB"));
    EXPECT_THAT(answer_to("POST /login HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n20000\r\n" +
                          std::string(70'000, 'a')),
                HasSubstr("larger than 64 KiB"));
    EXPECT_THAT(answer_to("GET / HTTP/1.1\r\nA: " + std::string(17'000, 'a')), StartsWith("HTTP/1.1 431"));
    EXPECT_THAT(answer_to("\x16\x03\x01 hello\r\n\r\n"), StartsWith("HTTP/1.1 400"));
    EXPECT_THAT(answer_to("GET / HTTP/1.1\r\nHost:"), StartsWith("HTTP/1.1 408"));
    EXPECT_THAT(send("team1", "POST", "~/clarifications", std::string(40, '{')).body, HasSubstr("nested"));

    const auto refusal_of_source = [&](const std::string& source) {
        return send_form("team1", "~/submissions",
                         {{.name = "problem", .content = "sum"},
                          {.name = "language", .content = "cpp"},
                          {.name = "code[]", .content = source, .filename = "a.cpp"}});
    };
    EXPECT_EQ(refusal_of_source(std::string(300'000, ' ')).status, 413);
    EXPECT_THAT(refusal_of_source(read_file("/bin/true")).body, HasSubstr("not source code"));
    EXPECT_EQ(refusal_of_source(right).status, 201);
    EXPECT_EQ(refusal_of_source(right).headers["retry-after"], "60");
    for (int guess = 0; guess <= 10; ++guess) {
        EXPECT_EQ(send("nobody", "GET", "~/account").status, guess < 10 ? 401 : 429);
    }

    std::deque<RawSocket> crowd;
    while (crowd.size() < 10) {
        crowd.emplace_back(port).send("GET /events HTTP/1.1\r\n\r\n");
        EXPECT_THAT(crowd.back().read_until("retry"), StartsWith("HTTP/1.1 200"));
    }
    const std::string cookie = log_in("team1");
    std::string last;
    while (crowd.size() <= 18 && !contains(last, " 503 ")) {
        crowd.emplace_back(port).send("GET /events HTTP/1.1\r\n" + cookie + "\r\n\r\n");
        last = crowd.back().read_until("\r\n\r\n");
    }
    EXPECT_THAT(last, StartsWith("HTTP/1.1 503"));
    crowd.clear();
    EXPECT_TRUE(eventually([&] { return send("", "GET", "/health").status == 200; }));
    EXPECT_EQ(RawSocket(port).read_until(), "");
}

}  // namespace
}  // namespace judge::test
