#include "tests/server/browsed.hpp"

namespace judge::test {
namespace {

// Each step is a method, so that the whole contest reads as a story.
class InChromium : public Browsed {
protected:
    static void visit(Browser& browser, const std::string& path, const std::string& text,
                      const std::string& name) {
        browser.open(path);
        browser.await("main", text);
        look(browser, name);
    }

    // Returns the first team's password.
    std::string import_roster(Browser& jury) const {
        jury.open("/jury/teams");
        jury.type("[name=roster]", scratch.write("bad.csv", "name\nFine\nSmith, \"Jones\n"));
        jury.click("#import button");
        jury.await(".refusal", "Row 3: a quote is opened");
        jury.type("[name=roster]",
                  scratch.write("teams.csv",
                                "Username;Name;Organization\r\nrook;Rook & Roll;North College\r\n"
                                "zoe;Zo\xEB's Knights;Universit\xE9 du Sud\r\nsly;=1+1;<b>East</b>\r\n"));
        jury.click("#import button");
        jury.await("table", "Zoë's Knights");
        look(jury, "roster");
        jury.click("#confirm button");
        jury.await(".slips", "Rook & Roll");
        look(jury, "slips");
        return split(jury.text(".password"), "\n").at(0);
    }

    void try_and_submit(Browser& team) const {
        team.open("/problems/sum");
        team.await(".statement .katex");
        team.click("#submit");
        team.await(".refusal", "There is no program to judge");
        team.put_in_editor(adding("a * b"));
        team.open("/problems/sum");
        team.await(".CodeMirror", "a * b");
        team.await(".cm-type", "long");
        team.click("[formaction='/team/try']");
        team.await("#trial .difference .bad", "1 ≠\t3\t2");
        look(team, "trial");
        team.type("[name=code]", scratch.write("mine.cpp", wrong));
        team.await("#chosen", "31");
        team.run("window.isSamePage = true");
        team.click("#submit");
        team.await("#history", "Wrong answer");
        EXPECT_EQ(team.run("return window.isSamePage"), true);
    }

    static void ask_and_answer(Browser& team, Browser& jury) {
        team.open("/team/clarifications?problem_id=sum");
        team.type("#compose textarea", "Can a be <i>negative</i>?");
        team.click("#compose button");
        team.await(".note", "with the jury");
        team.open("/scoreboard");
        jury.await("#attention", "1 unanswered question");
        look(jury, "overview-running");
        jury.click("#attention a");
        jury.await("#threads", "<i>negative</i>");
        jury.type("#threads textarea", "Yes.");
        look(jury, "jury-clarifications");
        jury.click("#threads .primary");
        team.await("#toasts", "From the jury: Yes.");
        team.await("#unread", "1 new");
        visit(team, "/team/clarifications", "Yes.", "team-clarifications");
    }

