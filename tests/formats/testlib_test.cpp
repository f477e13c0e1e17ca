#include "tests/formats/package_session.hpp"

namespace judge::test {
namespace {

// Our own stand-in for testlib.h, in C's library only: its ways of being called and of exiting.
constexpr const char* testlib_stand_in = R"(#ifndef _TESTLIB_H_
#define _TESTLIB_H_
#include <stdio.h>
#include <stdlib.h>
#ifndef OK_EXIT_CODE
#   ifdef DOMJUDGE
#       define OK_EXIT_CODE 42
#   else
#       define OK_EXIT_CODE 0
#   endif
#endif
enum TResult { _ok = OK_EXIT_CODE, _wa = OK_EXIT_CODE + 1, _fail = 3 };
void quit(TResult result, const char* text) { fputs(text, stderr); exit(result); }
struct InStream {
    FILE* file;
    long readLong() { long n; if (!file || fscanf(file, "%ld", &n) != 1) quit(_fail, "no number"); return n; }
} inf, ouf, ans;
FILE* tout;
void registerTestlibCmd(int argc, char** argv) {
    if (argc != 4) quit(_fail, "Program must be run with the following arguments");
    inf = {fopen(argv[1], "r")};
    ouf = {OK_EXIT_CODE ? stdin : fopen(argv[2], "r")};
    ans = {fopen(argv[OK_EXIT_CODE ? 2 : 3], "r")};
}
void registerInteraction(int, char** argv) {
    inf = {fopen(argv[1], "r")};
    ouf = {stdin};
    tout = OK_EXIT_CODE ? stderr : fopen(argv[2], "w");
}
void registerValidation() { inf = {stdin}; }
void registerGen(int, char**, int) {}
void __testlib_end() {}
#endif
)";
const std::string domjudges_testlib = replace_all(testlib_stand_in, "OK_EXIT_CODE 0", "OK_EXIT_CODE 42");

const std::string sum_checker = R"(#include "testlib.h"
int main(int argc, char** argv) {
    registerTestlibCmd(argc, argv);
    quit(ouf.readLong() == ans.readLong() ? _ok : _wa, "compared the sums");
})";
const std::string sum_interactor = R"(#include "testlib.h"
int main(int argc, char** argv) {
    registerInteraction(argc, argv);
    const long a = inf.readLong(), b = inf.readLong();
    printf("%ld %ld\n", a, b), fflush(stdout);
    const long sum = ouf.readLong();
    fprintf(tout, "%ld\n", sum);
    quit(sum == a + b ? _ok : _wa, "heard the sum");
})";

class Testlib : public PackageSession {
protected:
    Testlib() {
        put({{"problem.yaml", new_format},
             {"data/secret/1.in", "1 2\n"},
             {"data/secret/1.ans", "3\n"},
             {"data/secret/2.in", "10 20\n"},
             {"data/secret/2.ans", "30\n"}});
    }

    void expect_right_verdicts(const std::string& problem = "./p") const {
        EXPECT_EQ(outcome({problem, "wrong.cpp"}), "WA: AC WA");
    }

    void make_interactive() const {
        put({{"problem.yaml", new_format + "type: interactive\n"}});
        fs::remove(scratch / "p/data/secret/1.ans");
        fs::remove(scratch / "p/data/secret/2.ans");
    }

    Json refusal(int exit_code = 2) const {
        return json({"grade", "./p", "right.cpp"}, exit_code, "error").at("error");
    }
};

TEST_F(Testlib, ACheckerIsCalledAsItsCopyOfTheHeaderWants) {
    put({{"output_validator/check.cpp", sum_checker},
         {"data/secret/test_group.yaml", "input_validator_args: [small]\noutput_validator_args: [x]"}});
    EXPECT_THAT(run_judge({"grade", "./p", "right.cpp"}, options).out, HasSubstr("Put testlib.h beside it"));
    put({{"lib/third/testlib.h", testlib_stand_in}});
    EXPECT_EQ(grade({"./p", "wrong.cpp"}, 1).at("message"), "secret/2: compared the sums");
    fs::remove(scratch / "p/data/secret/test_group.yaml");
    put({{"output_validator/check.cpp", replace_all(sum_checker, "testlib.h", "../lib/third/testlib.h")}});
    json({"export", "./p", "--output", "icpc"}, 0, "export");
    expect_right_verdicts("./icpc");
    put({{"output_validator/check.cpp", "#define DOMJUDGE\n" + sum_checker}});
    expect_right_verdicts();
    put({{"output_validator/check.cpp", sum_checker}, {"output_validator/testlib.h", domjudges_testlib}});
    expect_right_verdicts();
    put({{"judge.yaml", "checker_protocol: testlib"}});
    EXPECT_THAT(outcome({"./p", "right.cpp"}), StartsWith("JE"));
}

TEST_F(Testlib, AnInteractorDecidesAloneAndNeedsNoAnswers) {
    put({{"output_validator/interact.cpp", sum_interactor}, {"testlib.h", testlib_stand_in}});
    EXPECT_THAT(refusal().at("hint").get<std::string>(), HasSubstr("type: interactive"));
    make_interactive();
    expect_right_verdicts();
    json({"export", "./p", "--output", "icpc"}, 0, "export");
    expect_right_verdicts("./icpc");
    put({{"testlib.h", domjudges_testlib}});
    expect_right_verdicts();
    put({{"data/secret/1.ans", "3\n"}});
    EXPECT_THAT(refusal().at("message").get<std::string>(), HasSubstr("2.in: this test has no answer"));
}

TEST_F(Testlib, ACheckerBesideTheInteractorGetsItsFile) {
    put({{"problem.yaml", new_format + "type: interactive\n"},
         {"output_validator/interact.cpp", sum_interactor},
         {"output_validator/check.cpp", sum_checker},
         {"output_validator/testlib.h", testlib_stand_in},
         {"data/secret/2.ans", "31\n"}});
    EXPECT_EQ(grade({"./p", "right.cpp"}, 1).at("message"), "secret/2: compared the sums");
}

TEST_F(Testlib, ValidatorsAndGeneratorsFindTheHeaderAndEitherExitCodeIsValid) {
    const std::string validator =
        "#include <testlib.h>\nint main() { registerValidation(); inf.readLong(); return CODE; }";
    put({{"include_for_tools/testlib.h", testlib_stand_in},
         {"input_validators/zero.cpp", replace_all(validator, "CODE", "0")},
         {"input_validators/icpc/main.cpp", replace_all(validator, "CODE", "42")},
         {"generators/gen.cpp",
          "#include \"testlib.h\"\nint main(int n, char** v) { registerGen(n, v, 1); puts(\"4 5\"); }"},
         {"generators/plan.yaml", "answers: accepted/a.cpp\ntests: {secret/3: gen.cpp}"},
         {"submissions/accepted/a.cpp", std::string(sum_solution)}});
    json({"generate", "./p"}, 0, "generate");
    verify(0);
    put({{"data/secret/1.in", "x\n"}});
    EXPECT_THAT(verify(1).dump(), HasSubstr("no number"));
}

}  // namespace
}  // namespace judge::test
