#include <fmt/format.h>

#include "judge/contest/storage/database.hpp"
#include "judge/package/archive/file_bundle.hpp"
#include "judge/queue/stored_report.hpp"
#include "judge/web/handlers/reports.hpp"
#include "judge/web/router.hpp"
#include "tests/server/served.hpp"
#include "tests/support/made_up_source.hpp"

namespace judge::test {
namespace {

// All that must stay with the jury holds "HUSH", and all that a team must get holds "OPEN".
class PlantedSecrets : public Served {
protected:
    using Files = std::map<std::string, std::string>;

    static constexpr const char* says_ok = "#include <cstdio>\nint main() { std::puts(\"ok\"); }\n";
    static constexpr const char* echoes =
        "#include <cstdio>\nint main() { for (int c; (c = std::getchar()) > 0;) "
        "std::putchar(c), std::fputc(c, stderr); }\n";

    PlantedSecrets() {
        scratch.write("cup/accounts.yaml",
                      read_file(scratch / "cup/accounts.yaml") +
                          "- {username: runner, password: password-runner, type: balloon}\n"
                          "- {username: printer, password: password-printer, type: printer}\n");
    }

    void add_problem(const std::string& id, const std::string& type, Files files) {
        files.merge(Files{{"problem.yaml",
                           "# HUSH-manifest\nproblem_format_version: 2025-09\nname: P\n"
                           "limits: {time_limit: 2}\ntype: " +
                               type + "\n"},
                          {"statement/problem.en.md", "![a](../data/secret/HUSH-name.svg) Say ok.\n"},
                          {"solution/solution.en.md", "HUSH-editorial\n"},
                          {"submissions/accepted/a.cpp", std::string("// HUSH-solution\n") + says_ok},
                          {"data/sample/1.in", "plain\n"},
                          {"data/sample/1.ans", "ok\n"},
                          {"data/secret/HUSH-name.in", "HUSH-input\n"},
                          {"data/secret/HUSH-name.ans", "HUSH-answer\n"},
                          {"data/secret/HUSH-name.svg", "<svg>HUSH-picture</svg>\n"},
                          {"data/secret/HUSH-name.yaml", "hint: HUSH-hint\ndescription: HUSH-purpose\n"}});
        for (const auto& [name, content] : files) {
            scratch.write(fs::path("cup/problems") / id / name, content);
        }
        problems.push_back(id);
        std::string listed;
        for (const std::string& problem : problems) {
            listed += fmt::format("- id: {}\n", problem);
        }
        scratch.write("cup/problems.yaml", listed);
    }

    static Files::value_type validator(const std::string& ending) {
        return {"output_validator/run",
                R"(echo HUSH-judgemessage >>"$3/judgemessage.txt"; echo HUSH-stderr >&2; )" + ending};
    }

    void add_dialogue() {
        add_problem(
            "dialogue", "interactive",
            {validator(
                 R"(read reply; echo HUSH-last-words; echo OPEN-teammessage >"$3/teammessage.txt"; exit 43)"),
             {"data/sample/1.in", "HUSH-interactors-input\n"},
             {"data/sample/1.ans", "HUSH-interactors-answer\n"},
             {"data/sample/1.interaction", ">OPEN-interaction\n"},
             {"data/sample/1.in.download", "OPEN-tool-input\n"},
             {"data/sample/2.in", "HUSH-interactors-input\n"},
             {"data/sample/2.ans", "HUSH-interactors-answer\n"},
             {"data/sample/2.in.statement", "OPEN-dialogue-input\n"}});
    }

    // Each makes `says_ok` fail in another place.
    void add_problems() {
        add_dialogue();
        add_problem("stand-ins", "pass-fail",
                    {{"data/sample/1.in", "HUSH-raw-input\n"},
                     {"data/sample/1.ans", "HUSH-raw-answer\n"},
                     {"data/sample/1.in.statement", "OPEN-shown-input\n"},
                     {"data/sample/1.ans.statement", "OPEN-shown-answer\n"},
                     {"data/sample/1.in.download", "OPEN-input-download\n"},
                     {"data/sample/2.in", "HUSH-raw-input\n"},
                     {"data/sample/2.ans", "HUSH-raw-answer\n"},
                     {"data/sample/2.interaction", "<a\n>b\n"},
                     {"data/sample/3.in", "plain\n"},
                     {"data/sample/3.ans", "HUSH-raw-answer\n"},
                     {"data/sample/3.ans.download", "OPEN-answer-download\n"}});
        add_problem("passes", "multi-pass",
                    {validator(R"(grep -q HUSH "$1" && exit 43; echo HUSH-pass >"$3/nextpass.in"; exit 42)"),
                     {"data/sample/1.ans", "HUSH-validators-answer\n"}});
        add_problem("terse", "pass-fail",
                    {{"data/sample/1.ans", "no\n"},
                     {"data/sample/1.yaml", "full_feedback: false\nhint: HUSH-hint\n"}});
        add_problem(
            "secret", "pass-fail",
            {validator(R"(grep -q HUSH-input "$1" || exit 42; cat "$1" >"$3/teammessage.txt"; exit 43)"),
             {"data/secret/0.in", "HUSH-passed-input\n"},
             {"data/secret/0.ans", "ok\n"},
             {"data/secret/0.yaml", "full_feedback: true\n"}});
        add_problem("generous", "pass-fail",
                    {{"data/secret/test_group.yaml", "full_feedback: true\n"},
                     {"data/secret/0.in", "OPEN-failed-input\n"},
                     {"data/secret/0.ans", "OPEN-failed-answer\n"},
                     {"data/secret/0.yaml", "hint: OPEN-hint\n"}});
        add_problem("broken", "pass-fail", {validator("exit 1")});
    }

