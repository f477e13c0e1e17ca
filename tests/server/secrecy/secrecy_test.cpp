#include <fmt/format.h>

#include "tests/server/served.hpp"

namespace judge::test {
namespace {

class Secrecy : public Served {
protected:
    // All that a user can read, without the clock's readings.
    static std::string all_seen_by(const Rig& rig, const std::string& user) {
        std::string all;
        for (const std::string& path :
             split("~ ~/scoreboard ~/awards ~/problems ~/problems/sum ~/submissions ~/judgements "
                   "~/judgements/1 ~/judgements?submission_id=2 ~/runs "
                   "~/runs/1-1 ~/clarifications ~/accounts ~/event-feed?stream=false ~/submissions/1/report "
                   "~/submissions/1/files /scoreboard "
                   "/scoreboard/table /problems /problems/sum /problems/sum/files/samples.zip "
                   "/problems/sum/files/..%2Fdata%2Fsecret%2F1.in "
                   "/problems/sum/editorial /team/submissions /team/submission/1 /team/clarifications",
                   " ")) {
            all += rig.send(user, "GET", path).body;
        }
        for (std::size_t place = 0; (place = all.find_first_of(":-", place + 1)) != std::string::npos;) {
            const std::size_t from = all.find_last_not_of("0123456789", place - 1) + 1;
            const std::size_t to = all.find_first_not_of("0123456789:.-", place);
            if (from < place && to > place + 2) {
                place = from;
                all.replace(from, to - from, "#");
            }
        }
        return all;
    }
};

TEST_F(Secrecy, NothingOfTheProblemsShowsBeforeTheStart) {
    write_contest(-5min);
    scratch.write("cup/problems.yaml", "- {id: sum, name: Hushed}\n");
    start({"--slots", "0"});
    for (const char* user : {"", "staff", "team1"}) {
        EXPECT_THAT(all_seen_by(*this, user), testing::AllOf(Not(HasSubstr("Hushed")), Not(HasSubstr("-sum")),
                                                             Not(HasSubstr("a + b")), Not(HasSubstr("PK"))));
    }
    const RawSocket follower(port);
    follower.send("GET /api/contests/cup/event-feed HTTP/1.1\r\n\r\n");
    EXPECT_THAT(follower.read_until("winner"), Not(HasSubstr("sum")));
    call("admin", "POST", "~/start");
    EXPECT_THAT(follower.read_until("Hushed"), HasSubstr("Hushed"));
    EXPECT_THAT(all_seen_by(*this, ""), HasSubstr("a + b"));
}

TEST_F(Secrecy, NothingThatOthersSeeDiffersWithAFrozenVerdict) {
    std::map<std::string, std::set<std::string>> seen;
    for (const Words& sources :
         {Words{"no program", right, right}, Words{right, wrong, wrong}, Words{wrong, wrong, "no program"}}) {
        Rig rig;
        rig.write_contest(4h + 10min);
        rig.start();
        rig.wait_for_empty_queue();
        for (const std::string& source : sources) {
            rig.verdict(rig.submit("team1", source));
        }
        rig.call("judge", "POST", "~/clarifications", {{"text", "after them"}});
        for (const char* user : {"", "team2"}) {
            seen[user].insert(all_seen_by(rig, user));
        }
        EXPECT_EQ(rig.get("team1", "~/judgements").size(), 3);
        EXPECT_EQ(rig.get("", "~/scoreboard")["rows"][0]["problems"][0]["num_pending"], 3);
        const std::string token = rig.feed("").back()["token"];
        rig.call("admin", "POST", "~/end");
        rig.call("admin", "POST", "~/thaw");
        EXPECT_EQ(std::ranges::count(each(rig.feed("", "&since_token=" + token), "type"), "judgements"), 3);
        EXPECT_EQ(rig.get("", "~/scoreboard")["rows"], rig.get("judge", "~/scoreboard")["rows"]);
    }
    EXPECT_EQ(seen[""].size(), 1);
    EXPECT_EQ(seen["team2"].size(), 1);
}

TEST_F(Secrecy, ASecretTestShowsToTheJuryAlone) {
    scratch.write("cup/problems/sum/data/secret/telltale.in", "424242 1\n");
    scratch.write("cup/problems/sum/data/secret/telltale.ans", "424243\n");
    scratch.write("cup/problems/sum/statement/problem.en.md",
                  "![a](../data/secret/telltale.in) [b](../data/secret/telltale.in)\n");
    start();
    EXPECT_EQ(verdict(submit("team1", adding(R"((a > 99 ? std::fprintf(stderr, "%ld", a) + a : a + b))"))),
              "WA");
    EXPECT_THAT(all_seen_by(*this, "judge"), HasSubstr("424242"));
    EXPECT_THAT(
        all_seen_by(*this, "team1"),
        testing::AllOf(Not(HasSubstr("42424")), Not(HasSubstr("telltale")), Not(HasSubstr("run_time"))));
    EXPECT_THAT(all_seen_by(*this, "team2"), Not(HasSubstr("fprintf")));
}

TEST_F(Secrecy, ALookupTableIsRejectedWithoutGivingTheAnswersAway) {
    scratch.write("cup/problems.yaml", "- id: manmachine\n");
    start();
    const std::string table =
        "#include <cstdio>\nint t[] = {0, 1, 0, 0, 2, 10, 4, 40, 92, 352};\n"
        "int main() { int n; std::scanf(\"%d\", &n); std::printf(\"%d\\n\", t[n]); }\n";
    EXPECT_EQ(verdict(submit("team1", table, "manmachine")), "WA");
    EXPECT_THAT(get("team1", "~/submissions/1/report").dump(),
                testing::AllOf(HasSubstr("table"), Not(HasSubstr("secret/")), Not(HasSubstr("changed to"))));
    EXPECT_THAT(each(get("judge", "~/status")["attention"], "code"), ElementsAre("flags"));
    EXPECT_THAT(send("judge", "GET", "/jury/submission/1").body, HasSubstr("352"));
    call("judge", "POST", "~/submissions/1/review");
    EXPECT_THAT(get("judge", "~/status")["attention"], IsEmpty());
}

TEST_F(Secrecy, ASubmissionCanReadNeitherTheDatabaseNorTheAccounts) {
    start();
    for (const std::string& file : {scratch / "cup/judge-data/contest.db", scratch / "cup/accounts.yaml"}) {
        ASSERT_TRUE(fs::exists(file));
        EXPECT_EQ(verdict(submit("team1", adding(fmt::format(R"(std::fopen("{}", "r") ? 0 : a + b)", file)))),
                  "AC");
        const std::string id = submit("team1", fmt::format("#include \"{}\"\n", file));
        EXPECT_EQ(verdict(id), "CE");
        EXPECT_THAT(get("team1", "~/submissions/" + id + "/report").dump(),
                    testing::AllOf(Not(HasSubstr("SQLite")), Not(HasSubstr("password-"))));
    }
}

TEST_F(Secrecy, ACorrectionKeepsTheQuestionAsTheJuryRewordedIt) {
    start({"--slots", "0"});
    call("team1", "POST", "~/clarifications", {{"text", "Is my idea right?"}});
    for (const char* wording : {"May a be zero?", ""}) {
        call("judge", "POST", "~/clarifications",
             {{"text", "Yes."}, {"reply_to_id", "1"}, {"question", wording}});
        call("judge", "POST", "~/clarifications",
             {{"text", "For you."}, {"reply_to_id", "1"}, {"to_team_ids", {"t1"}}});
        EXPECT_THAT(send("judge", "GET", "/jury/clarifications").body, Not(HasSubstr("right?</textarea>")));
        call("judge", "POST", "~/clarifications", {{"text", "No."}, {"reply_to_id", "1"}});
        EXPECT_THAT(all_seen_by(*this, "team2"),
                    testing::AllOf(HasSubstr("May a be zero?"), Not(HasSubstr("my idea"))));
    }
}

TEST_F(Secrecy, AQuestionAndItsAnswerStayWithTheTeam) {
    start({"--slots", "0"});
    call("team1", "POST", "~/clarifications", {{"text", "Private?"}, {"problem_id", "sum"}});
    call("judge", "POST", "~/clarifications",
         {{"text", "Private!"}, {"reply_to_id", "1"}, {"to_team_ids", {"t1"}}});
    call("judge", "POST", "~/clarifications", {{"text", "For all."}, {"reply_to_id", "1"}, {"question", ""}});
    EXPECT_THAT(each(get("team1", "~/clarifications"), "reply_to_id"), ElementsAre("null", "1", "1"));
    EXPECT_THAT(each(get("team2", "~/clarifications"), "reply_to_id"), ElementsAre("null"));
    EXPECT_THAT(all_seen_by(*this, "team2"), Not(HasSubstr("Private")));
    EXPECT_EQ(send("team2", "POST", "~/clarifications", R"({"text": "Me too", "reply_to_id": "1"})").status,
              400);

    // An answer to everyone shows its question, but never an earlier answer.
    call("judge", "POST", "~/clarifications", {{"text", "And more."}, {"reply_to_id", "2"}});
    EXPECT_THAT(all_seen_by(*this, "team2"), Not(HasSubstr("Private")));
    call("judge", "POST", "~/clarifications",
         {{"text", "Once more."}, {"reply_to_id", "1"}, {"question", "Private?"}});
    EXPECT_THAT(all_seen_by(*this, "team2"),
                testing::AllOf(HasSubstr("Private?"), Not(HasSubstr("Private!"))));
}

}  // namespace
}  // namespace judge::test
