#pragma once

#include <utility>  // Boost.Asio 1.81 uses it without including it

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <deque>
#include <set>

#include "judge/web/http/http_server.hpp"
#include "judge/web/http/request_reader.hpp"
#include "judge/web/http/thread_pools.hpp"

namespace judge::web {

class Connection;

// What the connections share. Only the network's thread touches it, apart from `context` and `pools`.
struct HttpServer::Network {
    boost::asio::io_context context{1};
    boost::asio::ip::tcp::acceptor acceptor{context};
    Handler* handler = nullptr;
    HttpCounters* counters = nullptr;
    ServerOptions options;
    std::unique_ptr<ThreadPools> pools;
    std::set<std::shared_ptr<Connection>> connections;
    std::map<std::string, std::set<Connection*>> subscribers;
    bool is_stopping = false;
};

// Reads a request, has it answered on another thread, writes the response, and starts again.
class Connection : public std::enable_shared_from_this<Connection> {
public:
    Connection(HttpServer::Network& network, boost::asio::ip::tcp::socket socket);

    void start();
    void refuse(const std::exception& error);
    void notify(const std::string& data);
    bool is_overdue(std::chrono::steady_clock::time_point now) const {
        return now >= deadline_ && state_ != State::working &&
               (state_ != State::streaming || !output_.empty() || !stream_->keep_alive.empty());
    }
    void on_deadline();
    // Whether it can go without a request being left unanswered.
    bool is_dispensable() const { return state_ != State::working && state_ != State::writing; }
    // Since when it has had a place that it would give up to a newcomer, if it would.
    std::optional<std::chrono::steady_clock::time_point> yields_since() const;
    void close();

private:
    enum class State { reading, working, writing, streaming, draining, closed };

    void read();
    void take_input();
    // Runs `work` in a pool, and what it returns back here.
    void hand_over(ThreadPool pool, std::function<std::function<void()>()> work);
    void respond(Response response);
    void begin_stream(Stream stream);
    void pull();
    void send_piece(std::string data);
    void send(std::shared_ptr<const std::string> data);
    void write();
    void after_writing();
    void extend(Millis span) { deadline_ = std::chrono::steady_clock::now() + span; }

    HttpServer::Network& network_;
    boost::asio::ip::tcp::socket socket_;
    State state_ = State::reading;
    std::chrono::steady_clock::time_point deadline_;
    std::chrono::steady_clock::time_point last_request_ = std::chrono::steady_clock::now();
    std::array<char, 4096> buffer_{};
    std::string input_;
    std::unique_ptr<RequestReader> reader_;
    bool is_reading_ = false;
    bool keeps_alive_ = false;
    std::deque<std::shared_ptr<const std::string>> output_;
    std::size_t written_ = 0;  // of the first

    std::shared_ptr<Stream> stream_;
    bool is_chunked_ = false;
    bool is_pulling_ = false;
    bool has_more_ = false;
};

}  // namespace judge::web
