#include "judge/toolchain/cache/file_facts.hpp"

#include <fcntl.h>

#include <thread>

#include "judge/base/codecs/sha256.hpp"
#include "tests/support/expectations.hpp"
#include "tests/support/scratch.hpp"

namespace judge::test {
namespace {

// One test, since files take a while to settle.
TEST(FileFacts, AreRememberedOnlyForASettledFileUntilItChanges) {
    const Scratch scratch;
    toolchain::Cache cache(scratch / "cache", mebibytes(16));
    const fs::path file = scratch.write("file", std::string(200'000, 'a'));
    const fs::path changing = scratch.write("changing", "a");
    int readings = 0;
    const auto ask = [&](std::string_view question, const fs::path& about) {
        return toolchain::remembered(cache, question, {about}, [&] { return std::to_string(++readings); });
    };
    const auto overwrite_start = [](const fs::path& path) {
        const fs::file_time_type time = fs::last_write_time(path);
        fs::permissions(path, fs::perms::owner_write, fs::perm_options::add);
        write_all(open_file(path, O_WRONLY).get(), "b");
        fs::last_write_time(path, time);
    };
    EXPECT_EQ(ask("one", file), "1");
    EXPECT_EQ(ask("one", file), "2");

    std::this_thread::sleep_for(toolchain::settling_time);
    EXPECT_EQ(ask("one", file), "3");
    EXPECT_EQ(ask("one", file), "3");
    EXPECT_EQ(ask("two", file), "4");

    for (const fs::path& entry : sorted_entries(cache.root() / "entries")) {
        write_file(entry / "answer", std::string(fs::file_size(entry / "answer"), '\0'));
    }
    EXPECT_EQ(ask("one", file), "5");
    EXPECT_EQ(ask("one", file), "5");

    const std::size_t entries = sorted_entries(cache.root() / "entries").size();
    toolchain::remembered(cache, "one", {changing}, [&] {
        overwrite_start(changing);
        return "of neither content";
    });
    EXPECT_EQ(sorted_entries(cache.root() / "entries").size(), entries);

    const auto checks_in_two_calls = [&](std::string_view question, bool passes) {
        int checks = 0;
        for (int call = 0; call < 2; ++call) {
            toolchain::check_unless_passed(cache, question, file, [&] {
                ++checks;
                return passes;
            });
        }
        return checks;
    };
    EXPECT_EQ(checks_in_two_calls("passes", true), 1);
    EXPECT_EQ(checks_in_two_calls("fails", false), 2);

    const toolchain::RememberingHasher hasher{cache};
    EXPECT_EQ(hasher(file), sha256_of_file(file));
    EXPECT_EQ(hasher(file), sha256_of_file(file));
    overwrite_start(file);
    EXPECT_EQ(hasher(file), sha256_of_file(file));
    std::this_thread::sleep_for(toolchain::settling_time);
    EXPECT_EQ(hasher(file), sha256_of_file(file));
    EXPECT_THROW(hasher(scratch / "missing"), std::system_error);
}

}  // namespace
}  // namespace judge::test
