#include <csignal>

#include "judge/worker/http_client.hpp"
#include "tests/cli/session.hpp"

namespace judge::test {
namespace {

class Listening : public Session {
protected:
    void SetUp() override {
        ASSERT_TRUE(eventually([&] { return contains(listener.out(), "\n"); })) << listener.err();
        url = valid_report(listener.out(), "listen")["listening"];
    }

    // With the fields that the extension sends.
    static Json task(const std::string& name) {
        return {{"name", name},
                {"group", "Codeforces - Round 1"},
                {"url", "https://example.org/1/A"},
                {"interactive", false},
                {"memoryLimit", 256},
                {"timeLimit", 1500},
                {"tests", {{{"input", "1 2\r\n"}, {"output", "3"}}, {{"input", "2 2\n"}, {"output", "4\n"}}}},
                {"input", {{"type", "stdin"}}},
                {"output", {{"type", "stdout"}}},
                {"batch", {{"id", "one"}, {"size", 1}}}};
    }

    long post(const std::string& body,
              Words headers = {"Content-Type: application/json", "Origin: moz-extension://1"}) {
        return worker::HttpClient()
            .send({.url = url + "/", .method = "POST", .headers = std::move(headers), .body = body})
            .status;
    }

    Words folders() const {
        Words names;
        for (const fs::path& entry : sorted_entries(scratch / "inbox")) {
            names.push_back(entry.filename());
        }
        return names;
    }

    Json last_report() const {
        const std::string out = listener.out();
        return valid_report(std::string(lines_of(out).back()), "received");
    }

    Command listener{judge_words({"listen", "inbox", "--port", "0", "--json"}), options};
    std::string url;
};

TEST_F(Listening, SavesTheSamplesAndTheLimitsAndEndsWellOnCtrlC) {
    EXPECT_THAT(url, StartsWith("http://127.0.0.1:"));
    EXPECT_EQ(post(task("A. Sum: \"easy\"").dump()), 200);
    EXPECT_EQ(last_report()["directory"], "inbox/a-sum-easy");
    EXPECT_EQ(read_file(scratch / "inbox/a-sum-easy/judge.yaml"), R"(format: 1
name: "A. Sum: \"easy\""
url: "https://example.org/1/A"
time_limit: 1.5
memory_limit: 256
)");
    EXPECT_EQ(read_file(scratch / "inbox/a-sum-easy/sample-1.in"), "1 2\n");
    EXPECT_EQ(read_file(scratch / "inbox/a-sum-easy/sample-1.out"), "3\n");
    EXPECT_EQ(read_file(scratch / "inbox/a-sum-easy/sample-2.out"), "4\n");
    ::kill(listener.id(), SIGINT);
    EXPECT_EQ(listener.wait().exit_code, 0);
}

TEST_F(Listening, KeepsNamedFilesAndLeavesOutWhatThePageDidNotSay) {
    Json sent = task("Cows");
    sent.update({{"url", ""},
                 {"timeLimit", nullptr},
                 {"memoryLimit", 0},
                 {"interactive", true},
                 {"input", {{"type", "file"}, {"fileName", "cows.in"}}},
                 {"output", {{"type", "file"}, {"fileName", "cows.out"}}}});
    EXPECT_EQ(post(sent.dump()), 200);
    EXPECT_EQ(
        read_file(scratch / "inbox/cows/judge.yaml"),
        "format: 1\nname: \"Cows\"\ninput_file: \"cows.in\"\noutput_file: \"cows.out\"\ninteractive: true\n");
}

TEST_F(Listening, ABatchWithAnyNamesStaysInTheFolder) {
    const Words names{"../../up", "/tmp",        "..",  "-rf ~",
                      "Б. Ёжик",  "C -\n\t数列", "योग", std::string(5000, 'x')};
    for (std::size_t index = 0; index < names.size(); ++index) {
        Json sent = task(names[index]);
        sent["batch"]["size"] = names.size();
        EXPECT_EQ(post(sent.dump()), 200);
        EXPECT_EQ(last_report()["batch"], (Json{{"number", index + 1}, {"size", names.size()}}));
    }
    EXPECT_THAT(folders(), testing::UnorderedElementsAre("up", "tmp", "problem", "rf", "б-ёжик", "c-数列",
                                                         "योग", std::string(80, 'x')));
}

TEST_F(Listening, OverwritesNothingAndFollowsNoLink) {
    fs::create_directory(scratch / "elsewhere");
    fs::create_symlink(scratch / "elsewhere", scratch / "inbox/a");
    post(task("A").dump());
    post(task("A").dump());
    EXPECT_EQ(last_report()["new"], false);
    replace_file(scratch / "inbox/a-2/sample-1.out", "mine\n");
    post(task("A").dump());
    EXPECT_EQ(folders(), (Words{"a", "a-2", "a-3"}));
    EXPECT_EQ(read_file(scratch / "inbox/a-2/sample-1.out"), "mine\n");
    EXPECT_TRUE(fs::is_empty(scratch / "elsewhere"));
}

TEST_F(Listening, RefusesWhatAWebPageCanSend) {
    const std::string body = task("A").dump();
    const std::string as_json = "Content-Type: application/json";
    for (const char* header : {"Origin: https://example.org", "Origin: null", "Origin: http://localhost:8080",
                               "Host: example.org", "Host: localhost.example.org"}) {
        EXPECT_EQ(post(body, {as_json, header}), 403) << header;
    }
    EXPECT_EQ(post(body, {"Content-Type: text/plain; application/json"}), 400);
    const worker::HttpReply preflight = worker::HttpClient().send(
        {.url = url, .method = "OPTIONS", .headers = {"Origin: https://example.org"}});
    EXPECT_FALSE(preflight.headers.contains("access-control-allow-origin"));
    EXPECT_EQ(folders(), Words{});
    EXPECT_EQ(post(body, {as_json, "Origin: chrome-extension://abc", "Host: localhost:1327"}), 200);
    EXPECT_EQ(post(body, {as_json + "; charset=utf-8"}), 200);
}

TEST_F(Listening, RefusesWhatIsNoProblemAndGoesOn) {
    Json escaping = task("A");
    escaping["input"] = {{"type", "file"}, {"fileName", "../x"}};
    Json crowded = task("A");
    crowded["tests"] = std::vector<Json>(1001, crowded["tests"][0]);
    for (const std::string& body :
         Words{"{", "[]", R"({"name": "A", "tests": [3]})", escaping.dump(), crowded.dump()}) {
        EXPECT_EQ(post(body), 400) << excerpt(body, Bytes{50});
    }
    EXPECT_EQ(post(std::string(mebibytes(33).count, ' ')), 413);
    EXPECT_EQ(folders(), Words{});
    EXPECT_THAT(listener.err(), HasSubstr("Nothing was saved: the problem has more than 1000 tests"));
    Json large = task("A");
    large["tests"][0]["input"] = std::string(mebibytes(1).count, '1');
    EXPECT_EQ(post(large.dump()), 200);
}

TEST_F(Listening, SaysSoWhenThePortIsTakenOrTheFolderIsAFile) {
    const Json error = json({"listen", "--port", url.substr(url.rfind(':') + 1)}, 2, "error")["error"];
    EXPECT_EQ(error["code"], "cannot-listen");
    EXPECT_THAT(error["hint"].get<std::string>(), HasSubstr("--port"));
    EXPECT_EQ(json({"listen", "right.cpp", "--port", "0"}, 2, "error")["error"]["code"], "cannot-write");
}

}  // namespace
}  // namespace judge::test