    Words addresses_for(const std::string& pattern) const {
        const std::string route = replace_all(pattern, ":contest", "cup");
        Words ids{"1", "1-1", "admin", "team2"};
        if (!contains(route, ":id")) {
            ids.resize(1);
        } else if (contains(route, "problems")) {
            ids = problems;
        } else if (contains(route, "submission") || contains(route, "trials")) {
            ids = split("1 2 3 4 5 6 7 8 9", " ");
        }
        Words addresses;
        for (const std::string& id : ids) {
            const std::string address = replace_each(route + (route.ends_with("/test") ? "?ordinal=2" : ""),
                                                     {{":id", id}, {":ordinal", "2"}, {":hash", candidate}});
            if (address.ends_with("/report") || address.starts_with("/team/submission/")) {
                addresses.push_back(fmt::format("{}?judgement_id={}", address, id));
            }
            addresses.push_back(replace_all(address, ":name", "samples.zip"));
            if (contains(address, "similarity/:name")) {
                addresses.back() = replace_all(address, ":name", "1-2");
            } else if (contains(address, ":name")) {
                addresses.push_back(replace_all(address, ":name", "..%2Fdata%2Fsample%2F1.ans"));
            }
        }
        return addresses;
    }

    std::string fetched(const std::string& user, const std::string& address) const {
        const Reply reply =
            send(user, "GET", address + (address.ends_with("event-feed") ? "?stream=false" : ""));
        std::string text = reply.body;
        if (reply.body.starts_with("PK\x03\x04")) {
            for (const auto& [name, content] : package::unzipped(reply.body, mebibytes(8))) {
                text += name + content;
            }
        }
        if (reply.body.starts_with("%PDF")) {
            const fs::path file = scratch / "fetched.pdf";
            replace_file(file, reply.body);
            text = Command({"/usr/bin/pdftotext", file, "-"}).wait().out;
        }
        return text;
    }

    // By every route that the server has, so that a new one is tried too.
    Files all_fetched_by(const std::string& user) const {
        Files texts;
        for (const std::vector<web::Route>& routes : {web::api_routes(), web::page_routes()}) {
            for (const web::Route& route : routes) {
                if (route.method != "GET" || route.pattern == "/events") {
                    continue;
                }
                for (const std::string& address : addresses_for(route.pattern)) {
                    texts[address] = fetched(user, address);
                }
            }
        }
        return texts;
    }

    static void expect_no_secret(const std::string& text, const std::string& where) {
        for (const char* marker : {"HUSH", "password-admin", "password-judge", "password-team2"}) {
            const std::size_t place = text.find(marker);
            EXPECT_EQ(place, std::string::npos)
                << where << ": " << text.substr(std::min(place, text.size()), 40);
        }
    }

    // Drops each run of digits, colons and dots that is long enough for a time.
    static std::string without_clocks(std::string text) {
        for (std::size_t end = 0, start = 0;
             (start = text.find_first_of("0123456789", end)) != std::string::npos;) {
            end = std::min(text.find_first_not_of("0123456789:.", start), text.size());
            if (end - start > 6 && contains(text.substr(start, end - start), ":")) {
                text.erase(start, end - start);
                end = start;
            }
        }
        return text;
    }

    // Returns all that the team got.
    std::string expect_no_secret_when(const std::string& phase) const {
        std::string teams;
        for (const std::string user : {"", "team1", "runner"}) {
            for (const auto& [address, text] : all_fetched_by(user)) {
                expect_no_secret(text, fmt::format("{}, to \"{}\", {}", phase, user, address));
                teams += user == "team1" ? text : "";
            }
        }
        return teams;
    }

