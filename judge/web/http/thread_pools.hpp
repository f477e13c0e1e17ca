#pragma once

#include <utility>  // Boost.Asio 1.81 uses it without including it

#include <boost/asio/thread_pool.hpp>

#include "judge/web/http/http.hpp"

namespace judge::web {

// The threads that call the handler. On destruction each finishes what it has begun.
class ThreadPools {
public:
    // False if too much is waiting in that pool.
    bool add(ThreadPool pool, std::function<void()> work);

private:
    std::atomic<std::size_t> waiting_logins_ = 0;
    boost::asio::thread_pool reading_{4};
    boost::asio::thread_pool writing_{4};
    boost::asio::thread_pool hashing_{2};
    boost::asio::thread_pool waiting_{2};
};

}  // namespace judge::web
