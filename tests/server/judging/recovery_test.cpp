#include <fcntl.h>
#include <sys/file.h>

#include <fmt/format.h>

#include <ctime>

#include "judge/base/codecs/sha256.hpp"
#include "tests/server/served.hpp"
#include "tests/support/zip.hpp"

namespace judge::test {
namespace {

class Recovery : public Served {
protected:
    // Too small for a precompiled header, which would take long to make again.
    void use_own_cache(const fs::path& own_cache) {
        launcher.insert(launcher.end(),
                        {"env", "JUDGE_CACHE_DIR=" + own_cache.native(), "JUDGE_CACHE_MIB=200"});
        cluster.worker_options.environment = {{"JUDGE_CACHE_DIR", own_cache}, {"JUDGE_CACHE_MIB", "200"}};
    }

    // One that only the server sees.
    void use_small_disk() {
        make_directories(disk);
        launcher = {"unshare", "--mount", "sh", "-ec", R"(mount -t tmpfs -o size=48m disk "$0"; exec "$@")",
                    disk};
    }
    static bool can_mount() { return Command({"unshare", "--mount", "true"}).wait().exit_code == 0; }
    fs::path disk_of_server() const { return fmt::format("/proc/{}/root{}", server->id(), disk.native()); }
    static void fill_disk(const fs::path& file) {
        EXPECT_THROW(write_file(file, std::string(mebibytes(48).count, '\0')), std::system_error);
    }

    // The server may be making files there meanwhile.
    static void delete_all(const fs::path& path) {
        for (std::error_code error; fs::remove_all(path, error), error;) {
        }
    }

    std::string attention() const { return get("judge", "~/status")["attention"].dump(); }
    std::string failed_attempts() const {
        const std::string metrics = send("judge", "GET", "/metrics").body;
        return metrics.substr(metrics.find("\njudge_failed_attempts_total ") + 29, 2);
    }
    CommandResult ping() const { return run_judge({"ping", url()}); }
    Reply try_to_submit() const {
        return send("team1", "POST", "~/submissions", "problem=sum&language=cpp&source=late");
    }

    void expect_refused_start(const std::string& cause) const {
        for (const Words& words : {Words{"serve", "cup", "--slots", "0", "--listen", ":0"},
                                   Words{"backup", "--data", data, "copy"}}) {
            const CommandResult result = run_judge(words, {.directory = scratch.path()});
            EXPECT_EQ(result.exit_code, 2);
            EXPECT_THAT(result.err, testing::AllOf(HasSubstr(cause), HasSubstr("latest backup")));
        }
    }