    void try_on_samples(const std::string& problem) const {
        const Reply reply = send_form("team1", "~/trials",
                                      {{.name = "problem", .content = problem},
                                       {.name = "language", .content = "cpp"},
                                       {.name = "code[]", .content = says_ok, .filename = "a.cpp"}});
        const std::string address =
            "~/trials/" + nlohmann::json::parse(reply.body).at("id").get<std::string>();
        wait_until([&] { return !get("team1", address)["report"].is_null(); }, "the trial");
        expect_no_secret(fetched("team1", address) + fetched("team1", "/problems/" + problem),
                         "trying " + problem);
    }

    // No sample, interactor or validator takes part.
    void run_on_own_input(const std::string& problem) const {
        const Reply reply = send_form("team1", "~/trials",
                                      {{.name = "problem", .content = problem},
                                       {.name = "language", .content = "cpp"},
                                       {.name = "input", .content = "1\n"},
                                       {.name = "code[]", .content = echoes, .filename = "a.cpp"}});
        const std::string address =
            "~/trials/" + nlohmann::json::parse(reply.body).at("id").get<std::string>();
        wait_until([&] { return !get("team1", address)["report"].is_null(); }, "the trial");
        EXPECT_EQ(get("team1", address)["stdout"], "1\n");
        expect_no_secret(fetched("team1", address) + fetched("team1", "/problems/" + problem),
                         "running " + problem);
    }

    void upload_candidate() {
        scratch.write("cup/problems/secret/statement/problem.en.md", "HUSH-next-statement\n");
        const Reply reply =
            send("admin", "POST", "~/problems/secret/versions", archive_of("cup/problems/secret"));
        candidate = nlohmann::json::parse(reply.body).at(0).at("hash");
    }

