#include <fmt/format.h>
#include <gmock/gmock.h>

#include "judge/base/diagnostic.hpp"
#include "judge/base/text/encoding.hpp"
#include "judge/base/text/text.hpp"
#include "judge/similarity/html.hpp"
#include "judge/toolchain/language.hpp"
#include "tests/support/made_up_source.hpp"
#include "tests/support/scratch.hpp"

namespace judge::similarity {
namespace {

using test::made_up_routine;
using test::made_up_source;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

Submission in_cpp(std::string text, std::string problem = "", std::string author = "") {
    return {.name = "someone",
            .files = {{"a.cpp", std::move(text)}},
            .syntax = &toolchain::language_named("cpp").syntax,
            .problem = std::move(problem),
            .author = std::move(author)};
}

std::vector<std::string> pairs_in(const Comparison& found) {
    std::vector<std::string> pairs;
    pairs.reserve(found.pairs.size());
    for (const Pair& pair : found.pairs) {
        pairs.push_back(fmt::format("{}-{}", pair.a, pair.b));
    }
    return pairs;
}

// Each has three routines that all have, and one of its own, whose variables it has named itself.
std::vector<Submission> class_with_starter_code(std::uint32_t size) {
    std::vector<Submission> all;
    all.reserve(size);
    for (std::uint32_t student = 0; student < size; ++student) {
        const std::string own = made_up_routine(student);
        all.push_back(in_cpp(replace_all(made_up_source({9001, 9002, 9003, student}), own,
                                         replace_all(own, "own_", fmt::format("s{}_", student)))));
    }
    return all;
}

TEST(Similarity, FindsOnlyTheCopiesInASmallClassAndInALargeOne) {
    for (const std::uint32_t size : {5U, 300U}) {
        std::vector<Submission> all = class_with_starter_code(size);
        all[2] = all[4] = in_cpp(made_up_source({0, 9003, 9002, 9001}, "other"));
        const Comparison found = compare(all, {.jobs = 2});
        EXPECT_THAT(pairs_in(found), testing::UnorderedElementsAre("0-2", "0-4", "2-4")) << size;
        ASSERT_EQ(found.clusters.size(), 1);
        EXPECT_THAT(found.clusters[0].members, testing::UnorderedElementsAre(0, 2, 4));
        EXPECT_EQ(pairs_in(compare(all, {.marked_pairs = 0, .jobs = 1})), pairs_in(found));
    }
}

TEST(Similarity, ALargeRingIsOneClusterAndTheBoundedSearchGivesTheFullScores) {
    std::vector<Submission> all = class_with_starter_code(300);
    std::fill_n(all.begin(), 30, all.front());
    const Comparison found = compare(all, {.marked_pairs = 0});
    const Comparison every = compare(all, {.threshold = 0, .marked_pairs = 0});
    ASSERT_EQ(found.pairs.size(), 30 * 29 / 2);
    EXPECT_EQ(found.clusters.at(0).members.size(), 30);
    EXPECT_EQ(every.pairs.size(), 300 * 299 / 2);
    EXPECT_NEAR(found.pairs.back().score, every.pairs[found.pairs.size() - 1].score, 1e-3);
    EXPECT_EQ(every.clusters.size(), 1);
}

TEST(Similarity, WhatEveryoneWritesIsNoEvidence) {
    const std::vector<Submission> all(20, in_cpp(std::string(test::sum_solution)));
    EXPECT_THAT(compare(all, {}).pairs, IsEmpty());
}

TEST(Similarity, HandedOutCodeAndTemplatesCountForLittle) {
    std::vector<Submission> all = class_with_starter_code(2);
    EXPECT_THAT(pairs_in(compare(all, {})), ElementsAre("0-1"));
    // The handout's own main calls none of its routines.
    const std::string handout =
        made_up_routine(9001) + made_up_routine(9002) + made_up_routine(9003) + made_up_source({77});
    EXPECT_THAT(compare(all, {.base = {in_cpp(handout)}}).pairs, IsEmpty());
    for (const std::uint32_t problem : {11U, 12U, 13U}) {
        all.push_back(in_cpp(made_up_source({9001, 9002, 9003, problem}), std::to_string(problem)));
    }
    EXPECT_THAT(compare(all, {}).pairs, IsEmpty());
}

TEST(Similarity, PairsAreOfTwoAuthorsAndOneProblem) {
    const std::string source = made_up_source({1, 2, 3});
    std::vector<Submission> all{in_cpp(made_up_source({1, 2, 4}), "a", "ada"), in_cpp(source, "a", "bo"),
                                in_cpp(source, "a", "ada"), in_cpp(source, "b", "cy"),
                                in_cpp(source, "a", "di")};
    all.back().is_background = true;
    EXPECT_THAT(pairs_in(compare(all, {.threshold = 0})), ElementsAre("1-2"));
}

TEST(Similarity, RoutinesThatADriverCallsAreNotDead) {
    EXPECT_THAT(pairs_in(compare({in_cpp(made_up_routine(1)), in_cpp(made_up_routine(1, "other"))}, {})),
                ElementsAre("0-1"));
    // With a main of their own that never calls what the assignment asks for.
    std::vector<Submission> all;
    for (const std::uint32_t seed : {1U, 2U, 3U, 4U, 1U}) {
        const std::string asked = replace_all(made_up_routine(seed), fmt::format("own{}(", seed), "asked(");
        all.push_back(in_cpp(asked + made_up_source({100 + static_cast<std::uint32_t>(all.size())})));
    }
    EXPECT_THAT(pairs_in(compare(all, {})), ElementsAre("0-4"));
}

TEST(Similarity, AnyBytesAreComparedAndShownAsText) {
    std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp,bugprone-random-generator-seed)
    const std::vector<std::string> pieces = split(
        "{ } ( ) [ ] ; , = := < > . :: \n \n\t \\ \" ' /* */ (* # #define @ ++ a b 0 1 if for def do end "
        "begin let in int "
        "class false \xff é <script>",
        " ");
    for (const toolchain::Language& language : toolchain::languages()) {
        for (int round = 0; round < 20; ++round) {
            std::string text;
            for (auto count = random() % 150; count > 0; --count) {
                text += pieces[random() % pieces.size()] + (random() % 4 == 0 ? "" : " ");
            }
            const std::vector<Submission> two(
                2, {.name = "<script>",
                    .files = {{"<script>", text}, {"b", text.substr(text.size() / 2)}},
                    .syntax = &language.syntax});
            const Options options{.threshold = 0};
            const std::string page = html_page("<script>", two, options, compare(two, options));
            ASSERT_TRUE(is_utf8(page) && !contains(page, "<script")) << language.id << text;
        }
    }
}

TEST(Similarity, AHugeOrDeepSourceCostsOnlyItself) {
    std::vector<Submission> all(2, in_cpp(made_up_source({1, 2})));
    all.push_back(in_cpp(std::string(largest_submission.count + 1, 'x')));
    for (const char* piece : {"{", "(", "a<", "a.", "a,", "if(a){a=a;"}) {
        all.push_back(in_cpp(replace_all(std::string(20'000, '?'), "?", piece)));
    }
    const Comparison found = compare(all, {});
    EXPECT_THAT(pairs_in(found), ElementsAre("0-1"));
    ASSERT_EQ(found.skipped.size(), 1);
    EXPECT_THAT(html_section(all, {}, found), HasSubstr("was not compared: it is larger than 1 MiB"));
    EXPECT_THAT(compare({}, {}).pairs, IsEmpty());
}

TEST(Similarity, MatchesAreTheSharedPassages) {
    std::vector<Submission> all{in_cpp(made_up_source({1, 2})), in_cpp(made_up_source({3, 1}, "other"))};
    all[1].files["0.hpp"] = "// first, and empty\n";
    const SourceMatch longest = compare(all, {.threshold = 0}).matches.at(0).at(0);
    const auto passage = [](const Submission& it, SourceSpan span) {
        return it.files.at("a.cpp").substr(span.begin, span.end - span.begin);
    };
    EXPECT_EQ(longest.b.file, 1);
    EXPECT_EQ("long " + passage(all[0], longest.a) + ";\n}\n", made_up_routine(1));
    EXPECT_EQ("long " + passage(all[1], longest.b) + ";\n}\n", made_up_routine(1, "other"));
}

TEST(Similarity, OnlyAnUnusualWrongOutputIsEvidence) {
    std::vector<Submission> all = class_with_starter_code(10);
    all[1] = all[0];
    for (Submission& submission : all) {
        submission.wrong_outputs = {{.test = "usual", .output = "12345\n"}};
    }
    for (const std::size_t student : {0U, 1U, 2U}) {
        all[student].wrong_outputs.push_back({.test = "short", .output = "0\n"});
        all[student].wrong_outputs.push_back({.test = "odd", .output = "<b>71993\n"});
    }
    const std::string html = html_section(all, {}, compare(all, {}));
    EXPECT_THAT(
        html,
        HasSubstr("test odd, both print this wrong output, in common with 1 other.<pre>&lt;b&gt;71993"));
    EXPECT_THAT(html, Not(testing::AnyOf(HasSubstr("test usual"), HasSubstr("test short"))));
}

TEST(Similarity, ARowsSyntaxIsInheritedAndChecked) {
    const test::Scratch scratch;
    std::vector<toolchain::Language> table = toolchain::languages();
    toolchain::read_languages(scratch.write("a.yaml", "d: {like: cpp, syntax: {loops: foreach}}"), table);
    EXPECT_EQ(table.back().syntax.loops, "foreach");
    EXPECT_EQ(table.back().syntax.line_comments, "//");
    for (const char* syntax : {"{loop: for}", "{block_comments: ['/*']}", "{raw_strings: ['', '']}", "cpp"}) {
        EXPECT_THROW(toolchain::read_languages(
                         scratch.write("b.yaml", fmt::format("cpp: {{syntax: {}}}", syntax)), table),
                     InputError)
            << syntax;
    }
}

}  // namespace
}  // namespace judge::similarity
