#pragma once

#include <thread>

#include "judge/web/http/http_server.hpp"
#include "judge/web/request_context.hpp"

namespace judge::web {

// Tells open pages and feeds when there is something new for them, and keeps the contest's clock ticking. A
// notice carries no content: a page asks again for what it shows, as its own viewer.
class Live {
public:
    Live(Services& services, HttpServer& server);

private:
    void on_commit(const contest::Commit& commit);
    void run(const std::stop_token& stop);
    void notify_many(const char* topic, const char* event);

    Services& services_;
    HttpServer& server_;
    std::atomic<bool> jury_update_due_ = false;
    std::atomic<bool> public_update_due_ = false;
    std::atomic<int> board_notices_due_ = 0;
    std::shared_ptr<void> listening_;
    std::jthread clock_;
};

// Server-sent events for a page.
Response page_events(const RequestContext& call);

}  // namespace judge::web
