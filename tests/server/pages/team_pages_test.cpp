#include "tests/server/browsed.hpp"

namespace judge::test {
namespace {

class TeamPagesInChromium : public Browsed {
protected:
    static void await_in_view(Browser& team, const std::string& selector) {
        wait_until(
            [&] {
                return team.run(
                           "const box = document.querySelector(arguments[0]).getBoundingClientRect(); "
                           "return box.height > 0 && box.top >= 0 && box.bottom <= innerHeight + 1",
                           nlohmann::json::array({selector})) == true;
            },
            selector + " to be in view");
    }

    static void log_in_here(Browser& team) {
        team.type("[name=username]", "team1\uE004password-team1\uE007");  // Tab and Enter
        team.await("form.account");
    }

    void keep_the_draft(Browser& team) const {
        team.put_in_editor(adding("a * b"));
        const std::string first = team.open_tab("/problems/sum");
        team.await(".CodeMirror", "a * b");
        team.put_in_editor(adding("a - b"));
        team.return_to_tab(first);
        team.await(".CodeMirror", "a - b");

        team.click("[name=language_id] [value=c]");
        team.type("[name=code]", scratch.write("Mine.C", wrong));
        team.await("#chosen", "Mine.C will be sent");
        EXPECT_EQ(team.value_in("[name=language_id]"), "cpp");
        look(team, "file-chosen");
        team.fill("[name=input]", "");
        const std::string choosing = team.open_tab("/problems/sum");
        team.await(".CodeMirror", "a - b");
        EXPECT_EQ(team.value_in("[name=language_id]"), "c");
        team.return_to_tab(choosing);
        team.double_click("#submit", 250ms);
        team.await("#rejection", "It failed on a secret test");
        EXPECT_EQ(get("admin", "~/submissions").size(), 1);
        EXPECT_THAT(send("team1", "GET", "/team/submission/1").body, HasSubstr("Mine.C"));
        const fs::path saved_again = scratch.write("Mine.C", right);
        team.click("#submit");
        team.await(".refusal", "Mine.C has changed since you chose it");
        team.type("[name=code]", saved_again);
        team.click("#chosen button");
        EXPECT_EQ(team.value_in("[name=language_id]"), "c");
        team.open("/problems/sum");
        team.await(".CodeMirror", "a - b");
        EXPECT_EQ(team.value_in("[name=language_id]"), "c");
        team.click("[name=language_id] [value=cpp]");

        team.run("document.querySelector('.CodeMirror').CodeMirror.focus()");
        team.devtools(
            "Input.dispatchKeyEvent",
            {{"type", "rawKeyDown"}, {"key", "Tab"}, {"windowsVirtualKeyCode", 9}, {"modifiers", 8}});
        EXPECT_EQ(team.run("return document.activeElement.name"), "language_id");
    }

    void try_programs(Browser& team) const {
        team.put_in_editor(right);
        team.click("#try");
        team.await("#trial .outcome", "Passed the samples");
        await_in_view(team, "#trial .outcome");
        EXPECT_THAT(team.text("#trial"),
                    testing::AllOf(Not(HasSubstr("Accepted")), Not(HasSubstr("Out of date"))));
        look(team, "trial-passed");
        team.put_in_editor(right + "// more\n");
        team.await("#trial", "Out of date");
        EXPECT_THAT(team.text("#trial"), Not(HasSubstr("Passed")));

        team.put_in_editor(right);
        team.click("#own-input summary");
        team.type("[name=input]", "40 2");
        team.click("#run");
        team.await("#stdout", "42");
        await_in_view(team, "#stdout");
        look(team, "own-input");
        team.type("[name=input]", "0");
        team.await("#trial", "Out of date");

        team.put_in_editor(
            "#include <cstdio>\nint main() { for (int i = 0; i < 900; ++i) std::puts(\"3\"); }\n");
        team.click("#try");
        team.await("#trial", "899 of 900 lines differ");
        team.await("#trial .left-out", "891 lines not shown");
        look(team, "trial-difference");
    }

    void ask_through_troubles(Browser& team) {
        team.open("/team/clarifications?problem_id=sum");
        team.type("#compose textarea", "Half a question");
        team.open("/team/clarifications");
        team.await("#compose", "a draft that you have not sent");
        EXPECT_EQ(team.value_in("#compose select"), "sum");
        team.click("#compose textarea");
        call("team2", "POST", "~/clarifications", {{"text", "May a be zero?"}});
        call("judge", "POST", "~/clarifications", {{"text", "It may."}, {"reply_to_id", "1"}});
        team.await("#threads", "A team asked: May a be zero?");
        EXPECT_THAT(team.text("#threads"),
                    testing::AllOf(Not(HasSubstr("Team 2")), Not(HasSubstr("(judge)"))));
        EXPECT_EQ(team.run("return document.activeElement.value"), "Half a question");

        call("admin", "POST", "~/accounts/team1/password", {{"password", "password-team1"}});
        team.await(".alerts", "Your session has ended");
        look(team, "logged-out");
        team.click("[data-trouble=logged-out] a");
        log_in_here(team);
        team.await("#compose", "a draft that you have not sent");
        EXPECT_EQ(team.value_in("#compose textarea"), "Half a question");
        team.click("#compose .primary");
        team.await("#threads", "Half a question");
        EXPECT_EQ(team.value_in("#compose textarea"), "");

        // As if someone typed on while the server took its time.
        team.run(
            "const send = fetch; window.fetch = (address, options) => { if (options.method === 'POST') { "
            "const text = document.querySelector('#compose textarea'); text.value += ' and more'; "
            "text.dispatchEvent(new Event('input', {bubbles: true})); } return send(address, options); }");
        team.type("#compose textarea", "Another");
        team.click("#compose .primary");
        team.await("#threads", "Another");
        EXPECT_EQ(team.value_in("#compose textarea"), "Another and more");
    }

    void be_stopped(Browser& team) const {
        const auto can_send = [&] {
            return team.run(
                "return document.querySelectorAll('#submit:enabled, #try:enabled, #run:enabled').length");
        };
        team.open("/problems/sum");
        call("admin", "PUT", "~/teams/t1/disqualification", {{"disqualified", true}, {"reason", "why"}});
        team.await("#banners", "Your team is disqualified");
        // The banners are rendered last, and so may be one update ahead of the buttons.
        wait_until([&] { return can_send() == 0; }, "the buttons to be disabled");
        call("admin", "PUT", "~/teams/t1/disqualification", {{"disqualified", false}, {"reason", "why"}});
        wait_until([&] { return can_send() == 3; }, "the buttons");
        call("admin", "POST", "~/end");
        team.await("#banners", "The contest is over");
        wait_until([&] { return can_send() == 0; }, "the buttons to be disabled");
        team.await(".CodeMirror", "i < 900");
        look(team, "contest-over");
    }
};

TEST_F(TeamPagesInChromium, NothingTypedIsLostAndThePageSaysWhatIsTrue) {
    write_contest(1h, "languages: [cpp, c]\n");
    start();
    Browser team(*this);
    team.open("/team/clarifications?problem_id=sum");
    log_in_here(team);
    EXPECT_EQ(team.value_in("#compose select"), "sum");
    team.open("/problems/sum");
    keep_the_draft(team);
    try_programs(team);
    ask_through_troubles(team);
    be_stopped(team);

    stop(SIGKILL);
    team.await(".alerts", "The server does not answer");
    start();
    wait_until([&] { return !contains(team.text(".alerts"), "server"); }, "the alert to go");
}

}  // namespace
}  // namespace judge::test
