#include "tests/server/browsed.hpp"

namespace judge::test {
namespace {

class JuryPagesInChromium : public Browsed {
protected:
    void read_the_evidence(Browser& jury) const {
        jury.open("/jury/submission/1");
        jury.await("#report .difference .bad", "1501 ≠\t30\t31");
        EXPECT_EQ(jury.value_in("#override select"), "");
        jury.click("#override [value=TLE]");
        jury.type("#override [name=reason]", "Too slow by hand");
        call("judge", "POST", "~/submissions/1/override", {{"verdict", "RTE"}, {"reason", "First"}});
        jury.await("#override", "This has changed since you began to type");
        jury.click("#override button");
        jury.await(".refusal", "by judge");
        jury.click("#override button");
        jury.await("#overridden", "Override by admin: Too slow by hand");
        jury.await("#report .difference .bad", "1501 ≠");
        look(jury, "overridden");

        jury.click("#report p a");
        jury.await("#comparison .bad", "1501 ≠\t30\t31");
        jury.await("#provenance", "This is the output that was judged");
        look(jury, "test");
        EXPECT_EQ(jury.run("return fetch(document.getElementById('view-output').href).then(it => "
                           "it.text()).then(it => it.length)"),
                  6000);
        jury.click("[rel=next]");
        jury.await("#provenance", "Judging did not run this test");
    }

    void answer_questions(Browser& jury) const {
        call("team1", "POST", "~/clarifications", {{"text", "Is it sorted?"}});
        jury.await("#unanswered", "1 open");
        jury.open("/jury/clarifications");
        jury.type("#thread-1 [name=text]", "It is not");
        call("team2", "POST", "~/clarifications", {{"text", "How long?"}});
        jury.await("#thread-2", "How long?");
        EXPECT_EQ(jury.run("return document.activeElement.value"), "It is not");
        call("judge", "POST", "~/clarifications",
             {{"text", "Yes."}, {"reply_to_id", "1"}, {"to_team_id", "t1"}});
        jury.await("#thread-1", "The jury (judge) to Żak");
        jury.open("/jury/clarifications");
        jury.await("#thread-1", "This has changed since you began to type");
        look(jury, "two-judges");
        jury.click("#thread-1 .primary");
        jury.await(".refusal", "from judge: Yes.");
        EXPECT_EQ(get("team1", "~/clarifications").size(), 2);
        jury.click("#thread-1 .restored button");
        EXPECT_EQ(jury.value_in("#thread-1 [name=text]"), "");

        jury.type("#compose [name=to]", "za");
        jury.type("#compose textarea", "Your printout is here.");
        jury.click("#compose .primary");
        jury.await(".refusal", "Żak (id t1), Zakopane (id t2)");
        jury.type("#compose [name=to]", "k");
        jury.click("#compose .primary");
        jury.await("#threads", "Your printout is here.");
        EXPECT_EQ(get("team1", "~/clarifications").size(), 3);
        EXPECT_EQ(get("team2", "~/clarifications").size(), 1);
    }

    void upload(Browser& jury) const {
        archive_of("cup/problems/sum");
        jury.open("/jury/problems");
        jury.click("#replace-sum summary");
        jury.type("#replace-sum [type=file]", scratch / "package.zip");
        jury.click("#replace-sum button");
    }

    void replace_the_package(Browser& jury) const {
        const std::string first = send("judge", "GET", "~/problems/sum/package").body;
        scratch.write("cup/problems/sum/submissions/accepted/a.cpp", wrong);
        upload(jury);
        jury.await(".candidate", "The package has errors");
        look(jury, "broken-package");
        EXPECT_TRUE(send("judge", "GET", "~/problems/sum/package").body == first);

        jury.type("#add [name=id]", "sum");
        jury.type("#add [type=file]", scratch / "package.zip");
        jury.click("#add .primary");
        jury.await(".refusal", "has the id sum already");

        scratch.write("cup/problems/sum/submissions/accepted/a.cpp", right);
        fs::remove(scratch / "cup/problems/sum/data/secret/1.in");
        fs::remove(scratch / "cup/problems/sum/data/secret/1.ans");
        upload(jury);
        jury.await(".candidate", "The number of tests would change from 3 to 2");
        jury.click(".candidate .primary");
        jury.await("form.note", "2 verdicts came from an earlier package");
        EXPECT_THAT(each(get("judge", "~/audit-log"), "detail").back(),
                    StartsWith("A (sum): package from “"));
    }

    static void rejudge(Browser& jury) {
        jury.click("form.note button");
        jury.await("#apply");
        jury.await("#skipped", "Its override stays");
        jury.await("#changes", "Passed 2 tests");
        look(jury, "rejudge-preview");
        jury.click("#changes .new-report");
        jury.await("#report", "not the verdict that counts now");
        jury.await("#report .outcome", "Accepted");

        jury.open("/jury/problems");
        jury.click("#earlier-sum summary");
        jury.click_and_confirm("#earlier-sum button");
        jury.await("#problem-sum .muted", "3 tests ·");
        jury.open("/jury/rejudge/1");
        jury.await("#outdated");
        EXPECT_EQ(jury.text("#apply"), "");
    }

    void add_and_remove_a_problem(Browser& jury) const {
        jury.open("/jury/problems");
        jury.type("#add [name=id]", "2");  // after the draft
        jury.type("#add [type=file]", scratch / "package.zip");
        jury.click("#add .primary");
        jury.await("#problem-sum2", "Not in the contest yet");
        EXPECT_EQ(get("team1", "~/problems").size(), 1);
        jury.click("#problem-sum2 .primary");
        jury.click("#change-sum2 summary");
        EXPECT_EQ(get("team1", "~/problems").size(), 2);
        jury.click_and_confirm("#change-sum2 [data-confirm]");
        jury.await("#problem-sum2", "Bring the problem back");
        EXPECT_EQ(get("team1", "~/problems").size(), 1);
        look(jury, "removed-problem");
    }
};

TEST_F(JuryPagesInChromium, TheEvidenceIsWholeAndEveryMistakeCanBeMended) {
    std::string long_answer;
    while (long_answer.size() < 6000) {
        long_answer += "30\n";
    }
    scratch.write("cup/problems/sum/data/secret/1.ans", long_answer);
    scratch.write("cup/teams.json", R"([{"id": "t1", "name": "Żak"}, {"id": "t2", "name": "Zakopane"}])");
    write_contest(1h, "languages: [cpp]\n");
    start();
    const std::string nearly = R"(#include <cstdio>
        int main() { long a, b; std::scanf("%ld %ld", &a, &b);
                     for (int i = 0; i < (a == 10 ? 2000 : 1); ++i) std::printf("%ld\n", a + b + (i == 1500)); })";
    submit("team1", nearly);
    submit("team1", nearly);
    submit("team2", nearly);
    wait_for_empty_queue();
    Browser jury(*this);
    jury.log_in("admin", "password-admin");
    jury.open("/jury/submissions?team_id=zak");
    jury.await("#list", "finds 2 teams");
    jury.await("#list", "3 submissions");
    look(jury, "team-filter");
    read_the_evidence(jury);
    answer_questions(jury);
    replace_the_package(jury);
    rejudge(jury);
    add_and_remove_a_problem(jury);
}

}  // namespace
}  // namespace judge::test
