#include <fmt/format.h>

#include <random>

#include "judge/base/codecs/crypto.hpp"
#include "judge/contest/contest.hpp"
#include "tests/server/browsed.hpp"

namespace judge::test {
namespace {

class OrganiserInChromium : public Browsed {
protected:
    void begin(const std::string& user) {
        start({"--slots", "0"});
        browser = std::make_unique<Browser>(*this);
        browser->log_in(user, "password-" + user);
    }

    void preview(const std::string& roster) const {
        browser->open("/jury/teams");
        browser->type("[name=roster]", scratch.write("teams.csv", roster));
        browser->click("#import button");
        browser->await("#summary");
    }

    void import_and_correct_a_roster() const {
        preview(
            "id,name,school,seat,password\n1,Antz,Hill,A1,password-team3\n2,Bees,Dale,A2,\n3,Cats,Dale,A3,"
            "\n4,Dogs,Dale,A4,\nTotal,4\n");
        browser->await("#confirm", "Left out as a total, and not a team: row 6");
        browser->click("#confirm .primary");
        browser->await(".slips li", "Antz\nHill\nSeat\nA1");
        browser->await("#doubt");
        browser->fill("#slip-address", "http://cup");
        browser->type("#slip-address", ".test\uE007");  // Enter must not leave the page
        browser->await(".slips .address", "http://cup.test");
        look(*browser, "slips");
        const std::string cookie = log_in("team3");

        const std::string corrected =
            "id,name,school,seat,password\n1,Bees,Dale,A2,\n2,Cats,Dale,B3,\n3,Ants,Hill,A1,password-"
            "team3\n4,Wolves,Dale,A4,\n";
        preview(corrected);
        browser->await("#summary", "1 to add, 2 to change and 1 unchanged");
        browser->await("#changed", "name from “Antz” to “Ants”");
        browser->await("#added", "Its id is team7, and not 4");
        browser->await("#unlisted", "Dogs");
        look(*browser, "roster");
        browser->fill("[name=row-5]", "4", "change");
        preview(corrected);
        browser->await("#confirm", "a draft that you have not sent");
        EXPECT_EQ(browser->value_in("[name=row-5]"), "4");
        browser->click("#again");
        browser->await("#summary", "0 to add, 3 to change");
        call("admin", "PATCH", "~/teams/t2", {{"name", "Żak"}});
        browser->click("#confirm .primary");
        browser->await(".refusal", "edit team, by admin");
        browser->click("#confirm .primary");
        browser->await("main", "No password has changed");
        EXPECT_THAT(each(get("", "~/teams"), "name"),
                    ElementsAre("Team 1", "Żak", "Ants", "Bees", "Cats", "Wolves"));
        EXPECT_THAT(send("", "GET", "/scoreboard", "", {cookie}).body, HasSubstr("<span>Ants</span>"));
    }

    void add_rename_and_remove() const {
        browser->open("/jury/teams");
        look(*browser, "teams");
        browser->click_and_confirm("#account-staff [formaction]");
        browser->await(".note", "saved");
        EXPECT_THAT(browser->text("#staff table"), Not(HasSubstr("staff")));
        browser->type("#add-team [name=name]", "Late\uE007");
        browser->await(".slips .address", "http://cup.test");
        browser->open("/jury/teams?q=zak");
        browser->click("#teams th a");
        browser->fill("#edit [name=name]", "Renamed");
        call("admin", "PATCH", "~/teams/t2", {{"organization_id", "Hill"}});
        browser->click("#edit .primary");
        browser->await(".refusal", "the organization changed from none to “Hill”");
        look(*browser, "team");
        browser->click("#edit .primary");
        browser->await("h1", "Renamed");
        EXPECT_EQ(get("", "~/teams/t2")["organization_id"], "Hill");
        browser->type("#standing [name=reason]", "Phones\uE007");
        browser->await("h1", "Disqualified");
        browser->click_and_confirm("#remove button");
        browser->await("#teams", "6 teams");
    }

    void reschedule_with_an_old_form() const {
        browser->open("/jury/contest");
        browser->fill("#schedule [type=datetime-local]", "2020-01-01T10:00:00", "change");
        browser->fill("[name=duration]", "99999:00:00");
        browser->click("#schedule .fields button");
        browser->await(".refusal", "everyone would see the problems at once");
        EXPECT_THAT(get("", "~/problems"), IsEmpty());
        browser->run("localStorage.clear()");
        browser->open("/jury/contest");
        browser->fill("[name=duration]", "6:00:00");
        const nlohmann::json started = call("admin", "POST", "~/start")["state"]["started"];
        browser->click("#schedule .fields button");
        browser->await(".refusal", "the contest changed from “not started” to “started”");
        EXPECT_THAT(browser->text(".refusal"), Not(HasSubstr("+00:00")));
        EXPECT_EQ(get("", "~")["duration"], "5:00:00");
        look(*browser, "stale-schedule");
        browser->click("#schedule .fields button");
        browser->await("#log", "duration from “5:00:00” to “6:00:00”");
        EXPECT_EQ(get("", "~")["start_time"], started);
    }

