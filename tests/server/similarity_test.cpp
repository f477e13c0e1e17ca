#include "judge/queue/codec.hpp"
#include "tests/server/harness/browser.hpp"
#include "tests/server/served.hpp"
#include "tests/support/made_up_source.hpp"

namespace judge::test {
namespace {

using JurySimilarity = Served;

TEST_F(JurySimilarity, AWorkerFindsPairsOfDifferentTeams) {
    const std::string page = "/jury/problems/sum/similarity";
    const std::string in_api = "~/problems/sum/similarity";
    scratch.write("cup/problems/sum/attachments/start.cpp", made_up_routine(7));
    start();
    for (const auto& [user, source] : {std::pair{"team1", made_up_source({1, 2})},
                                       {"team1", made_up_source({1, 2}) + "// <script>again\n"},
                                       {"team2", made_up_source({7, 1, 2}, "other") + "// <script>mine\n"}}) {
        EXPECT_EQ(verdict(submit(user, source)), "WA");
    }
    EXPECT_EQ(send("judge", "GET", page + "/1-3").status, 404);
    EXPECT_EQ(send("judge", "POST", "~/problems/none/similarity").status, 404);
    EXPECT_EQ(send("team1", "POST", in_api).status, 403);
    EXPECT_EQ(send("judge", "GET", in_api).status, 404);
    call("judge", "POST", in_api);
    wait_until([&] { return get("judge", in_api)["done"] == true; }, "the comparison");
    const nlohmann::json comparison = get("judge", in_api);
    EXPECT_EQ(reply_violations(comparison, "get", "/api/contests/{contest}/problems/{id}/similarity"), "");
    EXPECT_THAT(each(comparison["pairs"], "b"), ElementsAre("3"));
    EXPECT_THAT(send("judge", "GET", page).body,
                testing::AllOf(HasSubstr("1 similar pair among 3 submissions"), HasSubstr("similarity/1-3")));
    EXPECT_EQ(send("judge", "GET", page + "/1-2").status, 404);
    const std::string pair = send("judge", "GET", page + "/1-3").body;
    EXPECT_THAT(pair, testing::AllOf(HasSubstr("&lt;script&gt;mine"), HasSubstr(R"(title="Match 1">other)"),
                                     HasSubstr("long other7(")));
    for (const std::string& address : {page, page + "/1-3"}) {
        EXPECT_EQ(send("team1", "GET", address).status, 403);
    }

    // The same wrong output as the first, from the same code.
    verdict(submit("team2", made_up_source({1, 2}, "third")));
    EXPECT_THAT(send("judge", "GET", page).body, HasSubstr("being newer: 1 submission"));
    call("judge", "POST", in_api);
    wait_until([&] { return contains(send("judge", "GET", page).body, "among 4"); }, "the second comparison");
    EXPECT_THAT(send("judge", "GET", page + "/1-4").body, HasSubstr("both print this wrong output"));

    if (Browser::is_installed()) {
        Browser browser(*this);
        browser.log_in("judge", "password-judge");
        browser.open(page);
        verdict(submit("team1", right));
        browser.await("#similarity", "being newer");
        browser.click("#similarity .primary");
        browser.await("#similarity", "among 5");
        EXPECT_THAT(browser.inspect("similarity"), testing::IsEmpty());
        browser.click("td a[href$='1-4']");
        browser.await(".sim-sides");
        call("judge", "POST", "~/submissions/4/override", {{"verdict", "TLE"}, {"reason", "Copied"}});
        browser.await("#sides", "Time limit exceeded");
        EXPECT_THAT(browser.inspect("similar-pair"), testing::IsEmpty());
    }
}

TEST(JurySimilarityMessages, KeepAllFieldsAndFitTheBroker) {
    const queue::ComparedSource source{.submission = 1'000'000,
                                       .source = {.hash = std::string(64, 'a'), .language = "javascript"},
                                       .author = 4999,
                                       .problem = 25};
    const queue::Ticket ticket{.attempt = "1",
                               .job = queue::FindSimilar{.package = {.problem_id = "p", .hash = "h"},
                                                         .sources = std::vector(5000, source)}};
    queue::Ticket read;
    queue::decode(queue::encode(ticket), read);
    const queue::ComparedSource& last = std::get<queue::FindSimilar>(read.job).sources.back();
    EXPECT_EQ(std::tuple(last.submission, last.source.language, last.author, last.problem),
              std::tuple(1'000'000, "javascript", 4999, 25));
    EXPECT_LT(queue::encode(ticket).dump().size(), mebibytes(1).count);

    const SourceMatch match{
        .a = {.file = 1, .begin = 2, .end = 3}, .b = {.file = 4, .begin = 5, .end = 6}, .is_common = true};
    const queue::SimilarityReport report{
        .pairs = {{.a = 7, .b = 8, .score = 0.5, .cluster = 9, .matches = {match}}},
        .found = 10,
        .skipped = 11};
    queue::SimilarityReport back;
    queue::decode(queue::encode(report), back);
    EXPECT_EQ(queue::encode(back), queue::encode(report));
    EXPECT_EQ(back.pairs.at(0).matches.at(0).b.end, 6);
}

}  // namespace
}  // namespace judge::test
