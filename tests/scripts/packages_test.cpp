#include "judge/base/environment.hpp"
#include "judge/base/text/text.hpp"
#include "tests/scripts/toy_checkout.hpp"

namespace judge::test {
namespace {

// A machine whose PATH is one folder of ours. It lacks Ninja and all that only the tests need, and its
// apt-get, sudo and id are fakes.
class Packages : public ToyCheckout {
protected:
    Packages() {
        make_directories(bin);
        for (const char* tool : {"bash", "cmake", "dirname", "env", "flock", "g++", "grep", "ln", "mkdir",
                                 "nproc", "readlink", "rm", "sed", "uname", "xargs", "echo"}) {
            fs::create_symlink(real(tool), bin / tool);
        }
        options.environment["PATH"] = bin;
        write_program(R"(read -r line; echo "ran $line")");
        options.input = "typed\n";
        fake("id", "echo 1000");
        fake("sudo", R"(echo sudo >>calls; exec "$@")");
        fake("apt-get", R"(read -r eaten; echo chatter; echo "$*" >>calls; case $* in *install*) ln -s )" +
                            real("ninja") + " bin; esac");
    }

    static std::string real(const std::string& tool) {
        for (const std::string& folder : split(environment_variable("PATH").value_or(""), ":")) {
            if (fs::exists(fs::path(folder) / tool)) {
                return fs::path(folder) / tool;
            }
        }
        throw std::runtime_error("there is no " + tool);
    }

    void fake(const char* tool, const std::string& body) const {
        write_file(bin / tool, "#!/bin/sh\n" + body + "\n", 0755);
    }
    std::string calls() const { return read_file(scratch / "calls"); }

    fs::path bin = scratch / "bin";
};

TEST_F(Packages, OnlyWhatTheProgramLacksIsInstalledThroughSudoAndOnlyOnce) {
    const CommandResult result = run("judge");
    EXPECT_EQ(result.out, "ran typed\n");
    EXPECT_THAT(result.err, HasSubstr("judge: installing ninja-build\n"));
    run("judge");
    EXPECT_THAT(calls(), testing::MatchesRegex(
                             "sudo\n[^\n]* update\nsudo\n[^\n]* install [^\n]*--no-remove ninja-build\n"));
}

TEST_F(Packages, RootNeedsNoSudoAndTheTestsNeedMore) {
    fake("id", "echo 0");
    run("test");
    EXPECT_THAT(calls(), Not(HasSubstr("sudo")));
    EXPECT_THAT(calls(), EndsWith(" ninja-build dpkg-dev file\n"));
}

TEST_F(Packages, ThoseThatCannotBeInstalledAreListed) {
    fake("apt-get", "exit 100");
    EXPECT_EQ(hint_of_failure("missing-packages"), "As root, run: apt-get install ninja-build");
    fs::remove(bin / "sudo");
    fs::remove(bin / "g++");
    EXPECT_EQ(hint_of_failure("missing-packages"), "As root, run: apt-get install g++ ninja-build");
    fs::remove(bin / "apt-get");
    EXPECT_EQ(hint_of_failure("missing-packages"), "Install what Debian calls: g++ ninja-build");
}

}  // namespace
}  // namespace judge::test