    void accept(const std::string& user) const {
        call("judge", "POST", "~/submissions/" + submit(user, right) + "/override",
             {{"verdict", "AC"}, {"reason", "r"}});
    }

    // 300 teams and 13 problems, over and frozen. Two of the teams differ only in their last solve.
    void write_large_contest(const std::string& more_yaml) {
        write_contest(6h, "medals: {gold: 1, silver: 2, bronze: 2}\n" + more_yaml);
        std::string teams;
        for (int team = 1; team <= 300; ++team) {
            teams += fmt::format("- {{id: t{0}, name: Team {0}, organization_id: o, group_ids: [g{1}]}}\n",
                                 team, team % 2);
        }
        fs::remove(scratch / "cup/teams.json");
        scratch.write("cup/teams.yaml", teams);
        scratch.write("cup/groups.yaml", "[{id: g0, name: Juniors}, {id: g1, name: Seniors}]");
        scratch.write("cup/organizations.yaml", "[{id: o, name: Hill University}]");
        std::string problems;
        for (int problem = 0; problem < 13; ++problem) {
            scratch.write_sum_package(fmt::format("cup/problems/p{}", problem));
            problems += fmt::format("- {{id: p{}, rgb: '#{:03x}'}}\n", problem, problem * 311 + 40);
        }
        scratch.write("cup/problems.yaml", problems);
        start({"--slots", "0"});
        stop(SIGTERM);
        contest::Contest(scratch / "cup/judge-data").write(contest::the_server(), put_many_results);
    }

    static void put_many_results(contest::Transaction& transaction) {
        transaction.attach_source("none", "none");
        contest::Number id = 0;
        const auto put = [&](std::size_t team, std::size_t problem, std::size_t minute, double score) {
            ++id;
            transaction.put(contest::Submission{
                .team_id = fmt::format("t{}", team),
                .problem_id = fmt::format("p{}", problem),
                .language = "cpp",
                .source_hash = "none",
                .time = transaction.phases.started.value_or(Time()) + std::chrono::minutes(minute),
                .judgement = id});
            transaction.put(
                contest::Judgement{.submission = id,
                                   .verdict = score == 100 ? Verdict::accepted : Verdict::wrong_answer,
                                   .score = score,
                                   .applied = true});
        };
        std::mt19937 random(1);
        for (int count = 0; count < 500; ++count) {
            const std::size_t team = 3 + random() % (1 + random() % 60);
            const std::size_t problem = random() % 13;
            const std::size_t minute = random() % 300;
            put(team, problem, minute, static_cast<double>(random() % 3) * 50);
        }
        for (const std::size_t team : {1U, 2U}) {
            put(team, 0, 100 - team, 100);
            put(team, 1, 100 + team, 100);
        }
    }

    void hold_a_ceremony(const std::string& picture) const {
        const std::string rows =
            "[...document.querySelectorAll('.board tbody tr')].slice(0, 100).map(it => "
            "it.textContent).join('\\n')";
        browser->open("/scoreboard");
        const nlohmann::json finished = browser->evaluate(rows);
        browser->open("/jury/ceremony");
        browser->await("#progress", "Frozen standings");
        const nlohmann::json frozen = browser->evaluate(rows);
        EXPECT_THAT(frozen, HasSubstr("?"));
        browser->type("body", "\uE014\uE014\uE012");  // right, right, left
        browser->await("#progress", "Step 1 of");
        browser->type("body", "\uE010");  // End
        browser->await("#progress", "Final standings");
        EXPECT_EQ(browser->evaluate(rows), finished);
        browser->type("body", "\uE012");
        browser->await("#award", "Gold medal");
        look(*browser, picture + "-award");
        browser->type("body", replace_all(std::string(25, '.'), ".", "\uE012"));
        const nlohmann::json midway = browser->evaluate(rows);
        browser->run("location.reload()");
        browser->await("#progress", "Step");
        EXPECT_EQ(browser->evaluate(rows), midway);
        look(*browser, picture);
        browser->type("body", "\uE011");  // Home
        EXPECT_EQ(browser->evaluate(rows), frozen);
    }

