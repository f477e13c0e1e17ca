#include <gmock/gmock.h>

#include "tests/sandbox/harness/probe_runner.hpp"
#include "tests/support/command.hpp"

namespace judge::test {
namespace {

const std::vector<std::string> ways_to_resize{
    "truncate",          "empty-reading",    "empty-writing",      "empty-updating", "empty-without-access",
    "empty-by-old-open", "empty-by-openat2", "empty-through-proc", "creat",          "ftruncate",
    "fallocate"};

// Landlock alone confines the files, with only what it knew in one version.
class InEveryModeLandlockVersion : public testing::TestWithParam<int> {
protected:
    void SetUp() override {
        if (ProbeRunner().pool.layers().landlock_abi < GetParam()) {
            GTEST_SKIP() << "this version of Landlock is not here";
        }
        bench_ = std::make_unique<ProbeRunner>(
            sandbox::WantedLayers{.namespaces = false, .newest_landlock_abi = GetParam()});
        ASSERT_EQ(bench_->pool.layers().landlock_abi, GetParam());
        fs::permissions(own_.path(), fs::perms::all);
        fs::permissions(other_.path(), fs::perms::all);
        write_file(own_ / "probe-escapes", read_file(Mode::current().probes() / "probe-escapes"),
                   executable_mode);
    }

    // Anyone may change it, so that only the sandbox stands in the way.
    static fs::path exposed(const fs::path& file) {
        write_file(file, "secret", 0666);
        return file;
    }

    std::string attempt(const std::string& what, const fs::path& file, bool as_compiler) {
        sandbox::RunRequest request = ProbeRunner::request_for("escapes " + what + " " + file.native());
        request.directory = own_.path();
        request.writable = as_compiler;
        request.limits.processes = as_compiler ? 8 : 1;
        return read_up_to(bench_->pool.run(request, {}).output.get(), kibibytes(1));
    }

    void expect_kept(const std::string& what, const fs::path& file, bool as_compiler) {
        EXPECT_EQ(attempt(what, exposed(file), as_compiler), "ok\n") << what;
        EXPECT_EQ(read_file(file), "secret") << what;
    }

    Scratch own_;
    Scratch other_;
    std::unique_ptr<ProbeRunner> bench_;
};

TEST_P(InEveryModeLandlockVersion, OtherFilesCannotBeReadOrChanged) {
    std::vector<std::string> ways{"read",
                                  "read-from-above",
                                  "read-through-proc",
                                  "write",
                                  "create",
                                  "chmod",
                                  "touch",
                                  "link",
                                  "symlink",
                                  "rename",
                                  "unlink"};
    ways.insert(ways.end(), ways_to_resize.begin(), ways_to_resize.end());
    for (const std::string& what : ways) {
        expect_kept(what, other_ / what, false);
        expect_kept(what, other_ / what, true);
    }
}

TEST_P(InEveryModeLandlockVersion, AFileThatMayOnlyBeReadKeepsItsSize) {
    for (const std::string& what : ways_to_resize) {
        const fs::path file = own_ / what;
        expect_kept(what, file, false);
        Command({own_ / "probe-escapes", what, file}).wait();
        EXPECT_NE(read_file(file), "secret") << what << " does nothing even unconfined";
    }
}

TEST_P(InEveryModeLandlockVersion, AProgramThatMayWriteCanStillTruncateItsOwnFiles) {
    for (const char* what : {"empty-writing", "empty-updating", "creat", "ftruncate"}) {
        exposed(own_ / what);
        EXPECT_EQ(attempt(what, what, true), "escaped\n") << what;
    }
}

INSTANTIATE_TEST_SUITE_P(, InEveryModeLandlockVersion, testing::Values(1, 2, 3));

}  // namespace
}  // namespace judge::test
