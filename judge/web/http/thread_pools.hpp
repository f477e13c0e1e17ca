#pragma once

#include <array>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "judge/web/http/http.hpp"

namespace judge::web {

// The threads that call the handler. On destruction each finishes what it has begun.
class ThreadPools {
public:
    ThreadPools();

    // False if too much is waiting in that lane.
    bool add(ThreadPool pool, std::function<void()> work);

private:
    struct Line {
        std::deque<std::function<void()>> waiting;
        std::condition_variable_any added;
    };

    void serve(Line& line, const std::stop_token& stop);

    std::mutex mutex_;
    std::array<Line, 3> lines_;
    std::vector<std::jthread> threads_;
};

}  // namespace judge::web
