#include "judge/web/http/connection.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <boost/asio/post.hpp>
#include <boost/beast/core/buffers_to_string.hpp>
#include <boost/beast/http/chunk_encode.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/serializer.hpp>

#include "judge/base/text/text.hpp"

namespace judge::web {

namespace http = boost::beast::http;

namespace {

constexpr std::chrono::seconds silence_in_streams{15};
// For a client that is still sending, which would otherwise lose our refusal to a reset.
constexpr std::chrono::seconds time_to_drain{5};
constexpr std::size_t most_unsent_notices = 256;

using Head = http::response<http::empty_body>;

// Bodies are sent apart from their heads, since many connections can share one.
std::string serialized(const Head& head) {
    http::response_serializer<http::empty_body> serializer(head);
    serializer.split(true);
    std::string text;
    boost::system::error_code error;  // only a body can fail
    serializer.next(error,
                    [&](auto&, const auto& buffers) { text = boost::beast::buffers_to_string(buffers); });
    return text;
}

std::string head_of(const Response& response, bool is_chunked, bool keeps_alive) {
    Head head;
    head.result(static_cast<unsigned>(response.status));
    head.set(http::field::date, fmt::format("{:%a, %d %b %Y %H:%M:%S} GMT", fmt::gmtime(std::time(nullptr))));
    for (const auto& [name, value] : response.headers) {
        head.insert(name, printable_line(value));
    }
    if (is_chunked) {
        head.chunked(true);
    } else if (response.stream && response.stream->size) {
        head.content_length(response.stream->size->count);
    } else if (!response.stream && response.status != 204 && response.status != 304) {
        head.content_length(response.body ? response.body->size() : 0);
    }
    head.keep_alive(keeps_alive);
    return serialized(head);
}

}  // namespace

Connection::Connection(HttpServer::Network& network, boost::asio::ip::tcp::socket socket)
    : network_(network), socket_(std::move(socket)) {
    boost::system::error_code gone;
    // NOLINTNEXTLINE(bugprone-unused-return-value): only a matter of speed
    socket_.set_option(boost::asio::ip::tcp::no_delay(true), gone);
    reader_ = std::make_unique<RequestReader>(network_.options.scratch,
                                              socket_.remote_endpoint(gone).address().to_string());
}

void Connection::start() {
    state_ = State::reading;
    extend(network_.options.idle_limit);
    take_input();
}

void Connection::read() {
    if (std::exchange(is_reading_, true)) {
        return;
    }
    socket_.async_read_some(
        boost::asio::buffer(buffer_),
        [this, self = shared_from_this()](boost::system::error_code error, std::size_t size) {
            is_reading_ = false;
            if (error) {
                close();
            } else if (state_ == State::streaming || state_ == State::draining) {
                read();
            } else if (input_.append(buffer_.data(), size); state_ == State::reading) {
                take_input();
            }
        });
}

void Connection::take_input() {
    try {
        const RequestReader::Wish wish = reader_->read(input_);
        const Request& request = reader_->request();
        if (wish == RequestReader::Wish::more_input) {
            // The head has one deadline, so it cannot be dripped in; a body only has to keep coming.
            if (reader_->is_in_body()) {
                extend(network_.options.idle_limit);
            }
            read();
        } else if (wish == RequestReader::Wish::admission) {
            hand_over(network_.handler->pool_of(request), [this, &request]() -> std::function<void()> {
                reader_->admit(network_.handler->admit(request));
                return [this, &request] {
                    if (request.headers.contains("expect")) {
                        send(std::make_shared<const std::string>(
                            serialized(Head(http::status::continue_, 11))));
                    }
                    start();
                };
            });
        } else {
            hand_over(network_.handler->pool_of(request), [this, &request]() -> std::function<void()> {
                return [this, response = network_.handler->respond(request)] { respond(response); };
            });
        }
    } catch (const std::exception& error) {
        refuse(error);
    }
}

void Connection::hand_over(ThreadPool pool, std::function<std::function<void()>()> work) {
    state_ = stream_ ? state_ : State::working;
    const bool is_taken =
        network_.pools->add(pool, [this, self = shared_from_this(), work = std::move(work)]() mutable {
            std::function<void()> next;
            try {
                next = work();
            } catch (const std::exception& error) {
                next = [this, response = network_.handler->refusal(reader_->request(), error)] {
                    stream_ ? close() : respond(response);
                };
            }
            boost::asio::post(network_.context,
                              std::function<void()>([this, self = std::move(self), next = std::move(next)] {
                                  if (state_ != State::closed) {
                                      next();
                                  }
                              }));
        });
    if (!is_taken) {
        throw RequestError(ErrorKind::busy, "too many logins are waiting", "Try again in a few seconds.");
    }
}

void Connection::refuse(const std::exception& error) {
    respond(network_.handler->refusal(reader_->request(), error));
}

void Connection::respond(Response response) {
    HttpCounters& counters = *network_.counters;
    last_request_ = std::chrono::steady_clock::now();
    ++counters.responses;
    counters.refusals += response.status / 100 == 4 ? 1 : 0;
    counters.errors += response.status / 100 == 5 ? 1 : 0;
    state_ = State::writing;
    keeps_alive_ = reader_->keeps_alive() && !response.stream && !network_.is_stopping;
    is_chunked_ = response.stream && !response.stream->size && reader_->knows_chunks();
    const bool has_body = reader_->request().method != "HEAD";
    std::string head = head_of(response, is_chunked_, keeps_alive_);
    if (has_body && !response.stream && response.body && response.body->size() < buffer_.size()) {
        head += *std::exchange(response.body, nullptr);
    }
    send(std::make_shared<const std::string>(std::move(head)));
    if (has_body && response.stream) {
        begin_stream(std::move(*response.stream));
        send_piece(response.body ? *response.body : "");
    } else if (has_body && response.body) {
        send(response.body);
    }
}

void Connection::begin_stream(Stream stream) {
    state_ = State::streaming;
    stream_ = std::make_shared<Stream>(std::move(stream));
    has_more_ = static_cast<bool>(stream_->pull);
    ++network_.counters->streams;
    for (const std::string& topic : stream_->topics) {
        network_.subscribers[topic].insert(this);
    }
    read();  // to learn when the client leaves
}

void Connection::notify(const std::string& data) {
    if (state_ != State::streaming) {
        return;
    }
    if (stream_->pull) {
        has_more_ = true;
        pull();
    } else if (output_.size() < most_unsent_notices) {
        send_piece(data);
    }
}

void Connection::pull() {
    if (state_ != State::streaming || is_pulling_ || !has_more_ || !output_.empty() || network_.is_stopping) {
        return;
    }
    is_pulling_ = true;
    has_more_ = false;
    hand_over(ThreadPool::reading, [this]() -> std::function<void()> {
        return [this, piece = stream_->pull()] {
            is_pulling_ = false;
            has_more_ = has_more_ || piece.then == Chunk::Then::more;
            send_piece(piece.data);
            if (piece.then == Chunk::Then::end) {
                state_ = State::writing;
                send(std::make_shared<const std::string>(
                    is_chunked_ ? boost::beast::buffers_to_string(http::make_chunk_last()) : ""));
            }
            pull();
        };
    });
}

void Connection::send_piece(std::string data) {
    if (!data.empty()) {
        send(std::make_shared<const std::string>(
            is_chunked_ ? boost::beast::buffers_to_string(http::make_chunk(boost::asio::buffer(data)))
                        : std::move(data)));
    }
}

void Connection::send(std::shared_ptr<const std::string> data) {
    output_.push_back(std::move(data));
    if (output_.size() == 1) {
        write();
    }
}

void Connection::write() {
    extend(network_.options.idle_limit);
    socket_.async_write_some(
        boost::asio::buffer(*output_.front()) + written_,
        [this, self = shared_from_this()](boost::system::error_code error, std::size_t size) {
            if (error) {
                close();
                return;
            }
            if (written_ += size; written_ == output_.front()->size()) {
                output_.pop_front();
                written_ = 0;
            }
            output_.empty() ? after_writing() : write();
        });
}

void Connection::after_writing() {
    if (state_ == State::streaming) {
        extend(silence_in_streams);
        pull();
    } else if (state_ == State::writing && keeps_alive_) {
        reader_ = std::make_unique<RequestReader>(network_.options.scratch, reader_->request().address);
        start();
    } else if (state_ == State::writing) {
        state_ = State::draining;
        extend(time_to_drain);
        ::shutdown(socket_.native_handle(), SHUT_WR);
        read();
    }
}

void Connection::on_deadline() {
    if (state_ == State::streaming && output_.empty()) {
        send_piece(stream_->keep_alive);
    } else if (state_ == State::reading && reader_->has_begun()) {
        refuse(
            RequestError(ErrorKind::too_slow,
                         "the request did not arrive within " + to_text(Seconds(network_.options.idle_limit)),
                         "Check the network, and send it again."));
    } else {
        close();
    }
}

std::optional<std::chrono::steady_clock::time_point> Connection::yields_since() const {
    const bool yields = state_ == State::draining || (state_ == State::streaming && stream_->yields) ||
                        (state_ == State::reading && !reader_->is_in_body());
    return yields ? std::optional(last_request_) : std::nullopt;
}

void Connection::close() {
    if (std::exchange(state_, State::closed) == State::closed) {
        return;
    }
    if (stream_) {
        --network_.counters->streams;
        for (const std::string& topic : stream_->topics) {
            std::set<Connection*>& subscribers = network_.subscribers[topic];
            subscribers.erase(this);
            if (subscribers.empty()) {
                network_.subscribers.erase(topic);
            }
        }
    }
    boost::system::error_code gone;
    socket_.close(gone);  // NOLINT(bugprone-unused-return-value): it is closed either way
    network_.connections.erase(shared_from_this());
    network_.counters->connections = network_.connections.size();
}

}  // namespace judge::web
