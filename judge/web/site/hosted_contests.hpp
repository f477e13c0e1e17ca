#pragma once

#include "judge/web/site/hosted_contest.hpp"

namespace judge::web {

// Opens a site's contests when they are wanted, and closes them when they no longer are. Thread-safe.
class HostedContests {
public:
    // Opens the archive, which stays open.
    HostedContests(site::Site& the_site, ServerServices& server);
    HostedContests(const HostedContests&) = delete;
    HostedContests& operator=(const HostedContests&) = delete;
    ~HostedContests();

    // It stays open while the pointer is held. Refuses one that the site does not have, or cannot open.
    std::shared_ptr<HostedContest> open(const std::string& id);
    // Null unless it is open. It never waits.
    std::shared_ptr<HostedContest> peek(const std::string& id);
    // With the archive.
    std::vector<std::shared_ptr<HostedContest>> open_contests();

    // Each contest that may be ahead of the site's list, or have work outstanding.
    void open_stale();
    // After a change to the library, or to the site's settings. Refuses if it cannot be stored.
    void update_archive();
    // After a change to a group's members.
    void follow_group(contest::Number group_id);
    // Call it every `tick_interval`, from one thread.
    void tick();

    // What is wrong with contests and problems, for the admins. By the folder or the id that it is about.
    std::map<std::string, std::string> troubles();
    void report_trouble(const std::string& subject, const std::exception& error);

private:
    using Moment = std::chrono::steady_clock::time_point;

    struct Slot {
        std::mutex mutex;
        std::shared_ptr<HostedContest> hosted;
        Moment last_wanted;
    };

    std::vector<Slot*> slots();
    std::shared_ptr<HostedContest> load(const std::string& id);
    void close_idle();
    void look_after_data();

    site::Site& site_;
    ServerServices& server_;
    std::mutex archive_mutex_;
    std::atomic<bool> knows_all_contests_ = false;
    std::atomic<bool> is_archive_behind_ = true;
    std::shared_ptr<HostedContest> archive_;
    std::mutex mutex_;
    std::map<std::string, Slot> slots_;  // none is ever erased
    std::map<std::string, std::string> troubles_;
    std::uint64_t ticks_ = 0;
    bool has_freed_memory_ = false;
};

}  // namespace judge::web
