#include "judge/base/codecs/crypto.hpp"
#include "judge/package/archive/file_bundle.hpp"
#include "judge/web/router.hpp"
#include "tests/server/served.hpp"

namespace judge::test {
namespace {

using ContestApi = Served;

TEST_F(ContestApi, TakesAZipInJsonAndGivesBackTheExactBytes) {
    start();
    const package::Files files{
        {"解.cpp", "// \xB0\xA1\xD6\xD0\r\n#include \"add.h\"\r\n" + adding("add(a, b)")},
        {"add.h", "long add(long a, long b) { return a + b; }"}};
    nlohmann::json body{{"problem_id", "sum"},
                        {"language_id", "cpp"},
                        {"files", {{{"data", to_base64(package::zipped(files))}}}}};
    const Reply made = send("team1", "POST", "~/submissions", body.dump());
    ASSERT_EQ(made.status, 201) << made.body;
    EXPECT_EQ(verdict("1"), "AC");
    const std::string href = get("team1", made.headers.at("location"))["files"][0]["href"];
    EXPECT_EQ(package::unzipped(send("team1", "GET", "/api/" + href).body, kibibytes(9)), files);
    EXPECT_THAT(send("team1", "GET", "/team/submission/1").body, HasSubstr(R"(// \xb0\xa1)"));
    EXPECT_THAT(each(get("judge", "~/runs?judgement_id=1"), "ordinal"), ElementsAre("1", "2", "3"));
    EXPECT_THAT(get("judge", "~/submissions?team_id=t2"), IsEmpty());
    for (const auto& [field, value] : {std::pair{"time", "2027-01-01T00:00:00Z"},
                                       {"language_id", "cobol"},
                                       {"problem_id", "none"},
                                       {"files", "x"}}) {
        nlohmann::json faulty = body;
        faulty[field] = value;
        EXPECT_EQ(nlohmann::json::parse(send("team1", "POST", "~/submissions", faulty.dump()).body)["code"],
                  400)
            << field;
    }
}

TEST_F(ContestApi, TheFeedResumesAtAnyTokenEvenAfterARestartEndsWithTheContestAndGivesTheScoreboard) {
    start();
    verdict(submit("team1", wrong));
    verdict(submit("team2", right));
    call("judge", "POST", "~/submissions/1/override", {{"verdict", "AC"}, {"reason", "appeal"}});
    for (const char* step : {"~/freeze", "~/end", "~/finalize", "~/thaw"}) {
        call("admin", "POST", step);
    }
    stop(SIGKILL);
    start({"--slots", "0"});
    for (const char* user : {"", "admin"}) {
        const std::vector<nlohmann::json> whole = feed(user);
        EXPECT_TRUE(whole.back()["data"]["end_of_updates"].is_string());
        for (auto event = whole.begin(); event + 1 != whole.end(); ++event) {
            const std::vector<nlohmann::json> rest =
                feed(user, "&since_token=" + (*event)["token"].get<std::string>());
            EXPECT_THAT(rest, testing::IsSupersetOf(event + 1, whole.end())) << *event;
        }
    }
    EXPECT_EQ(send("", "GET", "~/event-feed?since_token=9999").status, 400);
    const std::string saved = scratch.write("feed.ndjson", send("judge", "GET", "~/event-feed").body);
    EXPECT_EQ(nlohmann::json::parse(run_judge({"scoreboard", saved, "--json"}).out)["rows"],
              get("", "~/scoreboard")["rows"]);
    EXPECT_THAT(run_judge({"scoreboard", saved}).out, HasSubstr("   1      1      60   *1/60  Team 1\n"));
}

TEST_F(ContestApi, APartialScoreIsSolvedForTheResolverAndKeepsItsVerdictForItsTeam) {
    write_contest(1h, "scoreboard_type: score\n");
    start();
    verdict(submit("team1", wrong));
    call("judge", "POST", "~/submissions/1/override", {{"verdict", "WA"}, {"score", 40}, {"reason", "half"}});
    EXPECT_THAT(each(get("judge", "~/judgements"), "judgement_type_id"), ElementsAre("WA", "AC"));
    EXPECT_THAT(each(get("team1", "~/judgements"), "judgement_type_id"), ElementsAre("WA", "WA"));
    const std::string saved = send("judge", "GET", "~/event-feed?stream=false").body;
    EXPECT_EQ(nlohmann::json::parse(run_judge({"scoreboard", "-", "--json"}, {.input = saved}).out)["rows"],
              get("", "~/scoreboard")["rows"]);
}

TEST_F(ContestApi, AnIcpcPackageComesOutAsItWentInOrWithAWarning) {
    write_contest(1h, "main_scoreboard_group_id: g\n");
    const std::map<std::string, std::string> objects{
        {"groups", R"({"id":"g","icpc_id":"1","name":"G"})"},
        {"organizations", R"({"id":"o","icpc_id":"2","name":"O","formal_name":"Oo","country":"SWE"})"},
        {"teams",
         R"({"id":"t1","icpc_id":"3","label":"1","name":"ants","display_name":"The Ants","organization_id":"o","group_ids":["g"],"hidden":false})"}};
    for (const auto& [name, object] : objects) {
        scratch.write("cup/" + name + ".json", "[" + object + R"(, {"id":"t2","name":"Other"}])");
    }
    scratch.write("cup/languages.json", R"([{"id":"fortress"},{"id":"cpp"}])");
    scratch.write("cup/judgement-types.json", "[]");
    fs::rename(scratch / "cup/problems/sum", scratch / "cup/sum");
    start({"--slots", "0"});
    for (const auto& [name, object] : objects) {
        EXPECT_EQ(get("", "~/" + name)[0], nlohmann::json::parse(object));
    }
    EXPECT_EQ(get("", "~")["main_scoreboard_group_id"], "g");
    EXPECT_THAT(each(get("", "~/scoreboard")["rows"], "team_id"), ElementsAre("t1"));
    EXPECT_THAT(send("", "GET", "/scoreboard").body, HasSubstr("The Ants"));
    EXPECT_THAT(each(get("", "~/languages"), "id"), ElementsAre("cpp"));
    EXPECT_THAT(server->err(), HasSubstr("fortress is left out"));
    EXPECT_THAT(server->err(), HasSubstr("this file has no effect: judgement-types.json\n"));
    EXPECT_THAT(send("admin", "POST", "~/roster?encoding=gbk", "name\n\xD6\xD0\n").body, HasSubstr("中"));
}

TEST_F(ContestApi, AFeedOfAnOlderVersionIsReadAndABrokenOneNamesItsLine) {
    const std::string old =
        R"({"type":"contests","op":"create","data":{"id":"c","duration":"5:00:00.000","penalty_time":10}}
{"type":"judgement-types","op":"create","data":{"id":"RE","solved":false,"penalty":true}}
{"type":"problems","op":"create","data":{"id":"p","label":"A"}}

{"type":"teams","op":"create","data":{"id":"1","name":"Kept"}}
{"type":"teams","op":"create","data":{"id":"2","name":"Gone"}}
{"type":"teams","op":"delete","data":{"id":"2"}}
{"type":"submissions","op":"create","data":{"id":"8","team_id":"1","problem_id":"p","contest_time":"0:07:59.999"}}
{"type":"submissions","op":"create","data":{"id":"9","team_id":"1","problem_id":"p","contest_time":"0:02:00"}}
{"type":"judgements","op":"create","data":{"id":"1","submission_id":"9","judgement_type_id":"RE"}}
{"type":"judgements","op":"create","data":{"id":"2","submission_id":"8","judgement_type_id":"AC"}}
)";
    const nlohmann::json rows =
        nlohmann::json::parse(run_judge({"scoreboard", "-", "--json"}, {.input = old}).out)["rows"];
    ASSERT_EQ(rows.size(), 1);
    EXPECT_EQ(rows[0]["score"]["total_time"], "0:17:00");
    const CommandResult broken = run_judge({"scoreboard", "-", "--json"}, {.input = old + "{\"type\n"});
    EXPECT_EQ(broken.exit_code, 2);
    EXPECT_EQ(valid_report(broken.out, "error")["error"]["line"], 12);
}

TEST_F(ContestApi, TheStartAndTheThawArePatchedAsTheStandardSays) {
    write_contest(-5min);
    start({"--slots", "0"});
    const auto patched = [&](const char* field, const nlohmann::json& value) {
        return send("admin", "PATCH", "~", nlohmann::json{{"id", "cup"}, {field, value}}.dump()).status;
    };
    const auto in = [](Millis span) { return time_text(wall_clock() + span); };
    EXPECT_EQ(patched("start_time", in(10s)), 403);
    EXPECT_EQ(patched("start_time", "2099-01-01T10:00:00"), 400);
    EXPECT_EQ(patched("start_time", nullptr), 200);
    EXPECT_EQ(patched("start_time", in(1h)), 200);
    EXPECT_EQ(patched("scoreboard_thaw_time", in(2h)), 403);
    EXPECT_EQ(patched("scoreboard_thaw_time", in(7h)), 204);
    const RawSocket page(port);
    page.send("GET /api/contests/cup/event-feed HTTP/1.1\r\n\r\n");
    page.read_until("winner");
    call("admin", "PATCH", "~/schedule", {{"start_time", in(300ms)}});
    EXPECT_THAT(page.read_until(R"("started":"2)"), HasSubstr(R"("started":"2)"));
}

TEST_F(ContestApi, OurAdditionsAreDescribedAndAnswerAsDescribed) {
    const nlohmann::json paths =
        nlohmann::json::parse(read_file(JUDGE_SOURCE_DIR "/docs/openapi.json"))["paths"];
    for (const web::Route& route : web::api_routes()) {
        const std::string path = replace_each(route.pattern, {{":contest", "{contest}"},
                                                              {":id", "{id}"},
                                                              {":name", "{name}"},
                                                              {":hash", "{hash}"},
                                                              {":ordinal", "{ordinal}"}});
        const bool is_standard = route.access == web::Access::anyone || route.access == web::Access::always ||
                                 path.ends_with("}/files") || path.ends_with("{contest}") ||
                                 path.ends_with("/clarifications");
        EXPECT_TRUE(is_standard || (paths.contains(path) && paths[path].contains(lower_case(route.method))))
            << route.method << " " << path;
    }
    start();
    verdict(submit("team1", wrong));
    const std::string sample_run = "problem_id=sum&language_id=cpp&source=int+main(){}";
    for (const auto& [user, method, path, body] : std::vector<std::array<std::string, 4>>{
             {"team1", "post", "/trials", sample_run},
             {"team1", "get", "/trials/{id}", ""},
             {"team1", "get", "/participation", ""},
             {"judge", "get", "/marks", ""},
             {"admin", "patch", "/settings", "upsolving=true"},
             {"team1", "get", "/submissions/{id}/report", ""},
             {"judge", "get", "/submissions/{id}/report", ""},
             {"judge", "get", "/status", ""},
             {"judge", "put", "/judging", "paused=false"},
             {"judge", "post", "/rejudges", "reason=why"},
             {"judge", "get", "/rejudges", ""},
             {"judge", "post", "/rejudges/{id}/apply", ""},
             {"judge", "post", "/submissions/{id}/override", "verdict=AC&reason=why"},
             {"admin", "post", "/roster/preview", "name\nNew\n"},
             {"admin", "post", "/roster", "name\nNew\n"},
             {"admin", "post", "/accounts", "username=j2&type=judge"},
             {"admin", "patch", "/schedule", "duration=6:00:00"},
             {"admin", "post", "/freeze", ""},
             {"judge", "get", "/audit-log", ""}}) {
        std::string verb = method;
        std::ranges::transform(verb, verb.begin(),
                               [](char letter) { return static_cast<char>(letter - 'a' + 'A'); });
        const Reply reply = send(user, verb, "~" + replace_all(path, "{id}", "1"), body);
        ASSERT_EQ(reply.status / 100, 2) << path << reply.body;
        EXPECT_EQ(
            reply_violations(nlohmann::json::parse(reply.body), method, "/api/contests/{contest}" + path), "")
            << path << reply.body;
        wait_for_empty_queue();
    }
}

}  // namespace
}  // namespace judge::test
