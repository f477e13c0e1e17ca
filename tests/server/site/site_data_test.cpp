#include <fmt/format.h>

#include <atomic>
#include <thread>

#include "judge/contest/storage/database.hpp"
#include "tests/server/site/club.hpp"

namespace judge::test {
namespace {

TEST_F(Club, OneBrokenContestIsReportedAndStopsNoOther) {
    write_site_contest("good", 1h);
    write_site_contest("edited", 1h);
    write_site_contest("damaged", 1h);
    start({"--slots", "0"});
    stop(SIGTERM);
    write_site_contest("edited", 1h, "visibility: secret\n");
    write_site_contest("new", 1h, "", "- id: summ\n");
    scratch.write("club/contests/twin/contest.yaml", read_file(scratch / "club/contests/good/contest.yaml"));
    scratch.write("club/problems/junk/problem.yaml", "limits: [\n");
    replace_file(scratch / "club/judge-data/contests/damaged/contest.db", std::string(8192, 'x'));
    const nlohmann::json started = start({"--slots", "0"});
    EXPECT_THAT(each(started["broken"], "name"),
                ElementsAre("contests/edited", "contests/new", "contests/twin", "damaged", "problems/junk"));
    EXPECT_THAT(page("admin", "/"), testing::AllOf(HasSubstr("contest.yaml:5: there is no visibility"),
                                                   HasSubstr("problems.yaml:1")));
    EXPECT_THAT(page("tess", "/"), Not(HasSubstr("contest.yaml")));
    for (const auto& [id, status] :
         std::map<std::string, long>{{"good", 200}, {"edited", 200}, {"new", 404}, {"damaged", 503}}) {
        EXPECT_EQ(send("", "GET", "/api/contests/" + id + "/scoreboard").status, status) << id;
    }
    const CommandResult backup =
        run_judge({"backup", "--data", scratch / "club/judge-data", scratch / "backup"});
    EXPECT_EQ(backup.exit_code, 3);
    EXPECT_THAT(backup.err, HasSubstr("was made, but lacks 1 contest"));
    EXPECT_TRUE(fs::exists(scratch / "backup/contests/good/contest.db"));
}

TEST_F(Club, EditsToItsFilesTakeEffectAndWhatWasChangedOnThePagesOutlivesARestart) {
    write_site_contest("round", 1h);
    start({"--slots", "0"});
    contest_id = "round";
    call("admin", "PATCH", "~/settings", {{"name", "Renamed"}});
    post("admin", "/settings", {{"name", "Hill School Coding Club"}, {"registration", "open"}});
    post("ada", "/account/password", {{"password", "password-ada"}, {"new_password", "one of her own"}});
    stop(SIGTERM);
    scratch.write("club/site.yaml", "name: Hill School\n");
    scratch.write("club/accounts.yaml",
                  replace_all(read_file(scratch / "club/accounts.yaml"), "username: cy,", "username: dee,"));
    scratch.write("club/problems/sum/statement/problem.en.md", "A better wording.\n");
    start({"--slots", "0"});
    EXPECT_THAT(page("", "/"),
                testing::AllOf(HasSubstr("Hill School<"), HasSubstr("Renamed"), HasSubstr("/register")));
    EXPECT_THAT(page("", "/contests/round/problems/sum"), HasSubstr("A better wording."));
    EXPECT_EQ(send("ada", "GET", "~/account").status, 401);
    EXPECT_EQ(
        send("", "POST", "/login", form_body({{"username", "ADA"}, {"password", "one of her own"}})).status,
        303);
    EXPECT_THAT(send("cy", "GET", "~/account").body, HasSubstr("blocked"));
}

TEST_F(Club, AKillAtAnyMomentLosesNoAcknowledgedSubmissionOrAccount) {
    scratch.write("club/site.yaml", "name: Club\nregistration: open\n");
    write_site_contest("a", 1h, "limits: {submissions_per_minute: 100000}\n");
    contest_id = "a";
    Words users;
    std::map<std::string, std::string> senders;  // by submission
    for (int round = 0; round < 4; ++round) {
        start({"--slots", "0"});
        std::atomic<int> answered = 0;
        std::jthread client([&] {
            try {
                for (int number = 0;; ++number) {
                    const std::string user = fmt::format("u{}x{}", round, number);
                    ASSERT_EQ(register_as(user).status, 200);
                    users.push_back(user);
                    for (int count = 0; count < 5; ++count, ++answered) {
                        const std::string id = submit(user, right);
                        senders[id] = "user-" + user;
                    }
                }
            } catch (const std::exception&) {
                answered = 1000;  // the server is gone
            }
        });
        wait_until([&] { return answered > 5 + 2 * round; }, "some submissions");
        stop(SIGKILL);
    }
    start();
    for (const std::string& user : users) {
        EXPECT_EQ(get(user, "~/account")["username"], user);
    }
    ASSERT_GT(senders.size(), 20U);
    for (const auto& [id, team_id] : senders) {
        EXPECT_EQ(get("", "~/submissions/" + id)["team_id"], team_id);
    }
    EXPECT_EQ(verdict(senders.rbegin()->first), "AC");
}

TEST_F(Club, WorkThatWasWaitingIsDoneAfterARestartThoughNobodyOpensItsContest) {
    write_site_contest("a", 1h);
    contest_id = "a";
    start({"--slots", "0"});
    submit("ada", right);
    stop(SIGTERM);
    start();
    wait_until([&] { return contains(server->err(), "submission 1 is done"); }, "the verdict");
    wait_for_empty_queue();
    stop(SIGTERM);
    start();
    EXPECT_THAT(page("admin", "/settings"), HasSubstr(R"(id="open-contests">0<)"));
    EXPECT_EQ(verdict("1"), "AC");
}

TEST_F(Club, AdoptsAContestOfTheFirstReleaseWhileItRuns) {
    make_directories(scratch / "old/packages");
    contest::open_database(scratch / "old/contest.db")
        .exec(read_file(JUDGE_SOURCE_DIR "/tests/contest/version-1.sql"));
    const std::string original = read_file(scratch / "old/contest.db");
    start({"--slots", "0"});
    const Words adopt{"adopt", scratch / "old/contest.db", scratch / "club", "--json"};
    contest_id = valid_report(run_judge(adopt).out, "adopt")["adopted"];
    EXPECT_THAT(run_judge(adopt).out, HasSubstr("--id"));
    EXPECT_EQ(run_judge({"adopt", scratch / "old", scratch / "club", "--id", "second"}).exit_code, 0);
    EXPECT_EQ(read_file(scratch / "old/contest.db"), original);
    wait_until([&] { return contests_of("").size() == 2; }, "the adopted contests");
    for (const std::string& id : contests_of("")) {
        contest_id = id;
        EXPECT_EQ(get("", "~")["id"], id);
        EXPECT_THAT(each(get("admin", "~/scoreboard")["rows"], "team_id"), ElementsAre("t1", "t2"));
        EXPECT_EQ(get("team1", "~/account")["team_id"], "t1");
        EXPECT_THAT(page("team1", "~/submissions/1/files"), StartsWith("PK"));
        EXPECT_EQ(get("admin", "~/clarifications/1")["text"], "May we?");
    }
    // A user of the same name is someone else.
    post("admin", "/users", {{"username", "team1"}, {"type", "user"}, {"password", "another password"}});
    const std::string cookie =
        send("", "POST", "/login", "username=team1&password=another+password").headers.at("set-cookie");
    EXPECT_EQ(send("", "GET", "~/submissions/1/files", "", {"Cookie: " + cookie}).status, 404);
}

TEST_F(Club, AContestsDirectoryThatIsMovedInKeepsItsDataAndOneBackupRestoresTheWholeSite) {
    directory = "cup";
    start();
    EXPECT_EQ(verdict(submit("team1", right)), "AC");
    stop(SIGTERM);
    make_directories(scratch / "club/contests");
    fs::rename(scratch / "cup", scratch / "club/contests/cup");
    scratch.write("club/problems.yaml", "- {id: kings, published: true}\n- {id: sum, shared: true}\n");
    directory = "club";
    start();
    post("tess", "/groups", {{"name", "7B"}});
    post("tess", "/groups/1/members", {{"usernames", "ada, bo"}});
    post("tess", "/manage",
         {{"name", "Week 1"},
          {"kind", "homework"},
          {"group_id", "1"},
          {"start_time", time_text(wall_clock())},
          {"duration", "7d"}});
    post("tess", "/manage/week-1/problems", {{"problem_id", "sum"}});
    contest_id = "week-1";
    EXPECT_EQ(verdict(submit("ada", right)), "AC");
    const auto everything = [&] {
        return nlohmann::json{get("ada", "/api/contests"), get("team1", "/api/contests/cup/judgements"),
                              page("tess", "/groups/1/gradebook.csv"),
                              each(get("", "/api/contests/_archive/problems"), "id"),
                              page("tess", "~/problems/sum/package").size()};
    };
    const nlohmann::json before = everything();
    EXPECT_EQ(before[1].size(), 1U);
    valid_report(
        run_judge({"backup", "--data", scratch / "club/judge-data", scratch / "backup", "--json"}).out,
        "backup");
    stop(SIGKILL);
    fs::remove_all(scratch / "club");
    directory = "--data=backup";
    start();
    EXPECT_EQ(everything(), before);
    EXPECT_EQ(verdict(submit("bo", wrong)), "WA");
    EXPECT_THAT(send("", "GET", "/account", "", {session_of("tess").cookie}).body, HasSubstr("Tess Teacher"));

    scratch.write("other/site.yaml", "name: Another site\n");
    EXPECT_THAT(run_judge({"adopt", scratch / "backup/contests/week-1", scratch / "other"}).err,
                HasSubstr("users of another site"));

    stop(SIGTERM);
    fs::remove(scratch / "backup/site.db");
    EXPECT_THAT(run_judge({"serve", "--data", scratch / "backup", "--listen", "0", "--slots", "0"}).err,
                HasSubstr("latest backup"));
}

}  // namespace
}  // namespace judge::test
