#include "judge/base/files/files.hpp"

#include <sys/stat.h>

#include "tests/support/expectations.hpp"
#include "tests/support/scratch.hpp"

namespace judge::test {
namespace {

TEST(Files, AreListedInByteOrderWithoutIgnoredNames) {
    const Scratch scratch;
    for (const char* name : {"b", "a/2", "a/10", "B", ".git/config"}) {
        scratch.write(name, "");
    }
    EXPECT_THAT(list_files(scratch.path(), is_hidden, 100), ElementsAre("B", "a/10", "a/2", "b"));
    EXPECT_THAT(refusal_of([&] { list_files(scratch.path(), is_hidden, 3); }).message,
                HasSubstr("more than 3"));
}

TEST(Files, ListingRefusesLoopsDanglingLinksAndPipes) {
    const Scratch scratch;
    for (const char* folder : {"loop", "dangling", "pipe"}) {
        make_directories(scratch / folder);
    }
    fs::create_directory_symlink(".", scratch / "loop/again");
    fs::create_symlink("nothing", scratch / "dangling/link");
    ASSERT_EQ(::mkfifo((scratch / "pipe/fifo").c_str(), 0600), 0);
    for (const fs::path& folder : sorted_entries(scratch.path())) {
        EXPECT_EQ(refusal_of([&] { list_files(folder, is_hidden, 100); }).code, "unusable-directory")
            << folder;
    }
}

TEST(Files, ModesDoNotDependOnTheUmask) {
    const Scratch scratch;
    const mode_t before = ::umask(077);
    write_file(scratch / "folder/file", "text");
    ::umask(before);
    EXPECT_EQ(static_cast<int>(fs::status(scratch / "folder").permissions()), 0755);
    EXPECT_EQ(static_cast<int>(fs::status(scratch / "folder/file").permissions()), 0444);
}

TEST(Files, RewritingLeavesOtherLinksAloneAndNoDraft) {
    const Scratch scratch;
    const std::string first = scratch.write("first", "old");
    link_file(first, scratch / "second");
    link_file(first, scratch / "third");
    write_file(scratch / "second", "written");
    replace_file(scratch / "third", "replaced");
    EXPECT_EQ(read_file(first) + read_file(scratch / "second") + read_file(scratch / "third"),
              "oldwrittenreplaced");
    EXPECT_EQ(sorted_entries(scratch.path()).size(), 3);
}

TEST(Files, BeneathGoesByWholeNames) {
    EXPECT_TRUE(is_beneath("/usr/lib/x", "/usr/lib"));
    EXPECT_FALSE(is_beneath("/usr/library", "/usr/lib"));
    EXPECT_FALSE(is_beneath("/usr", "/usr/lib"));
}

TEST(Files, ATemporaryDirectoryGoesWithItsLastOwner) {
    const Scratch scratch;
    {
        const TemporaryDirectory kept = [&] {
            TemporaryDirectory first(scratch.path(), "t-");
            write_file(first.path() / "a/b", "text");
            return TemporaryDirectory(std::move(first));
        }();
        EXPECT_EQ(read_file(kept.path() / "a/b"), "text");
    }
    EXPECT_THAT(sorted_entries(scratch.path()), IsEmpty());
}

}  // namespace
}  // namespace judge::test
