#include <fmt/format.h>

#include "tests/server/browsed.hpp"

namespace judge::test {
namespace {

class ClubInChromium : public BrowsedBy<SiteRig> {
protected:
    // In place of the picker, which takes no keys.
    static void set_time(Browser& browser, const std::string& form, const std::string& name,
                         Millis from_now) {
        browser.await(form);
        browser.run(
            "const it = document.querySelector(arguments[0]); it.value = arguments[1]; it.dispatchEvent(new "
            "Event('input', {bubbles: true}))",
            {fmt::format("{} [name={}]", form, name), time_text(wall_clock() + from_now)});
    }

    static void solve(Browser& pupil, const std::string& source, const std::string& verdict_name) {
        pupil.put_in_editor(source);
        pupil.click("#submit");
        pupil.await("#history tbody tr:first-child", verdict_name);
    }
};

TEST_F(ClubInChromium, ATeacherAndAPupilGoThroughATerm) {
    scratch.write("club/site.yaml", "name: Hill School Coding Club\nregistration: code\n");
    scratch.write_sum_package("adding", "keywords: [maths, warm-up]\n");
    scratch.write("adding/solution/solution.en.md", "Add them.\n");
    const std::string package = scratch.write("Adding.zip", archive_of("adding"));
    const std::string list =
        scratch.write("7b.csv", "\uFEFFLast name;First name\r\nNowak;Łucja\r\nO'Neil;Sam\r\n");
    start();
    Browser teacher(*this);
    teacher.log_in("tess", "password-tess");
    teacher.await("#contests", "no contest");

    teacher.click("nav a[href='/groups']");
    teacher.type("#import [name=roster]", list);
    teacher.type("#import [name=group]", "Class 7B");
    teacher.click("#import button");
    teacher.await(".slips", "lucja.nowak");
    const std::string password = split(teacher.text(".slips .password"), "\n").at(0);
    look(teacher, "site-slips");
    teacher.open("/groups");
    look(teacher, "site-groups");
    teacher.click("#group-1 a");
    teacher.click("#code button");
    teacher.await("#code .password");
    const std::string code(trimmed(teacher.text("#code .password")));

    teacher.click("nav a[href='/library']");
    teacher.type("#upload [name=package]", package);
    teacher.click("#upload button");
    teacher.await("#problem-adding", "maths, warm-up");
    teacher.click("#problem-adding summary");
    teacher.click("#problem-adding [name=published]");
    look(teacher, "site-library");
    teacher.click("#problem-adding button.primary");
    teacher.await("#problem-adding", "In the archive");

    teacher.open("/groups/1");
    teacher.click("a[href='/manage?group_id=1']");
    teacher.type("#create [name=name]", "Week 1: sums");
    teacher.fill("#create [name=kind]", "homework");
    set_time(teacher, "#create", "start_time", -2h);
    set_time(teacher, "#create", "end_time", 100h);
    look(teacher, "site-manage-list");
    teacher.click("#create button.primary");
    teacher.fill("#add-problem select", "adding");
    teacher.click("#add-problem button");
    teacher.await("#problem-adding");
    look(teacher, "site-manage");
    teacher.click("a.button[href$='jury/problems']");
    teacher.click("#terms-adding summary");
    set_time(teacher, "#terms-adding", "deadline", -1h);
    set_time(teacher, "#terms-adding", "late_until", 48h);
    teacher.type("#terms-adding [name=late_factor]", "0,5");
    teacher.type("#terms-adding [name=attempts]", "2");
    look(teacher, "site-terms");
    teacher.click("#terms-adding button");
    teacher.await("#problem-adding .terms", "for 50 %");

    Browser pupil(*this);
    pupil.open("/register?code=" + code);
    pupil.type("#register [name=username]", "Max");
    pupil.type("#register [name=name]", "Max <b>Müller</b>");
    pupil.type("#register [name=password]", "password-max");
    pupil.type("#register [name=again]", "password-max");
    look(pupil, "site-register");
    pupil.click("#register button");
    pupil.await("#contests", "Week 1: sums");
    look(pupil, "site-home");
    pupil.click("#contests a");
    pupil.click("#problems a.card");
    pupil.await("#sending", "gets 50 % of its points");
    solve(pupil, wrong, "Wrong");
    solve(pupil, right, "Accepted");
    pupil.await("#title", "Mark: 50 of 100, late");
    pupil.await("#sending", "all your attempts");
    look(pupil, "site-homework");
    pupil.click("nav a[href$='/scoreboard']");
    pupil.await("#board", "Max <b>Müller</b>");
    EXPECT_THAT(pupil.text("main"), Not(HasSubstr("Nowak")));
    look(pupil, "site-own-results");
    pupil.open("/archive");
    pupil.await("#archive", "No problem is published");

    pupil.click("form.account button");
    pupil.await("h1", "Log in");
    pupil.log_in("Lucja.Nowak", password);
    pupil.click("nav a[href='/account']");
    pupil.type("#password [name=password]", password);
    pupil.type("#password [name=new_password]", "only mine now");
    pupil.type("#password [name=again]", "only mine now");
    pupil.click("#password button");
    pupil.await(".note.good", "Your password is changed");
    look(pupil, "site-account");
    pupil.open("/contests/week-1-sums/problems/adding");
    solve(pupil, wrong, "Wrong");

    teacher.click("nav a[href$='/jury/marks']");
    teacher.click("#marks [data-key='user-max'] th a");
    teacher.type("#extra-time [name=extra_time]", "0:90");
    teacher.click("#extra-time button");
    teacher.await("#extra-time .refusal", "not a length of time");
    teacher.fill("#extra-time [name=extra_time]", "1 day");
    teacher.click("#extra-time button");
    teacher.await("#extra-time", "All problems: 24:00:00 more");
    look(teacher, "site-extension");
    teacher.click("nav a[href$='/jury/marks']");
    teacher.await("#marks [data-key='user-max'] td.good", "100");
    teacher.click("#report-adding button");
    teacher.await("#report-adding a", "Open the report");
    look(teacher, "site-marks");
    teacher.click("#report-adding a");
    teacher.await("body", "Łucja Nowak");
    teacher.open("/groups/1/gradebook");
    teacher.await("#gradebook [data-key=Max]", "100");
    look(teacher, "site-gradebook");

    // The term ends, and next year's class gets a copy.
    contest_id = "week-1-sums";
    call("tess", "PUT", "~/teams/user-max/extra-time", {{"extra_time", "0"}});
    teacher.open("/contests/week-1-sums/jury/contest");
    look(teacher, "site-rules");
    teacher.click_and_confirm("[formaction$='/jury/end']");
    pupil.await("#sending", "judged for practice");
    solve(pupil, right, "practice");
    pupil.open("/archive");
    pupil.click("#problem-adding th a");
    solve(pupil, right, "Accepted");
    pupil.click("#help a");
    pupil.await("main", "Add them.");
    pupil.open("/archive");
    pupil.await("#progress", "solved 1 of 1");
    look(pupil, "site-archive");
    teacher.open("/manage/week-1-sums");
    teacher.click("#archiving button");
    teacher.await("#archiving", "Bring it back");
    teacher.type("#copy [name=name]", "Week 1, next year");
    set_time(teacher, "#copy", "start_time", std::chrono::days(365));
    teacher.click("#copy button");
    teacher.await("#problems", "can read it there");
    teacher.open("/groups/1");
    look(teacher, "site-group");
    teacher.click_and_confirm("#member-max [formaction]");
    teacher.await(".slips", "Max");
    pupil.open("/archive");
    pupil.await("#archive", "No problem is published");
}

TEST_F(ClubInChromium, AnAdminRunsAContestWithPersonalClocksThatOthersThenTakeVirtually) {
    start();
    Browser admin(*this);
    admin.log_in("admin", "password-admin");
    admin.click("nav a[href='/users']");
    admin.await("#users", "7 users");
    look(admin, "site-users");
    admin.click("nav a[href='/settings']");
    admin.await("#settings");
    look(admin, "site-settings");
    admin.click("nav a[href='/manage']");
    admin.type("#create [name=name]", "Winter Open");
    admin.type("#create [name=duration]", "3d");
    admin.click("#create button.primary");
    admin.fill("#add-problem select", "sum");
    admin.click("#add-problem button");
    admin.await("#problem-sum");
    admin.type("#add-members [name=usernames]", "ada, bo");
    admin.type("#add-members [name=team]", "The Pair");
    admin.click("#add-members button");
    admin.await("#member-bo", "in the team The Pair");
    admin.click("a.button[href$='jury/contest']");
    admin.type("#rules [name=personal_duration]", "3:00:00");
    admin.click("#rules button");
    admin.await(".note.good", "saved");
    admin.click_and_confirm("[formaction$='/jury/start']");

    Browser user(*this);
    user.log_in("ada", "password-ada");
    user.click("#contest-winter-open a");
    user.await("#start", "you have 3:00:00");
    look(user, "site-own-clock");
    user.click_and_confirm("#start button");
    user.await("#clock", "Your time ends in");
    user.click("#problems a.card");
    solve(user, right, "Accepted");
    admin.click_and_confirm("[formaction$='/jury/end']");
    user.await("#banners", "go on submitting for practice");

    user.click("form.account button");
    user.await("h1", "Log in");
    user.log_in("cy", "password-cy");
    user.click("#contest-winter-open a");
    user.click_and_confirm("#start button");
    user.await("#clock", "Your virtual contest ends in");
    user.click("nav a[href$='/scoreboard']");
    user.await("#board", "Cy Clark (virtual)");
    user.await("#board", "The Pair");
    look(user, "site-virtual");
}

TEST_F(ClubInChromium, AnOldPageDoesNotUndoWhatSomeoneElseHasChanged) {
    scratch.write("club/problems.yaml", "- {id: sum, published: true}\n");
    scratch.write("club/site.yaml", "name: Club\nregistration: open\n");
    scratch.write_sum_package("newer", "keywords: [newer]\n");
    const std::string older = scratch.write("older.zip", archive_of("club/problems/sum"));
    start({"--slots", "0"});
    Browser admin(*this);
    admin.log_in("admin", "password-admin");

    admin.click("nav a[href='/users']");
    admin.fill("#user-bo [name=name]", "Bo \"B\" Berg");
    post("admin", "/users/bo", {{"name", "Bo Berg"}, {"type", "blocked"}});
    admin.click("#user-bo button");
    admin.await("#user-bo .refusal", "the type changed from “user” to “blocked”");
    EXPECT_EQ(send("bo", "GET", "/api/contests").status, 401);
    admin.click("#user-bo button");
    admin.await(".note.good", "saved");
    EXPECT_EQ(send("bo", "GET", "/api/contests").status, 200);

    admin.click("nav a[href='/settings']");
    admin.await("#settings");
    post("admin", "/settings", {{"name", "Club"}, {"registration", "off"}});
    admin.click("#settings button");
    admin.await("#settings .refusal", "registration changed from “open” to “off”");

    admin.click("nav a[href='/library']");
    admin.click("#problem-sum summary");
    post("admin", "/library/sum");
    admin.click("#publish-sum button.primary");
    admin.await("#publish-sum .refusal", "being published changed from “true” to “false”");
    EXPECT_EQ(send("ada", "GET", "/archive/problems/sum").status, 404);
    EXPECT_EQ(upload("admin", "/library",
                     {{.name = "id", .content = "sum"},
                      {.name = "replace", .content = "true"},
                      {.name = "package", .content = archive_of("newer"), .filename = "newer.zip"}})
                  .status,
              200);
    admin.type("#replace-sum [name=package]", older);
    admin.click("#replace-sum button");
    admin.await("#replace-sum .refusal", "the package changed from");
    admin.click("#replace-sum button");
    admin.await(".note.good", "saved");
}

}  // namespace
}  // namespace judge::test
