#include "tests/formats/package_session.hpp"

namespace judge::test {
namespace {

class Scoring : public PackageSession {
protected:
    Scoring() {
        put_orders({{"sample/1", "pass"},
                    {"secret/a/1", "pass"},
                    {"secret/b/1", "wrong"},
                    {"secret/b/2", "pass"},
                    {"secret/c/1", "pass"}});
    }

    void use_new_format() const {
        put({{"problem.yaml", new_format + "type: scoring\n"},
             {"data/secret/a/test_group.yaml", "max_score: 20\n"},
             {"data/secret/b/test_group.yaml", "max_score: 50\n"},
             {"data/secret/c/test_group.yaml", "max_score: 30\n"}});
    }

    void use_legacy_format() const {
        put({{"problem.yaml", "type: scoring\n"},
             {".timelimit", "1"},
             {"data/testdata.yaml", "on_reject: continue\nrange: 0 100\ngrader_flags: ignore_sample\n"},
             {"data/secret/testdata.yaml", "grader_flags: first_error accept_if_any_accepted\n"},
             {"data/secret/a/testdata.yaml", "on_reject: break\naccept_score: 20\ngrader_flags: min\n"},
             {"data/secret/b/testdata.yaml", "on_reject: break\naccept_score: 50\ngrader_flags: min\n"},
             {"data/secret/c/testdata.yaml", "on_reject: break\naccept_score: 30\ngrader_flags: min\n"}});
    }

