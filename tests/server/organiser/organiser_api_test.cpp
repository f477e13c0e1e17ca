#include "judge/base/codecs/crypto.hpp"
#include "tests/server/served.hpp"

namespace judge::test {
namespace {

class OrganiserApi : public Served {
protected:
    // With its reply held to docs/openapi.json.
    nlohmann::json described(const std::string& user, const std::string& method, const std::string& path,
                             const nlohmann::json& body = nlohmann::json::object(),
                             const std::string& id = "1") const {
        const std::string address = "~" + replace_all(path, "{id}", id);
        const nlohmann::json reply = method == "GET" ? get(user, address) : call(user, method, address, body);
        EXPECT_EQ(reply_violations(reply, lower_case(method), "/api/contests/{contest}" + path), "") << path;
        return reply;
    }

    void add_staff(const std::string& type) const {
        described("admin", "POST", "/accounts",
                  {{"username", type}, {"password", "password-" + type}, {"type", type}});
    }
};

TEST_F(OrganiserApi, TeamsAndStaffAreAddedCorrectedAndRemoved) {
    start({"--slots", "0"});
    const nlohmann::json made = described(
        "admin", "POST", "/teams",
        {{"name", "Ants"}, {"organization", "Hill"}, {"groups", {"Young"}}, {"password", "password-team3"}});
    EXPECT_EQ(made.at("id"), "team3");
    const nlohmann::json team =
        described("admin", "PATCH", "/teams/{id}",
                  {{"name", "Bees"}, {"organization_id", "Hill"}, {"group_ids", {"Young"}}}, "t1");
    EXPECT_THAT((Words{team["name"], team["organization_id"], team["group_ids"][0]}),
                ElementsAre("Bees", "Hill", "Young"));
    for (const char* body : {R"({"name": ""})", R"({"organization_id": "no"})", R"({"group_ids": ["no"]})",
                             R"({"nmae": "X"})"}) {
        EXPECT_EQ(send("admin", "PATCH", "~/teams/t1", body).status, 400) << body;
    }
    submit("team1", right);
    call("team2", "POST", "~/clarifications", {{"text", "Why?"}});
    EXPECT_EQ(send("admin", "DELETE", "~/teams/t1").status, 409);
    EXPECT_EQ(send("admin", "DELETE", "~/teams/t2").status, 409);
    EXPECT_EQ(send("team3", "GET", "~/account").status, 200);
    EXPECT_EQ(send("admin", "DELETE", "~/teams/team3").status, 204);
    EXPECT_EQ(send("team3", "GET", "~/account").status, 401);
    EXPECT_THAT(send("", "GET", "~/event-feed?stream=false").body,
                HasSubstr(R"("type":"teams","id":"team3","data":null)"));
    EXPECT_EQ(send("admin", "DELETE", "~/accounts/admin").status, 409);
    EXPECT_EQ(send("admin", "DELETE", "~/accounts/judge").status, 204);
    stop(SIGTERM);
    start({"--slots", "0"});
    EXPECT_EQ(send("judge", "GET", "~/account").status, 401);
    EXPECT_THAT(each(get("", "~/teams"), "name"), ElementsAre("Bees", "Team 2"));
}

TEST_F(OrganiserApi, MedalsBalloonsAndPrintingAreThereForOtherTools) {
    write_contest(
        1h, "medals: {enabled: true, gold: 1, silver: 1, categories: [x]}\nlimits: {printed_pages: 2}\n");
    start({"--slots", "0"});
    add_staff("balloon");
    add_staff("printer");
    call("judge", "POST", "~/submissions/" + submit("team1", right) + "/override",
         {{"verdict", "AC"}, {"reason", "r"}});
    EXPECT_EQ(get("", "~/awards/gold-medal")["team_ids"], nlohmann::json::array({"t1"}));
    EXPECT_THAT(send("judge", "GET", "~/event-feed?stream=false").body, HasSubstr("gold-medal"));
    EXPECT_THAT(send("judge", "GET", "~/event-feed?stream=false&awards=false").body,
                Not(HasSubstr("awards")));
    EXPECT_THAT(send("judge", "GET", "~/results.csv").body,
                HasSubstr("Winner; First to solve problem A; Gold medal"));
    EXPECT_THAT(send("judge", "GET", "~/results.html").body, HasSubstr("<dt>Gold medal</dt><dd>Team 1</dd>"));

    EXPECT_THAT(each(described("balloon", "GET", "/balloons"), "awards"), ElementsAre("first in contest"));
    EXPECT_EQ(send("balloon", "POST", "/api/v4/contests/cup/balloons/1/done").status, 204);
    EXPECT_THAT(get("balloon", "~/balloons?todo=true"), IsEmpty());
    described("balloon", "PATCH", "/balloons/{id}", {{"state", "waiting"}});
    EXPECT_EQ(get("balloon", "~/balloons?todo=1").size(), 1);

    EXPECT_EQ(call("team1", "POST", "/api/v4/printing/team",
                   {{"originalName", "a.c"}, {"fileContents", to_base64("one")}})["success"],
              true);
    described("team1", "POST", "/printing/team",
              {{"original_name", "b.c"}, {"file_contents", to_base64("two")}});
    EXPECT_EQ(send("team1", "POST", "~/printing/team", "text=three").status, 403);
    EXPECT_THAT(send("printer", "GET", "~/printouts/2/text").body,
                testing::AllOf(StartsWith("Seat t1 · Team 1\nb.c"), HasSubstr("   1  two")));
    described("printer", "PATCH", "/printouts/{id}", {{"state", "printed"}});
    EXPECT_EQ(send("team1", "PATCH", "~/printouts/1", "state=cancelled").status, 409);
    EXPECT_THAT(each(described("printer", "GET", "/printouts"), "state"), ElementsAre("printed", "waiting"));
}

TEST_F(OrganiserApi, SlipsHaveTheAddressThatWasAskedForAndTheFirstStartKnowsNoEarlierPasswords) {
    for (const char* words : {"are those in the contest's files", "are as before"}) {
        Command serving(judge_words({"serve", "cup", "--slots", "0", "--listen", "127.0.0.1:0"}),
                        {.directory = scratch.path()});
        wait_until([&] { return contains(serving.out(), "passwords"); }, "the greeting");
        EXPECT_THAT(serving.out(), HasSubstr(words));
        ::kill(serving.id(), SIGTERM);
        serving.wait();
    }
    start({"--slots", "0", "--behind-proxy"});
    const std::string cookie = log_in("admin");
    const std::string page = send("", "GET", "/jury/teams", "", {cookie}).body;
    const std::string mark = R"(name="csrf" value=")";
    const auto slip = [&](Words headers) {
        headers.push_back(cookie);
        return send("", "POST", "/jury/accounts/team1/password",
                    "csrf=" + page.substr(page.find(mark) + mark.size(), 64), headers)
            .body;
    };
    EXPECT_THAT(slip({}), HasSubstr("works only on this machine"));
    for (const Words& headers : {Words{"X-Forwarded-Host: cup.test", "X-Forwarded-Proto: https"},
                                 Words{"Origin: https://cup.test", "Sec-Fetch-Site: same-origin"}}) {
        EXPECT_THAT(slip(headers),
                    testing::AllOf(HasSubstr(">https://cup.test<"), Not(HasSubstr("127.0.0.1"))));
    }
}

}  // namespace
}  // namespace judge::test
