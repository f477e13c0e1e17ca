#include <fcntl.h>
#include <gmock/gmock.h>
#include <unistd.h>

#include "judge/grading/run/execution.hpp"
#include "tests/sandbox/harness/probe_runner.hpp"

namespace judge::test {
namespace {

// Says whether classes are shared, and whether it can open the file that it is given for writing.
constexpr const char* archive_prober = R"(class Main {
    public static void main(String[] words) {
        System.out.print(System.getProperty("java.vm.info").contains("sharing") ? "shared" : "loaded");
        try {
            new java.io.FileOutputStream(words[0], true).close();
            System.out.print(" writable");
        } catch (java.io.IOException refused) {
        }
    }
})";

class InEveryModeClassArchive : public testing::Test {
protected:
    void SetUp() override {
        if (!toolchain::find_tool("javac") || Mode::current().slowness() > 1) {
            GTEST_SKIP() << "Java is not installed, or too slow under emulation";
        }
        program_ = build();
        archive_ = program_.request({}).runtime.readable_paths.back();
        ASSERT_TRUE(is_offered_to(program_));
    }

    // As a new command would.
    toolchain::Executable build() {
        toolchain::Build built =
            toolchain::Compiler(bench_.pool, cache_, bench_.progress, {})
                .build({.name = "Main.java", .language = "java", .files = {{"Main.java", archive_prober}}},
                       {});
        EXPECT_EQ(built.compilation.log, "");
        return std::move(built.executable).value_or(toolchain::Executable{});
    }

    static bool is_offered_to(const toolchain::Executable& program) {
        return program.request({}).command.at(1).starts_with("-XX:SharedArchiveFile=");
    }

    std::string printed_by(const toolchain::Executable& program) {
        TestCase test;
        test.arguments = {archive_};
        const sandbox::RunResult run = grading::execute(
            bench_.context, program, test, {.cpu_time = Seconds(20), .wall_time = Seconds(20)}, true, {});
        EXPECT_TRUE(run.succeeded());
        return read_up_to(run.output.get(), kibibytes(1)) + read_up_to(run.errors.get(), kibibytes(1));
    }

    void overwrite_unnoticed(off_t offset, const std::string& bytes) const {
        const fs::file_time_type time = fs::last_write_time(archive_);
        fs::permissions(archive_, fs::perms::owner_write, fs::perm_options::add);
        EXPECT_GT(::pwrite(open_file(archive_, O_WRONLY).get(), bytes.data(), bytes.size(), offset), 0);
        fs::last_write_time(archive_, time);
    }

    ProbeRunner bench_;
    toolchain::Cache cache_{bench_.scratch / "larger-cache", mebibytes(512)};
    toolchain::Executable program_;
    fs::path archive_;
};

class ClassArchive : public InEveryModeClassArchive {};

TEST_F(InEveryModeClassArchive, IsUsedAndCannotBeWrittenTo) {
    EXPECT_EQ(printed_by(program_), "shared");
}

TEST_F(ClassArchive, OneThatIsUnfitOrDamagedOrGoneCostsOnlyTime) {
    overwrite_unnoticed(0, "from another JVM");
    EXPECT_EQ(printed_by(program_), "loaded");

    fs::resize_file(archive_, fs::file_size(archive_) / 2);
    EXPECT_FALSE(is_offered_to(program_));
    EXPECT_EQ(printed_by(program_), "shared");  // from the JVM's own archive

    fs::remove(archive_);
    EXPECT_FALSE(is_offered_to(program_));
}

TEST_F(ClassArchive, DamageWithinOneIsFoundByTheNextCommand) {
    if (!bench_.pool.passable_scratch().empty()) {
        GTEST_SKIP() << "programs get a copy in this mode";
    }
    program_ = {};
    overwrite_unnoticed(1 << 20, std::string(1 << 20, '\0'));
    const toolchain::Executable again = build();
    EXPECT_FALSE(is_offered_to(again));
    EXPECT_FALSE(fs::exists(archive_));
}

}  // namespace
}  // namespace judge::test
