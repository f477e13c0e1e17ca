#include "judge/base/codecs/sha256.hpp"
#include "judge/package/icpc/data/plan.hpp"
#include "tests/grading/grading_fixture.hpp"

namespace judge::test {
namespace {

// The puppet is both the generator, which prints "ok", and the reference, which answers "args" with its own.
class GeneratedTests : public testing::Test {
protected:
    GeneratedTests() {
        scratch.write("puppet/submissions/puppet.cpp", puppet_source);
        scratch.write("puppet/generators/puppet.cpp", puppet_source);
        scratch.write("puppet/generators/plan.yaml", "answers: puppet.cpp\ntests: {secret/2: puppet.cpp}\n");
        scratch.write("puppet/data/secret/1.yaml", "args: [old]");
        fs::remove(package + "/data/secret/1.ans");
        pin({{"secret/1.ans", sha256("[old]")},
             {"secret/2.in", sha256("ok\n")},
             {"secret/2.ans", sha256("ok\n")}});
    }

    void pin(const std::map<std::string, std::string>& hashes) const {
        scratch.write("puppet/generators/hashes.sha256", package::format_hashes(hashes));
    }

    void expect_judge_error(const std::string& cause) {
        const GradeReport report = grade_on(machine, package, puppet_source);
        EXPECT_EQ(verdicts_of(report), "JE:");
        EXPECT_THAT(report.message, HasSubstr(cause));
    }

    Scratch scratch;
    std::string package = write_puppet_package(scratch, {"args"});
    TestMachine machine;
};

TEST_F(GeneratedTests, AreMadeOnceAndAgainIfDamaged) {
    TestMachine own(scratch / "cache");
    const Problem problem = package::read_package(package);
    const auto input = [&] {
        return grading::build_tests(own.context, problem, grading::Selection::all).tests.at(1).input;
    };
    const fs::path path = input();
    const auto long_ago = fs::last_write_time(path) - std::chrono::hours(1);
    fs::last_write_time(path, long_ago);
    EXPECT_EQ(fs::last_write_time(input()), long_ago);
    write_file(path, "no\n");
    EXPECT_EQ(read_file(input()), "ok\n");
    EXPECT_FALSE(fs::exists(package + "/data/secret/2.in"));
}

TEST_F(GeneratedTests, AnAnswerIsNotReusedAfterItsTestsArgumentsChange) {
    EXPECT_EQ(verdicts_of(grade_on(machine, package, puppet_source)), "AC: AC AC");
    scratch.write("puppet/data/secret/1.yaml", "args: [new]");
    expect_judge_error("secret/1.ans differs from its hash");
}

TEST_F(GeneratedTests, AChangedGeneratorIsNoticedThoughTheOldTestsAreCached) {
    EXPECT_EQ(verdicts_of(grade_on(machine, package, puppet_source)), "AC: AC AC");
    scratch.write("puppet/generators/puppet.cpp", "int main() {}");
    expect_judge_error("secret/2.in differs from its hash");
}

TEST_F(GeneratedTests, AFailingProgramOfThePackageIsTheJudgesError) {
    scratch.write("puppet/data/secret/1.in", "abort");
    expect_judge_error("submissions/puppet.cpp: making secret/1.ans, this program was killed by SIGABRT");
    scratch.write("puppet/generators/puppet.cpp", "nope");
    expect_judge_error("generators/puppet.cpp: this program does not compile");
}

TEST_F(GeneratedTests, AreNeverUsedUnpinned) {
    pin({});
    EXPECT_EQ(refusal_of([&] { grade_on(machine, package, puppet_source); }).code, "missing-hash");
}

}  // namespace
}  // namespace judge::test
