#include "judge/toolchain/cache/cache.hpp"

#include <rapidcheck.h>

#include <atomic>
#include <thread>

#include "judge/base/codecs/sha256.hpp"
#include "judge/base/parallel.hpp"
#include "judge/toolchain/cache/file_lock.hpp"
#include "tests/support/expectations.hpp"
#include "tests/support/scratch.hpp"

namespace judge::test {
namespace {

using toolchain::Cache;

constexpr Bytes room_for_three = kibibytes(400);

std::string content_for(const std::string& key) {
    return key + std::string(kibibytes(100).count, '.');
}

Cache::Entry obtain(Cache& cache, const std::string& key) {
    const auto make = [&](const fs::path& directory) {
        write_file(directory / "content", content_for(key));
        return true;
    };
    return cache.find_or_make("test", sha256(key), make, {}).value_or(Cache::Entry{});
}

std::size_t entries_in(const Scratch& scratch) {
    return sorted_entries(scratch / "entries").size();
}

TEST(Cache, MakesAnEntryOnceForAllWhoWantItAtOnce) {
    const Scratch scratch;
    std::atomic<int> made = 0;
    parallel_for(8, 8, [&](std::size_t) {
        Cache cache(scratch.path(), room_for_three);
        const Cache::Entry entry = obtain(cache, "a");
        made += entry.made_now ? 1 : 0;
        EXPECT_TRUE(read_file(entry.path / "content") == content_for("a"));
    });
    EXPECT_EQ(made, 1);
    EXPECT_THAT(sorted_entries(scratch / "scratch"), IsEmpty());
}

TEST(Cache, KeepsNothingOfAMakerThatDeclinesOrThrows) {
    const Scratch scratch;
    Cache cache(scratch.path(), room_for_three);
    EXPECT_FALSE(cache.find_or_make("test", sha256("a"), [](const fs::path&) { return false; }, {}));
    const auto give_up = [](const fs::path& directory) -> bool {
        write_file(directory / "half", "written");
        throw Cancelled{};
    };
    EXPECT_THROW(cache.find_or_make("test", sha256("a"), give_up, {}), Cancelled);
    EXPECT_EQ(entries_in(scratch), 0);
    EXPECT_THAT(sorted_entries(cache.scratch()), IsEmpty());
}

TEST(Cache, EvictsWhatWasUsedLongestAgoButNothingInUse) {
    const Scratch scratch;
    Cache cache(scratch.path(), room_for_three);
    const Cache::Entry held = obtain(cache, "held");
    auto time = fs::file_time_type::clock::now() - std::chrono::hours(9);
    for (const fs::path& path : {held.path, obtain(cache, "used again").path, obtain(cache, "stale").path}) {
        fs::last_write_time(path, time += std::chrono::hours(1));
    }
    obtain(cache, "used again");
    obtain(cache, "new");
    for (const std::string key : {"held", "used again", "stale", "new"}) {
        EXPECT_EQ(cache.find("test", sha256(key)).has_value(), key != "stale") << key;
    }
}

TEST(Cache, GivesTheRightContentAndEndsWithinItsCapWhateverIsAskedFor) {
    const Scratch scratch;
    EXPECT_TRUE(rc::check([&] {
        const auto keys =
            *rc::gen::container<Words>(6, rc::gen::element<std::string>("a", "b", "c", "d", "e"));
        std::atomic<bool> right = true;
        {
            Cache cache(scratch.path(), room_for_three);
            parallel_for(keys.size(), 3, [&](std::size_t index) {
                const Cache::Entry entry = obtain(cache, keys[index]);
                if (read_file(entry.path / "content") != content_for(keys[index])) {
                    right = false;
                }
            });
        }
        RC_ASSERT(right.load());
        RC_ASSERT(entries_in(scratch) <= 3U);
    }));
}

TEST(Cache, AddsAnEntryWithoutLookingAtTheOthersUnlessAStrangerChangedThem) {
    const Scratch scratch;
    Cache cache(scratch.path(), room_for_three);
    const fs::path first = obtain(cache, "a").path;
    // Whoever read this would have to evict it.
    write_file(first / ".size", "999999999");
    obtain(cache, "b");
    EXPECT_TRUE(fs::exists(first));
    fs::last_write_time(scratch / "entries", fs::file_time_type::clock::now() - std::chrono::hours(1));
    obtain(cache, "c");
    EXPECT_FALSE(fs::exists(first));
}

TEST(Cache, UsesAndCapsEntriesWhoseTotalIsMissingOrDamaged) {
    for (const char* total : {"", "0 0\n", "not a number"}) {
        const Scratch scratch;
        Cache roomy(scratch.path(), mebibytes(10));
        for (const char* key : {"a", "b", "c", "d", "e"}) {
            obtain(roomy, key);
        }
        *total == '\0' ? static_cast<void>(fs::remove(scratch / "entries.size"))
                       : write_file(scratch / "entries.size", total);
        Cache cache(scratch.path(), room_for_three);
        EXPECT_FALSE(obtain(cache, "a").made_now);
        obtain(cache, "f");
        EXPECT_EQ(entries_in(scratch), 3);
    }
}

TEST(Cache, EvictsAndTriesOnceMoreWhenTheDiskFills) {
    const Scratch scratch;
    Cache cache(scratch.path(), room_for_three);
    const Cache::Entry held = obtain(cache, "held");
    obtain(cache, "unused");
    int tries = 0;
    const auto overflow = [&](const fs::path&) -> bool {
        ++tries;
        throw std::system_error(ENOSPC, std::generic_category());
    };
    EXPECT_THROW(cache.find_or_make("test", sha256("a"), overflow, {}), std::system_error);
    EXPECT_EQ(tries, 2);
    EXPECT_THAT(sorted_entries(scratch / "entries"), ElementsAre(held.path));
}

TEST(Cache, KnowsWhenAnEntryWasDeletedWhileInUse) {
    const Scratch scratch;
    Cache cache(scratch.path(), room_for_three);
    cache.discard(obtain(cache, "discarded"));
    const fs::path unused = obtain(cache, "unused").path;
    fs::remove_all(unused);
    EXPECT_TRUE(cache.is_intact());
    {
        const Cache::Entry held = obtain(cache, "held");
        fs::remove_all(held.path);
        EXPECT_FALSE(cache.is_intact());
    }
    EXPECT_FALSE(cache.is_intact());
}

TEST(Cache, KeepsNothingOfADraftThatWasDeletedHalfway) {
    const Scratch scratch;
    Cache cache(scratch.path(), room_for_three);
    const auto make = [&](const fs::path& directory) {
        write_file(directory / "first", "half");
        fs::remove_all(scratch / "scratch");
        write_file(directory / "second", "half");
        return true;
    };
    EXPECT_THROW(cache.find_or_make("test", sha256("a"), make, {}), JudgeError);
    EXPECT_EQ(entries_in(scratch), 0);
    EXPECT_FALSE(cache.is_intact());
}

TEST(Cache, WaitsForAnEvictionThatIsUnderWay) {
    const Scratch scratch;
    Cache cache(scratch.path(), room_for_three);
    const fs::path path = obtain(cache, "a").path;
    const std::jthread evictor([&, lock = toolchain::try_lock(path, toolchain::LockKind::exclusive)] {
        std::this_thread::sleep_for(std::chrono::milliseconds(100));
        fs::rename(path, scratch / "grave");
    });
    EXPECT_TRUE(obtain(cache, "a").made_now);
}

TEST(Cache, RemakesADamagedEntry) {
    const Scratch scratch;
    Cache cache(scratch.path(), room_for_three);
    const fs::path path = obtain(cache, "a").path;
    for (const char* file : {"content", ".size"}) {
        write_file(path / file, "");
        EXPECT_TRUE(obtain(cache, "a").made_now) << file;
        fs::remove(path / file);
        EXPECT_TRUE(obtain(cache, "a").made_now) << file;
    }
    EXPECT_FALSE(obtain(cache, "a").made_now);
}

TEST(Cache, SweepsAbandonedScratchButNotThatOfTheLivingOrAStrangersFiles) {
    const Scratch scratch;
    const Cache living(scratch.path(), Bytes{});
    const Words abandoned{scratch.write("scratch/judge-abcdef/entry-123456/half", "written"),
                          scratch.write("scratch/test-" + sha256("a") + ".lock", "")};
    const Words kept{scratch.write(living.scratch() / "work", ""), scratch.write("scratch/notes.txt", ""),
                     scratch.write("entries/diary/monday", "")};
    Cache next(scratch.path(), Bytes{});
    obtain(next, "b");
    for (const std::string& path : abandoned) {
        EXPECT_FALSE(fs::exists(path)) << path;
    }
    for (const std::string& path : kept) {
        EXPECT_TRUE(fs::exists(path)) << path;
    }
}

}  // namespace
}  // namespace judge::test