    void replace_and_rejudge(Browser& jury) const {
        scratch.write("cup/problems/sum/data/secret/1.in", "11 19\n");
        scratch.write("cup/problems/sum/submissions/accepted/a.cpp", right);
        archive_of("cup/problems/sum");
        jury.open("/jury/problems");
        jury.click("#replace-sum summary");
        jury.type("#replace-sum [type=file]", scratch / "package.zip");
        jury.click("#replace-sum button");
        jury.click(".candidate .primary");
        jury.await("form.note", "2 verdicts came from an earlier package");
        look(jury, "jury-problems");
        jury.click("form.note button");
        jury.await("#apply");
        jury.await("#preview table", "Wrong answer");
        look(jury, "rejudge");
        jury.click("#apply");
        jury.await("#preview", "Applied");
    }
};

TEST_F(InChromium, AWholeContestIsPlayed) {
    write_contest(-5min, "languages: [cpp, c]\n");
    scratch.write("cup/problems.yaml",
                  "- {id: sum, rgb: '#e4572e'}\n- {id: chineseknight, rgb: '#29a6a0'}\n");
    start();
    Browser jury(*this);
    Browser team(*this);
    visit(jury, "/jury", "Log in", "login");
    jury.log_in("admin", "password-admin");
    look(jury, "overview");
    team.log_in("rook", import_roster(jury));
    team.await("main", "appear here at the start");
    look(team, "before-start");
    jury.open("/jury/contest");
    jury.click_and_confirm("[formaction='/jury/start']");
    team.await(".problems", "Chinese Knight");
    jury.open("/jury");
    try_and_submit(team);
    ask_and_answer(team, jury);

    jury.open("/jury/contest");
    jury.click_and_confirm("[formaction='/jury/freeze']");
    team.open("/scoreboard");
    team.await("#freeze", "Frozen since");
    EXPECT_EQ(verdict(submit("team1", right)), "AC");
    team.await("[data-team=t1] .pending", "?");
    look(team, "scoreboard-frozen");
    replace_and_rejudge(jury);
    team.await(".own .first", "★");

    jury.open("/jury/contest");
    jury.click_and_confirm("[formaction='/jury/end']");
    jury.click_and_confirm("[formaction='/jury/thaw']");
    team.await("[data-team=t1] .good", "✓");
    jury.await("#log", "thaw");
    look(jury, "contest");
    jury.click_and_confirm("[formaction='/jury/finalize']");
    team.await("#clock", "Final");
    team.await("#board", "<b>East</b>");
    look(team, "scoreboard");

    jury.await("#log", "finalize");
    const Words exports = jury.run(
        "return Promise.all([...document.querySelectorAll('#results a')].map(it => fetch(it.href).then(it => "
        "it.text())))");
    EXPECT_THAT(exports.at(0), HasSubstr("sly,'=1+1,<b>East</b>,0,0"));
    EXPECT_THAT(exports.at(1), testing::AllOf(HasSubstr("Final results"), HasSubstr("&lt;b&gt;East"),
                                              Not(HasSubstr("href"))));
    EXPECT_THAT(run_judge({"scoreboard", "-"}, {.input = exports.at(2)}).out, HasSubstr("Rook & Roll"));

    team.devtools("Emulation.setTimezoneOverride", {{"timezoneId", "Asia/Kathmandu"}});
    visit(team, "/team/submissions", "Accepted", "team-submissions");
    EXPECT_THAT(team.run("return document.querySelector('time').title"), HasSubstr("+5:45"));
    visit(team, "/team/submission/1", "scanf", "team-submission");
    visit(team, "/problems", "Accepted", "problems");
    visit(team, "/problems/chineseknight", "Sample input", "problem");
    visit(jury, "/jury/submissions?verdict=AC&team_id=rook", "1 submission", "jury-submissions");
    visit(jury, "/jury/submission/1", "replaced", "jury-submission");
    visit(jury, "/jury/teams", "Zoë", "teams");
    visit(jury, "/jury/rejudges", "Applied", "rejudges");
    visit(jury, "/jury/workers", "seccomp", "workers");
}

TEST_F(InChromium, PracticeOpensHintsAfterAnAttemptAndTheEditorialAfterASolve) {
    write_contest(1h, "practice: true\n");
    scratch.write("cup/problems.yaml", "- id: kings\n");
    start();
    Browser team(*this);
    team.log_in("team1", "password-team1");
    team.open("/problems/kings");
    team.await("#help", "Hint 3 opens after your first submission");
    EXPECT_EQ(send("team1", "GET", "/problems/kings/editorial").status, 403);
    team.put_in_editor(read_file(JUDGE_SOURCE_DIR "/reference/kings/accepted/rising_cells.cpp"));
    team.click("#submit");
    team.await("#history", "Accepted");
    team.click("#hint-3 summary");
    team.await("#hint-3", "one at a time");
    team.await(".sample");
    look(team, "practice");
    team.click("#help .note a");
    team.await("h1", "Editorial");
    look(team, "editorial");
}

}  // namespace
}  // namespace judge::test
