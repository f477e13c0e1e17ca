#include "judge/sandbox/pool.hpp"
#include "tests/server/served.hpp"

namespace judge::test {
namespace {

using Serving = Served;

TEST_F(Serving, WithNoArgumentsIsAPracticeContestOnLoopbackWhosePasswordsAreShownOnce) {
    CommandOptions options{.environment = {{"XDG_STATE_HOME", scratch.path()}, {"JUDGE_LISTEN", ":0"}}};
    const auto serve = [&](const Words& words) {
        server = std::make_unique<Command>(judge_words(words), options);
        wait_until([&] { return server->out().ends_with('\n'); }, "the server");
        return valid_report(server->out(), "serve");
    };
    const nlohmann::json greeting = serve({"serve", "--json"});
    EXPECT_THAT(greeting["url"], StartsWith("http://127.0.0.1:"));
    ASSERT_THAT(each(greeting["accounts"], "username"), ElementsAre("admin", "team1", "team2", "team3"));
    options.environment.insert({{"JUDGE_SERVER", greeting["url"]},
                                {"JUDGE_USER", "team1"},
                                {"JUDGE_PASSWORD", greeting["accounts"][1]["password"]}});
    const CommandResult accepted = run_judge(
        {"submit", "kings", JUDGE_SOURCE_DIR "/reference/kings/accepted/rising_cells.cpp", "--json"},
        options);
    EXPECT_EQ(valid_report(accepted.out, "submit")["verdict"], "AC");
    const CommandResult rejected =
        run_judge({"submit", "b", scratch.write("a.cpp", "int main() { return x; }")}, options);
    EXPECT_EQ(rejected.exit_code, 1);
    EXPECT_THAT(rejected.out, HasSubstr("a.cpp:1:21: error"));
    EXPECT_EQ(valid_report(run_judge({"ping", greeting["url"], "--json"}).out, "ping")["answers"],
              greeting["url"]);
    options.environment["JUDGE_PASSWORD"] = "team1";
    EXPECT_EQ(run_judge({"submit", "kings", scratch / "a.cpp"}, options).exit_code, 2);
    EXPECT_EQ(stop(SIGTERM).exit_code, 0);
    EXPECT_EQ(run_judge({"ping", greeting["url"]}).exit_code, 3);
    EXPECT_THAT(
        each(serve({"serve", "--json", "--slots", "0", "--reset-password", "admin"})["accounts"], "username"),
        ElementsAre("admin"));
}

TEST_F(Serving, LeavesACoreToThePagesUnlessToldOtherwise) {
    const auto slots_with = [&](const Words& options) {
        start(options);
        verdict(submit("team1", right));
        const std::size_t slots = get("judge", "~/status").at("workers").at(0).at("slots");
        stop(SIGTERM);
        return slots;
    };
    const std::size_t cores = sandbox::available_cores();
    EXPECT_EQ(slots_with({}), cores == 1 ? 1 : cores - 1);
    EXPECT_EQ(slots_with({"--slots", std::to_string(cores)}), cores);
}

TEST_F(Serving, AMistakeInTheFilesStopsItBeforeAnythingIsMade) {
    scratch.write("cup/problems.yaml", "- id: sum\n- id: king\n");
    const CommandResult result = run_judge({"serve", "cup"}, {.directory = scratch.path()});
    EXPECT_EQ(result.exit_code, 2);
    EXPECT_THAT(result.err,
                testing::AllOf(HasSubstr("cup/problems.yaml:2: "), HasSubstr("Did you mean \"kings\"?")));
    EXPECT_FALSE(fs::exists(scratch / "cup/judge-data"));
}

TEST_F(Serving, SigtermInTheMiddleOfAJobStopsCleanlyAndLosesNothing) {
    start();
    const std::string cookie = log_in("team1");
    wait_for_empty_queue();
    const std::string id = submit("team1", "#include <unistd.h>\n" + adding("(usleep(400000), a + b)"));
    const RawSocket open_page(port);
    open_page.send("GET /events HTTP/1.1\r\n\r\n");
    open_page.read_until("retry");
    const std::vector<pid_t> helpers = descendants_of(server->id());
    EXPECT_EQ(stop(SIGTERM).exit_code, 0);
    EXPECT_TRUE(std::ranges::none_of(helpers, is_running));
    start();
    EXPECT_EQ(verdict(id), "AC");
    EXPECT_EQ(send("", "GET", "/team/submissions", "", {cookie}).status, 200);
}

TEST_F(Serving, ABackupTakenMeanwhileRestoresAloneAndItsQueueIsJudged) {
    start();
    verdict(submit("team1", wrong));
    call("judge", "PUT", "~/judging", {{"paused", true}});
    const std::string waiting = submit("team2", right);
    const Words backup{"backup", "--data", scratch / "cup/judge-data", scratch / "backup", "--json"};
    valid_report(run_judge(backup).out, "backup");
    EXPECT_EQ(run_judge(backup).exit_code, 2);
    const nlohmann::json before = get("", "~/scoreboard")["rows"];
    stop(SIGKILL);
    fs::remove_all(scratch / "cup");
    server = std::make_unique<Command>(
        judge_words({"serve", "--data", scratch / "backup", "--listen", std::to_string(port)}));
    wait_until([&] { return contains(server->out(), "Spring Cup"); }, "the restored server");
    EXPECT_EQ(get("", "~/scoreboard")["rows"], before);
    call("judge", "PUT", "~/judging", {{"paused", false}});
    EXPECT_EQ(verdict(waiting), "AC");
    EXPECT_THAT(send("", "GET", "/problems/sum").body, HasSubstr("a + b"));
}

TEST_F(Serving, AFullDiskRefusesSubmissionsClearlyAndRecovers) {
    // A small disk that only the server sees.
    const std::string disk = scratch / "disk";
    make_directories(disk);
    launcher = {"unshare", "--mount", "sh", "-ec", R"(mount -t tmpfs -o size=24m disk "$0"; exec "$@")",
                disk};
    if (Command({"unshare", "--mount", "true"}).wait().exit_code != 0) {
        GTEST_SKIP() << "no mount namespace can be made here";
    }
    start({"--data", disk + "/data"});
    wait_for_empty_queue();
    call("judge", "PUT", "~/judging", {{"paused", true}});
    const std::string waiting = submit("team1", right);
    const std::string filler = "/proc/" + std::to_string(server->id()) + "/root" + disk + "/filler";
    const std::string zeros(mebibytes(12).count, '\0');
    write_file(filler, zeros);
    const auto try_to_submit = [&] {
        return send("team1", "POST", "~/submissions", "problem=sum&language=cpp&source=late");
    };
    EXPECT_EQ(try_to_submit().status, 507);
    call("judge", "PUT", "~/judging", {{"paused", false}});
    EXPECT_EQ(verdict(waiting), "AC");
    EXPECT_THROW(write_file(filler + "2", zeros), std::system_error);
    EXPECT_THAT(try_to_submit().body, HasSubstr("disk is full"));
    EXPECT_EQ(send("team1", "POST", "~/clarifications", "text=" + std::string(16'000, 'a')).status, 507);
    EXPECT_EQ(get("", "~/submissions").size(), 1);
    fs::remove(filler);
    fs::remove(filler + "2");
    EXPECT_EQ(verdict(submit("team1", wrong)), "WA");
}

TEST_F(Serving, StatementsComeFromLatexOrElseThePdfWithFiguresAndAttachments) {
    for (const std::string id : {"tex", "pdf"}) {
        fs::remove(scratch.write_sum_package("cup/problems/" + id) + "/statement/problem.en.md");
    }
    scratch.write("cup/problems.yaml", "- id: tex\n- id: pdf\n");
    scratch.write(
        "cup/problems/tex/statement/problem.en.tex",
        R"(\problemname{Sum} \illustration{0.3}{plus}{A sign.} Add \emph{two} <script>numbers. \input{)" +
            scratch / "cup/accounts.yaml" + R"(} \begin{Input} One line with $a \le 10^9$. \end{Input})");
    scratch.write("cup/problems/tex/statement/plus.png", "a picture");
    scratch.write("cup/problems/tex/attachments/tool.html", "<script>");
    scratch.write("cup/problems/pdf/statement/problem.en.pdf", "%PDF");
    start();
    wait_for_empty_queue();
    const std::string page = send("team1", "GET", "/problems/tex").body;
    for (const char* part :
         {"<em>two</em> &lt;script&gt;", "<h2>Input</h2>", R"(<x-equation>a \le 10^9</x-equation>)",
          R"(<img src="/problems/tex/files/plus.png")"}) {
        EXPECT_THAT(page, HasSubstr(part));
    }
    EXPECT_THAT(page, Not(HasSubstr("password-")));
    EXPECT_EQ(send("", "GET", "/problems/tex/files/plus.png").body, "a picture");
    EXPECT_THAT(send("", "GET", "/problems/tex/files/tool.html").headers["content-disposition"],
                StartsWith("attachment"));
    EXPECT_EQ(
        send("", "GET", "/api/" + get("", "~/problems/pdf")["statement"][0]["href"].get<std::string>()).body,
        "%PDF");
}

}  // namespace
}  // namespace judge::test
