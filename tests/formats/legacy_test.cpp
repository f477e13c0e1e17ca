#include "tests/formats/package_session.hpp"

namespace judge::test {
namespace {

class Legacy : public PackageSession {
protected:
    Legacy() {
        put({{"problem.yaml", "name: Old\n"}, {"submissions/accepted/a.cpp", takes("0.25")}});
        put_orders({{"secret/1", "pass"}});
    }

    static std::string takes(const std::string& seconds) {
        return "#include <cstdio>\n#include <ctime>\nint main() { while (std::clock() < " + seconds +
               " * CLOCKS_PER_SEC) {} std::puts(\"ok\"); }\n";
    }
};

TEST_F(Legacy, TheTimeLimitIsInferredOnceAndAgainAfterAChange) {
    const auto graded = [&] {
        return run_judge({"grade", "./p", "puppet.cpp", "--json", "--verbose"}, options);
    };
    const auto limit_in = [](const CommandResult& result) {
        return valid_report(result.out, "grade").at("limits").at("time_seconds");
    };
    const CommandResult first = graded();
    EXPECT_EQ(limit_in(first), 2);
    EXPECT_THAT(first.err, HasSubstr("inferring"));
    const CommandResult second = graded();
    EXPECT_EQ(limit_in(second), 2);
    EXPECT_THAT(second.err, Not(HasSubstr("inferring")));
    put({{"submissions/accepted/a.cpp", takes("0")}});
    EXPECT_EQ(limit_in(graded()), 1);
}

TEST_F(Legacy, AnIncludedDriverMayForkAndItsChildrenShareTheLimits) {
    put({{"problem.yaml", "limits: {memory: 64}"},
         {".timelimit", "0.3"},
         {"include/cpp/driver.cpp", R"(#include <sys/wait.h>
#include <unistd.h>
const int driver = [] {
    int status = 0;
    if (const pid_t child = fork()) _exit(child < 0 || wait(&status) < 0 || status != 0);
    return 0;
}();)"}});
    put_orders({{"secret/2", "spin"}, {"secret/3", "hog"}, {"secret/4", "abort"}});
    EXPECT_EQ(outcome({"./p", "puppet.cpp", "--all"}), "TLE: AC TLE MLE RTE");
}

TEST_F(Legacy, TheNumberOfProcessesIsAKeyAndADriverRaisesItOnlyForItsLanguage) {
    const std::string forks = R"(#include <unistd.h>
const int child = [] { if (const pid_t id = fork(); id <= 0) _exit(id < 0); return 0; }();
)";
    put({{".timelimit", "2"}, {"include/python3/main.py", "import os\nos.fork()\n"}});
    scratch.write("forks.cpp", forks + std::string(puppet_source));
    EXPECT_THAT(outcome({"./p", "forks.cpp"}), StartsWith("RTE"));
    put({{"judge.yaml", "processes: 2"}});
    EXPECT_THAT(outcome({"./p", "forks.cpp"}), StartsWith("AC"));
    put({{"judge.yaml", "processes: 1"}, {"include/cpp/driver.cpp", forks}});
    EXPECT_THAT(outcome({"./p", "puppet.cpp"}), StartsWith("RTE"));
}

TEST_F(Legacy, ALabelIsTheFinalVerdictOrElseTheFormatsLooserRule) {
    const std::string puppet(puppet_source);
    put({{".timelimit", "0.2"},
         {"submissions/accepted/a.cpp", takes("0")},
         {"submissions/wrong_answer/a.cpp", puppet},
         {"submissions/time_limit/a.cpp", puppet},
         {"submissions/compiler-error/a.cpp", "no"}});
    put_orders({{"secret/1", "wrong"}, {"secret/2", "spin"}});
    EXPECT_EQ(column(verify(0).at("submissions"), "verdict"), Json({"AC", "CE", "WA", "WA"}));
    put_orders({{"secret/1", "abort"}});
    EXPECT_EQ(column(verify(1).at("submissions"), "status"),
              Json({"as_expected", "as_expected", "unexpected", "unexpected"}));
}

}  // namespace
}  // namespace judge::test