    std::string puppets_outcome(const std::string& problem = "./p") const {
        return outcome({problem, "puppet.cpp"});
    }
};

TEST_F(Scoring, AFailureEndsOnlyItsGroup) {
    use_new_format();
    EXPECT_EQ(puppets_outcome(), "WA 50.0: AC AC WA AC");
    EXPECT_EQ(outcome({"./p", "puppet.cpp", "--all"}), "WA 50.0: AC AC WA AC AC");
    EXPECT_EQ(outcome({"./p", "puppet.cpp", "--samples"}), "AC: AC");
    EXPECT_THAT(text({"grade", "./p", "puppet.cpp"}, 1), HasSubstr("scored 50 of 100; secret/b/1"));
}

TEST_F(Scoring, AGroupIsNotRunWithoutWhatItRequires) {
    use_new_format();
    put({{"data/secret/c/test_group.yaml", "max_score: 30\nrequire_pass: [sample, secret/b]\n"}});
    const Json report = grade({"./p", "puppet.cpp"}, 1);
    EXPECT_EQ(report.at("score"), 20);
    EXPECT_EQ(column(report.at("groups"), "verdict"), Json({"AC", "WA", "AC", "WA", nullptr}));
}

TEST_F(Scoring, TheLeastOfGroupsGoesOnPastOneThatFailedWithPoints) {
    use_new_format();
    put_orders({{"secret/c/1", "wrong"}});
    put({{"data/secret/test_group.yaml", "score_aggregation: min\n"},
         {"data/secret/b/test_group.yaml", "max_score: 50\nscore_aggregation: sum\n"}});
    EXPECT_THAT(puppets_outcome(), StartsWith("WA 0.0:"));
}

TEST_F(Scoring, APassFailWholeKeepsItsScoreInTheLegacyFormat) {
    use_new_format();
    put_orders({{"secret/b/1", "pass"}});
    put({{"data/secret/test_group.yaml", "score_aggregation: pass-fail\n"}});
    json({"export", "./p", "--format", "legacy", "--output", "old"}, 0, "export");
    EXPECT_THAT(puppets_outcome("./old"), StartsWith("AC 100.0:"));
}

TEST_F(Scoring, AStaticTestWithoutAScoreAddsNothing) {
    use_new_format();
    put({{"static_validator/run", "exit 42"},
         {"data/secret/a/test_group.yaml",
          "max_score: 20\nscore_aggregation: sum\nstatic_validation_score: pass-fail\n"}});
    EXPECT_THAT(puppets_outcome(), StartsWith("WA 50.0:"));
}

TEST_F(Scoring, AValidatorGivesPointsOrAShare) {
    use_new_format();
    const auto with_report = [&](const std::string& settings, const std::string& report) {
        put({{"output_validator/run", R"([ -z "$4" ] || echo "$5" >"$3/$4"; exit 42)"},
             {"data/secret/b/test_group.yaml",
              settings + "\nmax_score: 50\noutput_validator_args: " + report}});
        return puppets_outcome();
    };
    EXPECT_THAT(with_report("score_aggregation: sum", "[score_multiplier.txt, 0.5]"), StartsWith("AC 75.0:"));
    EXPECT_THAT(with_report("score_aggregation: min", "[score.txt, 7]"), StartsWith("AC 57.0:"));
    EXPECT_THAT(with_report("score_aggregation: sum", "[score.txt, 26]"), StartsWith("JE:"));
    EXPECT_THAT(with_report("score_aggregation: min", "[score.txt, nan]"), StartsWith("JE:"));
    EXPECT_THAT(with_report("", "[score.txt, 1]"), StartsWith("JE:"));
}

TEST_F(Scoring, InTheLegacyFormatAPartialScoreIsAccepted) {
    use_legacy_format();
    put_orders({{"sample/1", "abort"}});
    EXPECT_EQ(puppets_outcome(), "AC 50.0: RTE AC WA AC");
    put({{"data/secret/testdata.yaml", "grader_flags: sum\n"}});
    EXPECT_THAT(puppets_outcome(), StartsWith("WA 0.0:"));
    put({{"data/secret/a/testdata.yaml", "accept_score: 101\n"}});
    EXPECT_THAT(puppets_outcome(), StartsWith("JE:"));
}

TEST_F(Scoring, ACustomGraderDecides) {
    use_legacy_format();
    put({{"data/secret/testdata.yaml", "grading: custom\ngrader_flags: 3\n"},
         {"graders/g/run",
          "n=0; while read verdict score; do [ $verdict = AC ] && n=$((n + 1)); done; echo AC $((n * "
          "${1#min}))"}});
    for (const char* group : {"a", "b", "c"}) {
        put({{std::string("data/secret/") + group + "/testdata.yaml",
              "grading: default\ngrader_flags: min\n"}});
    }
    EXPECT_THAT(puppets_outcome(), StartsWith("AC 6.0:"));
    put({{"graders/g/run", "echo WA 40"},
         {"data/testdata.yaml", "grader_flags: ignore_sample always_accept\n"}});
    EXPECT_THAT(puppets_outcome(), StartsWith("AC 0.0:"));
    put({{"graders/g/run", "echo fine"}});
    EXPECT_THAT(grade({"./p", "puppet.cpp"}, 3).at("message").get<std::string>(),
                HasSubstr("printed \"fine\""));
}

TEST_F(Scoring, VerifyHoldsSolutionsToTheirLabels) {
    use_legacy_format();
    const std::string always_right = "#include <cstdio>\nint main() { std::puts(\"ok\"); }\n";
    put({{"submissions/accepted/right.cpp", always_right},
         {"submissions/partially_accepted/puppet.cpp", std::string(puppet_source)}});
    EXPECT_EQ(column(verify(0).at("submissions"), "score"), Json({100, 50}));
    put({{"submissions/partially_accepted/right.cpp", always_right},
         {"submissions/accepted/puppet.cpp", std::string(puppet_source)}});
    EXPECT_EQ(column(verify(1).at("submissions"), "status"),
              Json({"unexpected", "as_expected", "as_expected", "unexpected"}));
}

TEST_F(Scoring, VerifyChecksTheScoresInSubmissionsYaml) {
    use_new_format();
    put({{"submissions/accepted/right.cpp", "#include <cstdio>\nint main() { std::puts(\"ok\"); }\n"},
         {"submissions/rejected/puppet.cpp", std::string(puppet_source)},
         {"submissions/submissions.yaml", "rejected/*:\n  score: [40, 60]\n  secret/a: {score: 20}\n"}});
    verify(0);
    put({{"submissions/submissions.yaml", "rejected/*:\n  secret/b: {score: 50}\n"}});
    EXPECT_THAT(verify(1).at("diagnostics").at(0).at("message").get<std::string>(),
                HasSubstr("scores 0 in secret/b"));
}

TEST_F(Scoring, ScoresSurviveAnExportInEitherDirection) {
    use_new_format();
    json({"export", "./p", "--format", "legacy", "--output", "old"}, 0, "export");
    EXPECT_EQ(puppets_outcome("./old"), "AC 50.0: AC AC WA AC");
    json({"export", "./old", "--output", "new.zip"}, 0, "export");
    EXPECT_EQ(puppets_outcome("new.zip"), puppets_outcome());
    put({{"data/secret/c/test_group.yaml", "max_score: 30\nrequire_pass: secret/b\n"}});
    EXPECT_EQ(
        json({"export", "./p", "--format", "legacy", "--output", "no"}, 2, "error").at("error").at("code"),
        "cannot-export");
    EXPECT_FALSE(fs::exists(scratch / "no"));
}

using SubmitAnswer = PackageSession;

TEST_F(SubmitAnswer, OutputsAreMatchedToTestsByName) {
    put({{"problem.yaml", "problem_format_version: 2025-09\ntype: [scoring, submit-answer]\n"},
         {"submissions/accepted/all/1.out", "ok"},
         {"submissions/accepted/all/2.txt", "ok\r\n"}});
    put_orders({{"sample/1", ""}, {"secret/1", "a"}, {"secret/2", "b"}});
    EXPECT_EQ(outcome({"./p", "p/submissions/accepted/all"}), "AC 100.0: AC AC");
    EXPECT_EQ(outcome({"./p", scratch.write("2.out", "ok")}), "WA 50.0: WA AC");
    EXPECT_EQ(json({"grade", "./p", "right.cpp"}, 2, "error").at("error").at("code"), "no-outputs");
    EXPECT_EQ(verify(0).at("submissions").at(0).at("score"), 100);
}

}  // namespace
}  // namespace judge::test
