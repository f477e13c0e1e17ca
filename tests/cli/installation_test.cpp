#include <unistd.h>

#include "tests/cli/session.hpp"
#include "tests/server/harness/rig.hpp"

namespace judge::test {
namespace {

class Installation : public Session {
protected:
    std::string succeed(const Words& words) const {
        const CommandResult result = Command(words, options).wait();
        EXPECT_EQ(result.exit_code, 0) << result.err;
        return result.out;
    }

    static void expect_independent_of_the_checkout(const fs::path& prefix) {
        for (const fs::directory_entry& entry : fs::recursive_directory_iterator(prefix)) {
            EXPECT_FALSE(entry.is_symlink()) << entry;
            EXPECT_NE(entry.status().permissions() & fs::perms::others_read, fs::perms::none) << entry;
            EXPECT_FALSE(entry.is_regular_file() && contains(read_file(entry), JUDGE_SOURCE_DIR "/judge/"))
                << entry;
        }
    }

    // The problem's tests are partly generated, so this needs all of the installed parts.
    void expect_working_for_an_ordinary_user(const std::string& prefix) {
        expect_independent_of_the_checkout(prefix);
        for (const char* file : {"bash-completion/completions/judge", "zsh/vendor-completions/_judge",
                                 "fish/vendor_completions.d/judge.fish", "man/man1/judge.1"}) {
            EXPECT_THAT(read_file(prefix + "/share/" + file), HasSubstr("editorial")) << file;
        }
        make_directories(scratch / "home");
        fs::permissions(scratch.path(), fs::perms::others_exec, fs::perm_options::add);
        fs::permissions(scratch / "home", fs::perms::all);
        fs::create_symlink(prefix + "/bin/judge", scratch / "home/judge");
        scratch.write("home/mine.cpp",
                      read_file(JUDGE_SOURCE_DIR "/reference/manmachine/accepted/bit_masks.cpp"));
        options = {
            .environment = {{"JUDGE_CACHE_DIR", ""}, {"XDG_CACHE_HOME", ""}, {"HOME", scratch / "home"}},
            .directory = scratch / "home"};
        Words words{"./judge", "grade", "manmachine", "mine.cpp", "--json"};
        if (::geteuid() == 0) {
            words.insert(words.begin(), {"setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"});
        }
        EXPECT_EQ(valid_report(succeed(words), "grade")["message"], "passed 9 tests");
    }

    static void expect_serving(const std::string& prefix) {
        Rig rig;
        rig.program = prefix + "/bin/judge";
        rig.start();
        EXPECT_EQ(rig.verdict(rig.submit("team1", sum_solution)), "AC");
        EXPECT_THAT(rig.send("", "GET", "/scoreboard").body, HasSubstr("Team 1"));
        EXPECT_EQ(rig.send("", "GET", "/static/style.css").status, 200);
    }

    std::string build = fs::path(JUDGE_BIN_DIR).parent_path();
};

TEST_F(Installation, WorksAfterBeingMoved) {
    succeed({"cmake", "--install", build, "--prefix", scratch / "first"});
    fs::rename(scratch / "first", scratch / "moved here");
    expect_working_for_an_ordinary_user(scratch / "moved here");
    expect_serving(scratch / "moved here");
}

TEST_F(Installation, TheDebianPackageWorksAndNamesWhatItNeeds) {
    succeed({"cpack", "--config", build + "/CPackConfig.cmake", "-B", scratch / "deb"});
    const std::string deb = sorted_entries(scratch / "deb").back();
    ASSERT_THAT(deb, EndsWith(".deb"));
    const std::string depends = succeed({"dpkg-deb", "--field", deb, "Depends"});
    for (const char* needed : {"g++", "libjs-codemirror", "libjs-katex", "libnats", "libsqlite3", "libsodium",
                               "libspdlog", "libyaml-cpp"}) {
        EXPECT_THAT(depends, HasSubstr(needed));
    }
    succeed({"dpkg-deb", "--extract", deb, scratch / "root"});
    expect_working_for_an_ordinary_user(scratch / "root/usr");
    expect_serving(scratch / "root/usr");
}

TEST_F(Installation, TheProgramAloneSaysThatItsPartsAreMissing) {
    link_file(JUDGE_BIN_DIR "/judge", scratch / "bin/judge");
    const CommandResult result =
        Command({"bin/judge", "grade", "sum", "right.cpp", "--json"}, options).wait();
    EXPECT_EQ(result.exit_code, 3);
    EXPECT_EQ(valid_report(result.out, "error")["error"]["code"], "broken-installation");
}

}  // namespace
}  // namespace judge::test