    std::unique_ptr<Browser> browser;
};

TEST_F(OrganiserInChromium, WhatWasAddedIsCorrectedAndNoOldFormUndoesAnything) {
    write_contest(-5h);
    begin("admin");
    import_and_correct_a_roster();
    add_rename_and_remove();
    reschedule_with_an_old_form();
}

TEST_F(OrganiserInChromium, BalloonsAndPrintoutsReachTheirSeats) {
    scratch.write("cup/problems.yaml", "- {id: sum, rgb: '#e4572e', color: orange}\n");
    scratch.write(
        "cup/teams.json",
        R"([{"id": "t1", "name": "<b>Rooks", "location": {"description": "B12"}}, {"id": "t2", "name": "Pawns"}])");
    scratch.write("cup/accounts.yaml",
                  read_file(scratch / "cup/accounts.yaml") +
                      "- {username: runner, password: password-runner, type: balloon}\n"
                      "- {username: printer, password: password-printer, type: printer}\n");
    begin("runner");
    browser->await("#none");
    accept("team1");
    browser->await("#due", "Seat B12\n<b>Rooks");
    call("admin", "POST", "~/freeze");
    accept("team2");
    browser->click("#due [value=taken]");
    browser->await("#due", "runner is on the way");
    browser->await("#frozen");
    EXPECT_THAT(browser->text("main"), Not(HasSubstr("Pawns")));
    look(*browser, "balloons");
    browser->click("#due [value=delivered]");
    browser->click("#delivered summary");
    browser->click("#delivered [value=waiting]");
    browser->await("#due", "Take it");

    browser->log_in("team1", "password-team1");
    browser->open("/team/print");
    browser->type("[name=code]", scratch.write("long.cpp", replace_all(std::string(61, '.'), ".",
                                                                       std::string(150, 'W') + "\n")));
    browser->click("#print .primary");
    browser->await("#allowance", "47 of 50");
    call("printer", "PATCH", "~/printouts/1", {{"state", "printed"}});
    browser->await("#sent", "Printed");
    call("printer", "PATCH", "~/printouts/1", {{"state", "waiting"}});
    call("team1", "POST", "~/printing/team", {{"submission_id", "1"}});
    browser->await("#sent", "submission 1");
    look(*browser, "team-print");

    browser->log_in("printer", "password-printer");
    look(*browser, "print-queue");
    browser->click("#printout-1 a");
    browser->await(".sheet:last-child h2", "<b>Rooks\nSeat B12");
    call("admin", "PATCH", "~/teams/t1", {{"location", "C3"}});
    browser->await(".sheet:last-child h2", "Seat C3");
    look(*browser, "printout");
    // Letter is the shorter paper.
    const std::string pdf =
        from_base64(browser->devtools("Page.printToPDF", nlohmann::json::object())["data"].get<std::string>())
            .value_or("");
    EXPECT_TRUE(contains(pdf, "/Count 3\n"));
    browser->click("[value=printed]");
    browser->await("#printouts", "1 waiting");
}

TEST_F(OrganiserInChromium, ALargeScoreboardIsReadProjectedAndOpened) {
    write_large_contest("");
    begin("judge");
    browser->open("/scoreboard");
    EXPECT_THAT(browser->text("[data-team=t1]"), HasSubstr("last 101"));
    look(*browser, "scoreboard");
    browser->emulate(1024, "light");
    browser->run("scrollTo(0, 2000)");
    EXPECT_EQ(browser->evaluate(
                  "Math.round(document.querySelector('.board thead .team').getBoundingClientRect().top)"),
              0);
    EXPECT_LE(browser->evaluate("document.querySelector('.board').getBoundingClientRect().right"), 1001);
    browser->fill("[name=group_id]", "g0");
    browser->click("[role=search] button");
    browser->await_true(
        "!document.querySelector('[data-team=t1]') && !!document.querySelector('[data-team=t2]')");

    browser->open("/scoreboard/projector");
    EXPECT_EQ(browser->evaluate("document.querySelectorAll('.board tbody tr').length"), 300);
    browser->await(".board .pending", "?");
    browser->await_true("document.querySelector('.standings').scrollTop > 10");
    EXPECT_LE(browser->evaluate("document.querySelector('.standings').scrollWidth"), 1024);
    look(*browser, "projector");

    hold_a_ceremony("ceremony");
    call("admin", "PUT", "~/teams/t3/disqualification", {{"disqualified", true}, {"reason", "r"}});
    browser->await_true("!document.querySelector('#changed').hidden");
}

TEST_F(OrganiserInChromium, AVisitorsScoreboardStaysFrozenWhenAJudgeLogsInBesideIt) {
    write_large_contest("");
    start({"--slots", "0"});
    Browser hall(*this);
    hall.open("/scoreboard");
    hall.await(".board .pending", "?");
    const std::string screen = hall.open_tab("/login");
    hall.log_in("judge", "password-judge");
    hall.open("/scoreboard/projector");
    EXPECT_EQ(hall.evaluate("document.querySelector('.keys a').pathname"), "/jury/contest");
    hall.return_to_tab(screen);

    const std::string team = hall.evaluate("document.querySelector('.board tbody tr').dataset.team");
    call("admin", "PUT", "~/teams/" + team + "/disqualification", {{"disqualified", true}, {"reason", "r"}});
    hall.await_true("document.querySelector('.board tbody tr').dataset.team !== '" + team + "'");
    hall.await(".alerts", "Someone has logged in");
    hall.await(".board .pending", "?");
}

TEST_F(OrganiserInChromium, AScoredContestHasACeremonyToo) {
    write_large_contest("scoreboard_type: score\n");
    begin("judge");
    hold_a_ceremony("scored-ceremony");
    call("admin", "POST", "~/thaw");
    browser->open("/scoreboard?q=team+2");
    browser->await("#awards", "Winner of Juniors");
    browser->open("/scoreboard?q=team+1");
    browser->click("[rel=next]");
    browser->await(".pager", "101 to 111 of 111");
    browser->open("/scoreboard?q=team+30");
    look(*browser, "awards");
}

}  // namespace
}  // namespace judge::test
