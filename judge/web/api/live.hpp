#pragma once

#include "judge/web/request_context.hpp"

namespace judge::web {

constexpr Millis tick_interval{100};

// Tells open pages and feeds when there is something new for them, and keeps the contest's clock ticking. A
// notice carries no content: a page asks again for what it shows, as its own viewer.
class Live {
public:
    explicit Live(Services& services);

    // Call it every `tick_interval`, from one thread.
    void tick();

private:
    void on_commit(const contest::Commit& commit);
    void tell_of_passed_times();
    void publish(const std::string& topic, std::string data = {}) const;
    // Returns the time over which they will ask again.
    Millis notify_many(const char* topic, const char* event);

    Services& services_;
    std::uint64_t ticks_ = 0;
    std::uint64_t next_board_tick_ = 0;
    Time told_until_;
    std::atomic<bool> jury_update_due_ = false;
    std::atomic<bool> public_update_due_ = false;
    std::atomic<int> board_notices_due_ = 0;
    std::shared_ptr<void> listening_;
};

// Server-sent events for a page.
Response page_events(const RequestContext& call);

}  // namespace judge::web