    Cluster cluster{*this};
    const fs::path data = scratch / "cup/judge-data";
    const fs::path cache = scratch / "cache";
    const fs::path disk = scratch / "disk";
    const Words no_slots{"--slots", "0"};
};

TEST_F(Recovery, AServerMakesItsCacheAgainAndBlamesNoSubmission) {
    use_own_cache(cache);
    start();
    EXPECT_EQ(verdict(submit("team1", right)), "AC");
    for (const fs::path& lost : {cache, cache / "scratch", cache / "entries"}) {
        wait_for_empty_queue();
        delete_all(lost);
        EXPECT_EQ(verdict(submit("team1", right)), "AC") << lost;
    }
    const std::string running = submit("team1", "#include <unistd.h>\n" + adding("(usleep(400000), a + b)"));
    wait_until(
        [&] {
            return std::ranges::any_of(descendants_of(server->id()),
                                       [](pid_t id) { return name_of_process(id) == ".program"; });
        },
        "the program");
    std::ranges::for_each(sorted_entries(cache / "entries"), delete_all);
    EXPECT_EQ(verdict(running), "AC");
    EXPECT_EQ(failed_attempts(), "0\n");
    EXPECT_EQ(stop(SIGTERM).exit_code, 0);
}

TEST_F(Recovery, AWorkerMakesItsCacheAgainOrSaysWhyItCannot) {
    use_own_cache(scratch / "home/cache");
    launcher.clear();
    cluster.start_broker();
    cluster.start_server();
    cluster.add_worker("w");
    EXPECT_EQ(verdict(submit("team1", right)), "AC");
    wait_for_empty_queue();
    ::kill(cluster.workers["w"]->id(), SIGSTOP);
    delete_all(scratch / "home");
    scratch.write("home", "a file in the way");
    ::kill(cluster.workers["w"]->id(), SIGCONT);
    wait_until([&] { return contains(attention(), "cannot use this directory for the cache"); }, "the cause");
    const std::string waiting = submit("team1", wrong);
    fs::remove(scratch / "home");
    EXPECT_EQ(verdict(waiting), "WA");
    EXPECT_THAT(attention(), Not(HasSubstr("worker-")));
}

TEST_F(Recovery, UnpackedPackagesAndTheScratchFolderAreMadeAgain) {
    scratch.write("cup/problems/sum/attachments/tool.py", "a tool");
    start(no_slots);
    const auto tool = [&] { return send("team1", "GET", "/problems/sum/files/tool.py").body; };
    const fs::path package = data / "unpacked" / sorted_entries(data / "packages").front().stem();
    for (const fs::path& lost : {data / "unpacked", data / "unpacked", package / "entries/attachments"}) {
        fs::remove_all(lost);
        fs::remove_all(data / "judge-scratch");
        EXPECT_EQ(tool(), "a tool") << lost;
    }
    // Large enough to be spooled, however it is compressed.
    std::string noise;
    while (noise.size() < kibibytes(256).count) {
        noise += sha256(std::to_string(noise.size()));
    }
    scratch.write("cup/problems/sum/attachments/tool.py", noise);
    fs::remove_all(data / "unpacked");
    fs::remove_all(data / "judge-scratch");
    EXPECT_EQ(send("admin", "PUT", "~/problems/sum/package", archive_of("cup/problems/sum")).status, 200);
    EXPECT_TRUE(tool() == noise);
}

TEST_F(Recovery, ACacheThatFillsItsDiskIsEvicted) {
    if (!can_mount()) {
        GTEST_SKIP() << "no mount namespace can be made here";
    }
    use_small_disk();
    use_own_cache(disk / "cache");
    start();
    wait_for_empty_queue();
    for (const std::string& source : {right, wrong}) {
        const fs::path old = disk_of_server() / "cache/entries" / ("build-" + sha256(source));
        write_file(old / ".size", "1");
        fill_disk(old / "program");
        EXPECT_EQ(verdict(submit("team1", source)), source == right ? "AC" : "WA");
        EXPECT_FALSE(fs::exists(old));
    }
    EXPECT_EQ(failed_attempts(), "0\n");

    // What is not the cache's own cannot be evicted.
    fill_disk(disk_of_server() / "filler");
    const std::string waiting = submit("team1", adding("b + a"));
    const auto has_verdict = [&] { return get("judge", "~/judgements").size() == 3; };
    wait_until([&] { return contains(attention(), "the disk of its cache is full") || has_verdict(); },
               "the cause, or a verdict in what room the eviction made");
    fs::remove(disk_of_server() / "filler");
    EXPECT_EQ(verdict(waiting), "AC");
}

TEST_F(Recovery, AValidatorThatSpeaksOfAFullDiskEvictsNothing) {
    scratch.write(
        "cup/problems/sum/output_validator/check.cpp",
        "#include <cstdio>\nint main() { std::fputs(\"No space left on device\", stderr); return 1; }\n");
    use_own_cache(scratch / "cache");
    start();
    wait_for_empty_queue();
    const fs::path unused = scratch / ("cache/entries/build-" + sha256("unused"));
    write_file(unused / "program", "x");
    write_file(unused / ".size", "1");
    const std::string id = submit("team1", right);
    EXPECT_EQ(verdict(id), "JE");
    EXPECT_THAT(get("judge", "~/submissions/" + id + "/report").dump(), HasSubstr("No space left"));
    EXPECT_TRUE(fs::exists(unused));
}

TEST_F(Recovery, OnAFullDiskTheJuryLogsInSeesWhyAndLogsOut) {
    if (!can_mount()) {
        GTEST_SKIP() << "no mount namespace can be made here";
    }
    use_small_disk();
    start({"--data", disk / "data", "--slots", "0"});
    const std::string stored = log_in("judge");
    fill_disk(disk_of_server() / "filler");
    const std::string unstored = log_in("judge");
    EXPECT_THAT(server->err(), HasSubstr("kept only in memory"));
    for (const std::string& cookie : {stored, unstored}) {
        const std::string page = send("", "GET", "/jury", "", {cookie}).body;
        EXPECT_THAT(page, HasSubstr("Submissions are refused until you free some"));
        const std::size_t token = page.find("value=\"", page.find("name=\"csrf\"")) + 7;
        const std::string form = "csrf=" + page.substr(token, page.find('"', token) - token);
        EXPECT_EQ(send("", "POST", "/logout", form, {cookie}).status, 303);
        EXPECT_EQ(send("", "GET", "/jury", "", {cookie}).status, 303);
    }
    const std::string team = log_in("team1");
    EXPECT_EQ(send("", "GET", "/jury", "", {team}).status, 403);
    fs::remove(disk_of_server() / "filler");
    EXPECT_EQ(send("", "GET", "/team/submissions", "", {team}).status, 200);
    call("admin", "POST", "~/accounts/team1/password");
    EXPECT_EQ(send("", "GET", "/team/submissions", "", {team}).status, 303);
}

TEST_F(Recovery, ALostDatabaseStopsTheStartAndNothingIsTouched) {
    start(no_slots);
    stop(SIGTERM);
    start(no_slots);
    submit("team1", right);
    stop(SIGKILL);
    const auto put_aside = [&](const char* name) { fs::rename(data / name, scratch / name); };
    const auto put_back = [&](const char* name) { fs::rename(scratch / name, data / name); };
    put_aside("contest.db");
    expect_refused_start("the database is missing");
    write_file(data / "contest.db", "", 0600);
    expect_refused_start("the database is empty");
    put_back("contest.db");
    put_aside("contest.db-wal");
    expect_refused_start("contest.db-wal, which holds the latest changes, is missing");
    put_aside("contest.db-shm");
    expect_refused_start("changes that were stored");
    put_back("contest.db-wal");
    start(no_slots);
    EXPECT_EQ(get("judge", "~/submissions").size(), 1);
}

TEST_F(Recovery, DataWithoutACountOfChangesOpensAndItsLossIsNoticed) {
    const auto end_with = [&](int signal) {
        stop(signal);
        fs::remove(data / "contest.changes");
    };
    start(no_slots);
    submit("team1", right);
    end_with(SIGKILL);
    fs::rename(data / "contest.db-wal", scratch / "log");
    fs::remove(data / "contest.db-shm");
    expect_refused_start("the database holds no contest");
    fs::rename(scratch / "log", data / "contest.db-wal");
    for (const int signal : {SIGKILL, SIGTERM}) {
        start(no_slots);
        EXPECT_EQ(get("judge", "~/submissions").size(), 1);
        end_with(signal);
    }
    fs::remove(data / "contest.db");
    expect_refused_start("the database is missing");
}

TEST_F(Recovery, NothingIsAcknowledgedIntoALostFileAndWhatCanBeReadIsRescued) {
    for (const std::string name : {"contest.db", "contest.db-wal"}) {
        for (const bool is_deleted : {true, false}) {
            SCOPED_TRACE(fmt::format("{} {}", name, is_deleted));
            fs::remove_all(data);
            start(no_slots);
            submit("team1", right);
            is_deleted ? static_cast<void>(fs::remove(data / name)) : fs::resize_file(data / name, 0);
            const std::string cause = name + (is_deleted ? " was deleted" : " was emptied");
            const Reply refusal = try_to_submit();
            EXPECT_EQ(refusal.status, 503);
            EXPECT_THAT(refusal.body, HasSubstr(cause));
            EXPECT_THAT(ping().err, HasSubstr(cause));
            EXPECT_THAT(send("", "GET", "/jury", "", {log_in("judge")}).body, HasSubstr(cause));
            stop(SIGKILL);
            expect_refused_start("contest.db");
            if (is_deleted) {
                start({"--data", data / "rescued", "--slots", "0"});
                EXPECT_EQ(get("judge", "~/submissions").size(), 1);
                stop(SIGKILL);
            }
        }
    }
}

TEST_F(Recovery, BothSidesComeBackAfterTheBrokerHasRefusedThem) {
    cluster.url_start = "nats://judge:sesame@";
    cluster.start_broker({"--user", "judge", "--pass", "sesame"});
    cluster.start_server();
    cluster.add_worker("w");
    EXPECT_EQ(verdict(submit("team1", right)), "AC");
    cluster.start_broker({"--user", "judge", "--pass", "another"});
    wait_until([&] { return contains(attention(), "the broker refuses"); }, "the server to notice");
    wait_until([&] { return contains(cluster.workers["w"]->err(), "the broker refuses"); },
               "the worker to notice");
    EXPECT_THAT(attention() + server->err(), Not(HasSubstr("sesame")));
    EXPECT_EQ(ping().exit_code, 3);
    const std::string waiting = submit("team1", wrong);
    cluster.start_broker({"--user", "judge", "--pass", "sesame"});
    EXPECT_EQ(verdict(waiting), "WA");
    EXPECT_TRUE(eventually([&] { return ping().exit_code == 0; }));
    EXPECT_EQ(failed_attempts(), "0\n");
}

TEST_F(Recovery, APackageZippedAgainKeepsItsHashAndAReplacedOneIsNotKeptUnpacked) {
    start(no_slots);
    const fs::path folder = scratch / "cup/problems/sum";
    const auto upload = [&] {
        std::vector<ZipEntry> entries;
        for (const fs::path& file : list_files(folder, is_hidden, 100)) {
            entries.insert(entries.begin(),
                           {.name = "other/" + file.native(), .content = read_file(folder / file)});
        }
        EXPECT_EQ(send("admin", "PUT", "~/problems/sum/package", zip_of(entries)).status, 200);
        return sha256(send("admin", "GET", "~/problems/sum/package").body);
    };
    const std::string first = sorted_entries(data / "packages").front().stem();
    EXPECT_EQ(upload(), first);
    scratch.write(folder / "data/secret/1.in", "20 10\n");  // of the same size
    const std::string second = upload();
    EXPECT_NE(second, first);
    wait_until([&] { return !fs::exists(data / "unpacked" / first); }, "the old package to go");
    EXPECT_EQ(send("", "GET", "/problems/sum").status, 200);
    stop(SIGTERM);
    start(no_slots);
    EXPECT_EQ(sha256(send("admin", "GET", "~/problems/sum/package").body), second);
    scratch.write(folder / "data/secret/1.in", "10 20\n");
    EXPECT_EQ(upload(), first);
    EXPECT_EQ(sorted_entries(data / "packages").size(), 2);
}

TEST_F(Recovery, ABackupRemovesWhatAnInterruptedOneLeftAndNothingElse) {
    start(no_slots);
    scratch.write("backups/.backup-killed/data/packages/half.zip", "");
    const Words kept{scratch.write("backups/.backup-living/data/packages/half.zip", ""),
                     scratch.write("backups/.backup-theirs/data/diary", "")};
    const Descriptor lock = open_file(scratch / "backups/.backup-living", O_RDONLY);
    ASSERT_EQ(::flock(lock.get(), LOCK_EX), 0);
    EXPECT_EQ(run_judge({"backup", "--data", data, scratch / "backups/new"}).exit_code, 0);
    EXPECT_FALSE(fs::exists(scratch / "backups/.backup-killed"));
    for (const std::string& file : kept) {
        EXPECT_TRUE(fs::exists(file)) << file;
    }
}

TEST_F(Served, EveryResponseHasTheDate) {
    start({"--slots", "0"});
    for (const char* request :
         {"GET /health", "HEAD /scoreboard", "GET /nothing", "GET /events", "OPTIONS /api", "?"}) {
        const RawSocket socket(port);
        const std::time_t before = std::time(nullptr);
        socket.send(std::string(request) + " HTTP/1.1\r\n\r\n");
        const std::string head = socket.read_until("\r\n\r\n");
        std::tm date{};
        ASSERT_NE(
            ::strptime(head.substr(head.find("\r\nDate: ") + 8).c_str(), "%a, %d %b %Y %T GMT\r", &date),
            nullptr)
            << head;
        EXPECT_GE(::timegm(&date), before);
        EXPECT_LE(::timegm(&date), std::time(nullptr));
    }
}

}  // namespace
}  // namespace judge::test
