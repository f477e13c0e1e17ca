#include "judge/web/http/http_server.hpp"

#include <fcntl.h>
#include <sys/resource.h>

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <algorithm>

#include "judge/base/text/text.hpp"
#include "judge/web/http/connection.hpp"

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/post.hpp>

namespace judge::web {
namespace {

using Tcp = boost::asio::ip::tcp;
using Network = HttpServer::Network;

constexpr Millis glance_interval{250};
constexpr std::chrono::seconds time_to_finish{3};
// Over the limit, so many are kept for long enough to be told so.
constexpr std::size_t most_refused = 128;
// Each of these costs a system call, and requests must not wait for ten thousand of them.
constexpr std::size_t most_overdue_at_once = 500;
constexpr std::size_t most_notified_at_once = 100;

// Returns how many connections there are descriptors for.
std::size_t raise_descriptor_limit() {
    constexpr std::size_t other_uses = 256 + most_refused;
    rlimit limit{};
    ::getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = std::min<rlim_t>(limit.rlim_max, 1U << 20U);
    ::setrlimit(RLIMIT_NOFILE, &limit);
    return std::max<std::size_t>(limit.rlim_cur, 2 * other_uses) - other_uses;
}

// So that visitors and idle connections cannot keep the teams out.
void make_room(Network& network) {
    constexpr auto never = std::chrono::steady_clock::time_point::max();
    const std::shared_ptr<Connection> oldest = *std::ranges::min_element(
        network.connections, {},
        [&](const auto& connection) { return connection->yields_since().value_or(never); });
    if (oldest->yields_since()) {
        oldest->close();
    }
}

void welcome(Network& network, Tcp::socket socket) {
    if (network.connections.size() >= network.options.connections) {
        make_room(network);
    }
    const std::size_t count = network.connections.size();
    if (count >= network.options.connections + most_refused) {
        return;
    }
    ::fcntl(socket.native_handle(), F_SETFD, FD_CLOEXEC);
    const auto connection = std::make_shared<Connection>(network, std::move(socket));
    network.connections.insert(connection);
    network.counters->connections = count + 1;
    if (count < network.options.connections) {
        connection->start();
    } else {
        connection->refuse(RequestError(
            ErrorKind::busy, "the server has its " + counted(network.options.connections, "connection"),
            "Close some tabs, and try again in a few seconds."));
    }
}

// After a failure, such as having no descriptor left, the next round starts again.
void accept_next(Network& network, bool& is_accepting) {
    is_accepting = true;
    network.acceptor.async_accept([&](boost::system::error_code error, Tcp::socket socket) {
        is_accepting = false;
        if (!error) {
            welcome(network, std::move(socket));
            accept_next(network, is_accepting);
        }
    });
}

void notify_in_turns(Network& network, std::vector<std::shared_ptr<Connection>> waiting,
                     const std::string& data) {
    for (std::size_t count = 0; count < most_notified_at_once && !waiting.empty(); ++count) {
        waiting.back()->notify(data);
        waiting.pop_back();
    }
    if (!waiting.empty()) {
        boost::asio::post(network.context,
                          std::function<void()>([&network, waiting = std::move(waiting), data]() mutable {
                              notify_in_turns(network, std::move(waiting), data);
                          }));
    }
}

void run_network(Network& network) {
    const auto busy = boost::asio::make_work_guard(network.context);
    bool is_accepting = false;
    auto last_moment = std::chrono::steady_clock::time_point::max();
    while (!network.is_stopping || !network.connections.empty()) {
        if (!is_accepting && !network.is_stopping) {
            accept_next(network, is_accepting);
        }
        try {
            network.context.run_for(network.is_stopping ? Millis(5) : glance_interval);
        } catch (const std::exception& error) {
            spdlog::error("the network failed: {}", error.what());
        }
        network.context.restart();
        const auto now = std::chrono::steady_clock::now();
        last_moment = network.is_stopping ? std::min(last_moment, now + time_to_finish) : last_moment;
        std::size_t overdue = 0;
        for (const auto& connection : std::vector(network.connections.begin(), network.connections.end())) {
            if (network.is_stopping && (connection->is_dispensable() || now > last_moment)) {
                connection->close();
            } else if (connection->is_overdue(now) && ++overdue <= most_overdue_at_once) {
                connection->on_deadline();
            }
        }
    }
    network.pools.reset();
    network.context.poll();
}

}  // namespace

HttpServer::HttpServer(const std::string& host_and_port) : network_(std::make_unique<Network>()) {
    const std::size_t colon = host_and_port.rfind(':');
    const std::string port = host_and_port.substr(colon + 1);
    std::string host = colon == std::string::npos ? "" : host_and_port.substr(0, colon);
    host = host.starts_with('[') && host.ends_with(']') ? host.substr(1, host.size() - 2) : host;
    if (port.empty() || port.size() > 5 || port.find_first_not_of("0123456789") != std::string::npos ||
        std::stoi(port) > 65535) {
        throw InputError({.code = "usage",
                          .message = fmt::format("--listen: \"{}\" is not a host and a port", host_and_port),
                          .hint = "Write 127.0.0.1:8080 for this machine only, or 0.0.0.0:8080 for all."});
    }
    try {
        const auto found = Tcp::resolver(network_->context)
                               .resolve(host.empty() || host == "localhost" ? "127.0.0.1" : host, port,
                                        Tcp::resolver::passive);
        const Tcp::endpoint endpoint = found.begin()->endpoint();
        Tcp::acceptor& acceptor = network_->acceptor;
        acceptor.open(endpoint.protocol());
        ::fcntl(acceptor.native_handle(), F_SETFD, FD_CLOEXEC);
        acceptor.set_option(Tcp::acceptor::reuse_address(true));
        acceptor.bind(endpoint);
        acceptor.listen();
    } catch (const boost::system::system_error& error) {
        throw InputError(
            {.code = "cannot-listen",
             .message = fmt::format("cannot listen on {}: {}", host_and_port, error.code().message()),
             .hint = "Stop what is using it, or give another address with --listen HOST:PORT."});
    }
}

HttpServer::~HttpServer() = default;

std::string HttpServer::url() const {
    const Tcp::endpoint endpoint = network_->acceptor.local_endpoint();
    const std::string host = endpoint.address().to_string();
    return fmt::format("http://{}:{}", endpoint.address().is_v6() ? "[" + host + "]" : host, endpoint.port());
}

std::shared_ptr<void> HttpServer::start(Handler& handler, HttpCounters& counters, ServerOptions options) {
    Network& network = *network_;
    if (const std::size_t possible = raise_descriptor_limit(); possible < options.connections) {
        spdlog::info("`ulimit -n` allows only {} connections", possible);
        options.connections = possible;
    }
    network.handler = &handler;
    network.counters = &counters;
    network.options = std::move(options);
    network.pools = std::make_unique<ThreadPools>();
    const auto thread = std::make_shared<std::jthread>([&network] { run_network(network); });
    return {nullptr, [&network, thread](void*) {
                boost::asio::post(network.context, std::function<void()>([&network] {
                                      network.is_stopping = true;
                                      network.acceptor.close();
                                      network.context.stop();
                                  }));
                thread->join();
            }};
}

void HttpServer::publish(std::string topic, std::string data) {
    Network& network = *network_;
    boost::asio::post(
        network.context, std::function<void()>([&network, topic = std::move(topic), data = std::move(data)] {
            if (const auto found = network.subscribers.find(topic); found != network.subscribers.end()) {
                std::vector<std::shared_ptr<Connection>> waiting;
                waiting.reserve(found->second.size());
                for (Connection* connection : found->second) {
                    waiting.push_back(connection->shared_from_this());
                }
                notify_in_turns(network, std::move(waiting), data);
            }
        }));
}

}  // namespace judge::web
