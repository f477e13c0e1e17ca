#include <fmt/format.h>

#include "judge/web/site/site_router.hpp"
#include "tests/server/site/club.hpp"

namespace judge::test {
namespace {

TEST_F(Club, ServesSeveralContestsToOneSetOfAccounts) {
    write_site_contest("open", 1h);
    write_site_contest("inner", 1h, "visibility: login\n");
    write_site_contest("class", 1h, "visibility: members\n");
    scratch.write("club/contests/class/teams.json",
                  R"([{"id": "pair", "name": "The Pair"}, {"id": "g", "name": "Guests"}])");
    scratch.write("club/contests/class/accounts.yaml",
                  "- {username: Ada, type: team, team_id: pair}\n- {username: bo, password: password-bo, "
                  "type: team, team_id: pair}\n"
                  "- {username: guest, password: password-guest, type: team, team_id: g}\n");
    const nlohmann::json started = valid_report(start().dump(), "serve_site");
    EXPECT_THAT(started["accounts"], IsEmpty());
    EXPECT_THAT(contests_of(""), ElementsAre("open"));
    EXPECT_THAT(contests_of("cy"), ElementsAre("inner", "open"));
    EXPECT_THAT(contests_of("ada"), ElementsAre("class", "inner", "open"));
    EXPECT_THAT(contests_of("guest"), ElementsAre("class"));
    EXPECT_EQ(get("", "/api/contests")[0], get("", "/api/contests/open"));

    contest_id = "open";
    EXPECT_THAT(get("", "~/teams"), IsEmpty());
    EXPECT_EQ(get("ada", "~/account")["type"], "team");
    EXPECT_EQ(verdict(submit("ada", right)), "AC");
    EXPECT_THAT(each(get("", "~/teams"), "name"), ElementsAre("Ada King"));
    EXPECT_EQ(get("", "~/scoreboard")["rows"][0]["score"]["num_solved"], 1);
    EXPECT_EQ(send("guest", "GET", "~/account").status, 401);

    contest_id = "class";
    EXPECT_EQ(submit("ada", wrong), "1");
    EXPECT_EQ(get("bo", "~/submissions/1")["team_id"], "pair");
    EXPECT_EQ(send("bo", "GET", "~/submissions/1/files").status, 200);
    EXPECT_EQ(send("guest", "GET", "~/submissions/1/files").status, 404);
    EXPECT_EQ(try_to_submit("cy").status, 404);
    EXPECT_EQ(send("", "POST", "/login", "username=guest&password=password-guest").headers["location"],
              "/contests/class/");
    EXPECT_THAT(send("", "GET", "/contests/class/problems/sum", "", {log_in("guest")}).body,
                HasSubstr("Your solution"));

    const std::string source = scratch.write("sum.cpp", right);
    const auto submit_with = [&](Words words) {
        words.insert(words.begin(), {"submit", "A", source, "--server", url(), "--user", "cy"});
        return Command(judge_words(words), {.environment = {{"JUDGE_PASSWORD", "password-cy"}}}).wait();
    };
    EXPECT_THAT(submit_with({}).err, HasSubstr("Name one with --contest"));
    EXPECT_THAT(
        submit_with({"--contest", "inner"}).out,
        testing::AllOf(HasSubstr("of inner is stored: " + url() + "/contests/inner/team/submission/1"),
                       HasSubstr("AC")));
    for (std::size_t count = 0; count <= contest::most_wrong_passwords; ++count) {
        EXPECT_THAT(contests_of("guest"), ElementsAre("class"));
    }
    post("admin", "/users", {{"username", "guest"}, {"type", "user"}, {"password", "someone else"}});
    EXPECT_EQ(send("", "POST", "/login", "username=guest&password=someone+else").headers["location"], "/");
}

TEST_F(Club, HomeworkHasDeadlinesAttemptsExtensionsAndAGradebook) {
    const auto in = [](Millis span) { return time_text(wall_clock() + span); };
    scratch.write_sum_package("club/problems/again");
    write_site_contest("hw", 2h, "scoreboard_type: score\nresults: private\nvisibility: members\n",
                       fmt::format("- {{id: sum, deadline: {}, late_until: {}, late_factor: 0.5, attempts: "
                                   "2}}\n- {{id: again, deadline: {}}}\n",
                                   in(-1h), in(1h), in(-1h)));
    start();
    contest_id = "hw";
    post("admin", "/manage/hw/owner", {{"username", "tess"}});
    const Reply slips = upload("tess", "/roster",
                               {{.name = "group", .content = "7B"},
                                {.name = "roster",
                                 .content = "username,name\nada,Ada King\nbo,Bo Berg\n,=Dee Dunn\n",
                                 .filename = "7b.csv"}});
    EXPECT_THAT(slips.body, testing::AllOf(HasSubstr("<code>dee.dunn</code>"),
                                           HasSubstr("keep their passwords: Ada King (ada)")));
    post("tess", "/manage/hw/groups", {{"group_id", "1"}});

    EXPECT_EQ(verdict(submit("ada", "not a program")), "CE");
    EXPECT_EQ(verdict(submit("ada", wrong)), "WA");
    EXPECT_EQ(verdict(submit("ada", right)), "AC");
    EXPECT_THAT(try_to_submit("ada").body, HasSubstr("allows 2 attempts, and none is left"));
    EXPECT_THAT(try_to_submit("bo", "again").body, HasSubstr("problem B closed at"));
    const nlohmann::json own = get("ada", "~/scoreboard")["rows"];
    ASSERT_EQ(own.size(), 1U);
    EXPECT_FALSE(own[0].contains("rank"));
    EXPECT_EQ(own[0]["score"]["score"], 50);
    EXPECT_EQ(get("ada", "~/judgements/3")["score"], 50);

    call("tess", "PUT", "~/teams/user-bo/extra-time", {{"extra_time", "2:00:00"}, {"problem_id", "again"}});
    EXPECT_EQ(verdict(submit("bo", right, "again")), "AC");
    verdict(submit("bo", wrong));
    EXPECT_EQ(
        page("tess", "/groups/1/gradebook.csv"),
        "\uFEFFusername,name,total,Contest hw: A,Contest hw: B,Contest hw: total,Contest hw: remarks\r\n"
        "dee.dunn,'=Dee Dunn,0,,,0,\r\nada,Ada King,50,50,,50,A late\r\nbo,Bo Berg,100,0,100,100,A late\r\n");
    call("tess", "PUT", "~/teams/user-ada/extra-time", {{"extra_time", "1d"}});
    EXPECT_EQ(get("ada", "~/marks")[0]["total"], 100);

    call("tess", "POST", "~/problems/sum/class-report");
    wait_until([&] { return send("tess", "GET", "~/problems/sum/class-report").status == 200; },
               "the class report");
    const Reply report = send("tess", "GET", "~/problems/sum/class-report");
    EXPECT_THAT(report.body,
                testing::AllOf(HasSubstr("Bo Berg"), HasSubstr("31"), HasSubstr("Nothing was submitted")));
    EXPECT_THAT(report.headers.at("content-security-policy"), HasSubstr("sandbox"));
}

TEST_F(Club, AProblemLeavesTheArchiveWithItsSolutionsWhileAContestNeedsIt) {
    scratch.write("club/problems/sum/solution/solution.en.md", "The EDITORIAL.\n");
    scratch.write("club/problems.yaml",
                  "- {id: sum, published: true, tags: [Maths, easy]}\n- {id: kings, published: true}\n");
    start();
    contest_id = "_archive";
    EXPECT_THAT(page("", "/archive?tag=maths"),
                testing::AllOf(HasSubstr("problems/sum"), Not(HasSubstr("problems/kings"))));
    EXPECT_EQ(send("ada", "GET", "/archive/problems/sum/editorial").status, 403);
    EXPECT_EQ(verdict(submit("ada", right)), "AC");
    EXPECT_THAT(page("ada", "/archive"), HasSubstr("You have solved 1 of 2."));
    EXPECT_THAT(page("ada", "/archive?progress=unsolved&q=KIN"),
                testing::AllOf(HasSubstr("problems/kings"), Not(HasSubstr("problems/sum"))));
    const auto statuses = [&] {
        std::set<long> all;
        for (const char* path : {"/archive/problems/sum", "/archive/problems/sum/editorial",
                                 "/archive/team/submission/1", "~/submissions/1/files", "~/judgements/1"}) {
            all.insert(send("ada", "GET", path).status);
        }
        return all;
    };
    EXPECT_THAT(statuses(), ElementsAre(200));

    // Under another id, and not through the library.
    post("tess", "/manage", {{"name", "Final"}, {"duration", "1:00:00"}});
    EXPECT_EQ(
        send("tess", "PUT", "/api/contests/final/problems/other/package", archive_of("club/problems/sum"))
            .status,
        200);
    EXPECT_THAT(statuses(), ElementsAre(404));
    EXPECT_EQ(try_to_submit("bo").status, 400);
    stop(SIGKILL);
    start();
    EXPECT_THAT(statuses(), ElementsAre(404));
    EXPECT_THAT(page("ada", "/archive") + page("ada", "/archive/team/submissions") + page("theo", "/library"),
                Not(HasSubstr("sum")));
    call("tess", "POST", "/api/contests/final/start");
    EXPECT_THAT(statuses(), ElementsAre(404));
    call("tess", "POST", "/api/contests/final/end");
    EXPECT_TRUE(eventually([&] { return statuses() == std::set<long>{200}; }));
}

TEST_F(Club, TheArchiveNeverShowsTheProblemsOfAContestToComeOrOfOneThatIsBroken) {
    scratch.write("club/problems.yaml",
                  "- {id: sum, published: true}\n- {id: kings, published: true}\n- {id: manmachine, "
                  "published: true}\n");
    write_site_contest("a", 9h, "", "- id: manmachine\n");
    write_site_contest("broken", -9h, "visibility: member\n", "- {id: kings\n");
    write_site_contest("z", -9h);
    start({"--slots", "0"});
    contest_id = "_archive";
    EXPECT_THAT(each(get("", "~/problems"), "id"), ElementsAre("manmachine"));
    EXPECT_THAT(nlohmann::json(feed("")).dump(),
                testing::AllOf(Not(HasSubstr("sum")), Not(HasSubstr("kings"))));

    post("tess", "/manage", {{"name", "Draft"}, {"duration", "1d"}});
    post("tess", "/manage/draft/problems", {{"problem_id", "manmachine"}});
    EXPECT_THAT(get("", "~/problems"), IsEmpty());
    post("tess", "/manage/draft/archive", {{"archived", "true"}});
    EXPECT_EQ(get("", "~/problems").size(), 1U);
    post("admin", "/library/manmachine/remove");
    EXPECT_THAT(
        upload(
            "tess", "/library",
            {{.name = "package", .content = archive_of("club/problems/sum"), .filename = "manmachine.zip"}})
            .body,
        HasSubstr("another problem has had the id"));
}

TEST_F(Club, AProblemThatOpensLaterIsOnNoScoreboardAndALatecomerHasMarks) {
    write_site_contest("a", 1h);
    write_site_contest("hw", 9h, "results: private\nvisibility: members\n");
    start({"--slots", "0"});
    contest_id = "a";
    submit("ada", right);
    const std::string later = time_text(wall_clock() + 1h);
    post("admin", "/manage/a/problems", {{"problem_id", "kings"}, {"opens", later}});
    EXPECT_THAT(page("", "~/scoreboard"), testing::AllOf(HasSubstr("sum"), Not(HasSubstr("kings"))));
    call("admin", "PUT", "~/problems/sum/terms", {{"opens", later}});
    EXPECT_THAT(page("", "~/scoreboard"), Not(HasSubstr("sum")));
    post("admin", "/manage/hw/members", {{"usernames", "bo"}});
    EXPECT_THAT(each(get("admin", "/api/contests/hw/marks"), "name"), ElementsAre("Bo Berg"));
}

TEST_F(Club, ATeamWithItsOwnClockGetsNothingBeforeItStartsAndThenMissesNothing) {
    write_site_contest("usaco", 1h, "personal_duration: 1:00:00\n");
    start({"--slots", "0"});
    contest_id = "usaco";
    const RawSocket waiting(port);
    waiting.send(
        fmt::format("GET /api/contests/usaco/event-feed HTTP/1.1\r\n{}\r\n\r\n", session_of("bo").cookie));
    EXPECT_THAT(try_to_submit("ada").body, HasSubstr("your clock has not been started"));
    const nlohmann::json own = call("ada", "POST", "~/participation");
    EXPECT_EQ(send("ada", "POST", "~/participation").status, 409);
    EXPECT_EQ(get("ada", "~/participation"), own);
    submit("ada", right);
    call("admin", "POST", "~/clarifications", {{"text", "In sum, mind the sign."}});
    EXPECT_THAT(get("ada", "~/submissions/1")["contest_time"].get<std::string>(), StartsWith("0:00:"));
    EXPECT_EQ(get("ada", "~/scoreboard")["rows"][0]["problems"].size(), 1U);
    for (const std::string user : {"", "bo"}) {
        for (const char* path :
             {"~/problems", "~/submissions", "~/scoreboard", "~/clarifications", "~/awards",
              "~/event-feed?stream=false", "/contests/usaco/problems", "/contests/usaco/scoreboard",
              "/contests/usaco/scoreboard/table?projector=true"}) {
            EXPECT_THAT(page(user, path), Not(HasSubstr("sum"))) << user << path;
        }
    }
    call("bo", "POST", "~/participation");
    const std::string events = waiting.read_until("mind the sign");
    EXPECT_LT(events.find(R"("type":"problems")"), events.find(R"("type":"submissions")"));
    EXPECT_THAT(events, HasSubstr(R"("type":"submissions")"));
}

TEST_F(Club, UpsolvingAndVirtualContestsChangeNothingThatOthersSee) {
    write_site_contest("old", 1h, "upsolving: true\n");
    start();
    contest_id = "old";
    verdict(submit("ada", wrong));
    call("admin", "POST", "~/end");
    call("admin", "POST", "~/finalize");
    const auto all_that_counts = [&] {
        return nlohmann::json{get("", "~/scoreboard")["rows"],
                              get("admin", "~/scoreboard")["rows"],
                              get("", "~/submissions"),
                              get("", "~/judgements"),
                              get("cy", "~/awards"),
                              feed("admin"),
                              feed("")};
    };
    const nlohmann::json before = all_that_counts();
    EXPECT_EQ(verdict(submit("ada", right)), "AC");
    EXPECT_EQ(send("ada", "POST", "~/participation").status, 403);
    EXPECT_EQ(call("bo", "POST", "~/participation")["kind"], "virtual");
    EXPECT_EQ(verdict(submit("bo", right)), "AC");
    EXPECT_EQ(all_that_counts(), before);
    const nlohmann::json rows = get("bo", "~/scoreboard")["rows"];
    EXPECT_THAT(each(rows, "team_id"), ElementsAre("user-bo", "user-ada"));
    EXPECT_EQ(rows[1]["problems"][0]["num_judged"], 0);
    EXPECT_THAT(page("ada", "/contests/old/team/submissions"), HasSubstr(">practice<"));
}

TEST_F(Club, RegistrationIsOffOpenOrByACodeAndOneNameIsOneName) {
    start({"--slots", "0"});
    EXPECT_THAT(register_as("eve").body, HasSubstr("no registration"));
    post("admin", "/settings", {{"name", "Club"}, {"registration", "code"}});
    EXPECT_THAT(register_as("eve").body, HasSubstr("code is not known"));
    const std::string settings = page("admin", "/settings");
    EXPECT_EQ(register_as("zo\u00eb", settings.substr(settings.find("\"password\">") + 11, 14)).status, 200);
    post("admin", "/settings", {{"name", "Club"}, {"registration", "open"}});
    for (const char* same : {"ZO\u00cb", "zoe\u0308", "\uff5ao\u00eb", "zo\u200b\u00eb", "Ada"}) {
        EXPECT_THAT(register_as(same).body,
                    testing::AnyOf(HasSubstr("is taken"), HasSubstr("control character")))
            << same;
    }
    EXPECT_EQ(
        send("", "POST", "/login", form_body({{"username", "ZOE\u0308"}, {"password", "password-zo\u00eb"}}))
            .status,
        303);
}

TEST_F(Club, ASingleContestCanBeClosedToVisitorsToo) {
    directory = "cup";
    write_contest(1h, "visibility: members\n");
    start({"--slots", "0"});
    for (const web::Route& route : web::hosted_routes()) {
        const std::string path = replace_each(route.pattern, {{":contest", "cup"}, {":id", "sum"}});
        EXPECT_EQ(send("", route.method, path, "", {"Accept: application/json"}).status, 401) << path;
    }
    EXPECT_THAT(contests_of(""), IsEmpty());
    EXPECT_THAT(contests_of("staff"), ElementsAre("cup"));
    EXPECT_EQ(send("", "GET", "/", "", {log_in("team1")}).headers["location"], "/problems");
}

}  // namespace
}  // namespace judge::test