    Words problems;
    std::string candidate = "none";
};

TEST_F(PlantedSecrets, NoneReachesATeamOrAVisitorInAnyPhase) {
    write_contest(-5min);
    add_problems();
    start();
    wait_for_empty_queue();
    fetched("judge", "/booklet.pdf");
    wait_for_empty_queue();
    EXPECT_THAT(fetched("judge", "/booklet.pdf"), HasSubstr("OPEN-shown-input"));
    EXPECT_THAT(expect_no_secret_when("before the start"), Not(HasSubstr("OPEN")));

    const RawSocket live(port);
    live.send(fmt::format("GET /events?board HTTP/1.1\r\nConnection: close\r\n{}\r\n\r\n", log_in("team1")));
    call("admin", "POST", "~/start");
    Words verdicts;
    for (const std::string& problem : problems) {
        verdicts.push_back(verdict(submit("team1", says_ok, problem)));
        run_on_own_input(problem);
        try_on_samples(problem);
    }
    EXPECT_THAT(verdicts, ElementsAre("WA", "WA", "WA", "WA", "WA", "WA", "JE"));
    verdict(submit("team2", "HUSH-source", "secret"));
    call("team2", "POST", "~/printing/team", {{"text", "HUSH-printout"}});
    call("team2", "POST", "~/clarifications", {{"text", "HUSH-question"}});
    call("judge", "POST", "~/clarifications",
         {{"text", "HUSH-reply"}, {"reply_to_id", "1"}, {"to_team_ids", {"t2"}}});
    call("team2", "POST", "~/clarifications", {{"text", "HUSH-wording"}});
    call("judge", "POST", "~/clarifications",
         {{"text", "Yes."}, {"reply_to_id", "3"}, {"question", "OPEN-reworded"}});
    upload_candidate();
    EXPECT_EQ(fetched("judge", "~/submissions/5/tests/3/input"), "HUSH-input\n");
    const std::string teams = expect_no_secret_when("running");
    for (const std::string& marker :
         split("teammessage interaction tool-input dialogue-input shown-input shown-answer input-download "
               "answer-download failed-input failed-answer hint reworded",
               " ")) {
        EXPECT_TRUE(contains(teams, "OPEN-" + marker)) << marker;
    }
    for (const auto& [address, text] : all_fetched_by("printer")) {
        expect_no_secret(replace_all(text, "HUSH-printout", ""), "to the printer, " + address);
    }
    EXPECT_THAT(fetched("judge", "/jury/submission/1"),
                testing::AllOf(HasSubstr("HUSH-judgemessage"), HasSubstr("HUSH-interactors-input"),
                               HasSubstr("&gt;ok\n&lt;HUSH-last-words")));
    EXPECT_THAT(teams, HasSubstr("&gt;ok\n</pre>"));

    call("admin", "POST", "~/freeze");
    verdict(submit("team1", echoes, "secret"));
    call("judge", "POST", "~/submissions/7/override", {{"verdict", "WA"}, {"reason", "HUSH-reason"}});
    expect_no_secret_when("frozen");
    for (const std::string step : {"end", "thaw", "finalize"}) {
        call("admin", "POST", "~/" + step);
        expect_no_secret_when("after " + step);
    }
    stop(SIGTERM);
    const std::string events = live.read_until();
    EXPECT_THAT(events, HasSubstr("data:"));
    expect_no_secret(events, "live events");
}

TEST_F(PlantedSecrets, SimilarSubmissionsStayWithTheJury) {
    add_problem("copied", "pass-fail", {});
    start();
    verdict(submit("team1", made_up_source({1, 2}), "copied"));
    verdict(submit("team2", made_up_source({1, 2}, "HUSH"), "copied"));
    call("judge", "POST", "~/problems/copied/similarity");
    wait_until([&] { return contains(fetched("judge", "/jury/problems/copied/similarity/1-2"), "HUSH"); },
               "the comparison");
    EXPECT_THAT(expect_no_secret_when("compared"), Not(HasSubstr("similar")));
}

TEST_F(PlantedSecrets, NothingThatRunnersPrintersOrTheProjectorGetTellsOfAFrozenVerdict) {
    write_contest(4h + 30min, "medals: {gold: 1}\n");
    problems = {"sum"};
    start({"--slots", "0"});
    submit("team2", "HUSH-source");
    call("team2", "POST", "~/printing/team", {{"text", "OPEN-printout"}});
    const auto all_without_clocks = [&] {
        Files texts;
        for (const std::string user : {"runner", "printer"}) {
            for (const auto& [address, text] : all_fetched_by(user)) {
                texts[fmt::format("{} {}", user, address)] = without_clocks(text);
            }
        }
        texts["projector"] = fetched("judge", "/scoreboard/table?projector=true");
        texts["balloons"] = fetched("judge", "/api/contests/cup/balloons");
        texts["done"] = send("runner", "POST", "~/balloons/1/done").body;
        return texts;
    };
    const Files before = all_without_clocks();
    call("judge", "POST", "~/submissions/1/override", {{"verdict", "AC"}, {"reason", "HUSH-reason"}});
    for (const auto& [where, text] : all_without_clocks()) {
        EXPECT_EQ(text, before.at(where)) << where;
        expect_no_secret(text, where);
        EXPECT_EQ(contains(text, "OPEN-printout"), where == "printer /staff/printout/1" ||
                                                       where == "printer /api/contests/cup/printouts/1/text")
            << where;
    }
}

TEST_F(PlantedSecrets, SamplesThatAnEarlierReleasePreparedShowNone) {
    add_dialogue();
    start();
    wait_for_empty_queue();
    stop(SIGTERM);
    {
        const SQLite::Database database = contest::open_database(scratch / "cup/judge-data/contest.db");
        SQLite::Statement update(database,
                                 "UPDATE findings SET report = ? WHERE report LIKE '%interactions%'");
        update.bind(
            1, std::string(R"({"ok": true, "interactions": ["OPEN-stored"], "samples": [{"name": "sample/2",
                 "input": "OPEN-dialogue-input", "answer": "HUSH-interactors-answer", "cut": false}]})"));
        update.exec();
    }
    start();
    EXPECT_THAT(expect_no_secret_when("running"), HasSubstr("OPEN-stored"));
}

TEST_F(PlantedSecrets, AReportThatAnEarlierReleaseStoredGivesATeamOnlyVerdicts) {
    const std::string stored =
        R"({"verdict": "WA", "score": null, "max_score": null, "groups": [], "flags": [],
        "message": "sample/1: HUSH-message", "compile": {"ok": true, "log": ""}, "tests": [
        {"name": "sample/1", "verdict": "WA", "cpu_seconds": 0, "memory_bytes": 1, "message": "HUSH-message",
         "hint": "HUSH-hint", "excerpts": {"input": "HUSH-in", "expected": "HUSH-ans", "output": "HUSH-out", "stderr": ""}},
        {"name": "secret/HUSH-name", "verdict": "AC", "cpu_seconds": 0, "memory_bytes": 1, "message": ""}]})";
    const auto judging = queue::read_stored<JudgingReport>(stored);
    const auto report = web::report_for({.role = contest::Role::team}, judging);
    expect_no_secret(report.dump(), "the report");
    EXPECT_EQ(report.at("message"), "sample/1: wrong answer");
    EXPECT_EQ(report.at("tests").size(), 1);
    EXPECT_THAT(web::report_for({.role = contest::Role::judge}, judging).dump(), HasSubstr("HUSH-ans"));
}

}  // namespace
}  // namespace judge::test
