#include "judge/web/http/thread_pools.hpp"

#include <boost/asio/post.hpp>

namespace judge::web {

bool ThreadPools::add(ThreadPool pool, std::function<void()> work) {
    if (pool == ThreadPool::waiting) {
        boost::asio::post(waiting_, std::move(work));
        return true;
    }
    if (pool != ThreadPool::hashing) {
        boost::asio::post(pool == ThreadPool::reading ? reading_ : writing_, std::move(work));
        return true;
    }
    // Half a minute's hashing. The other pools are bounded by the connections.
    constexpr std::size_t most_waiting_logins = 2000;
    if (waiting_logins_ >= most_waiting_logins) {
        return false;
    }
    ++waiting_logins_;
    boost::asio::post(hashing_, std::function<void()>([this, work = std::move(work)] {
                          --waiting_logins_;
                          work();
                      }));
    return true;
}

}  // namespace judge::web
