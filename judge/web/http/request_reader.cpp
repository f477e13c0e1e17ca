#include "judge/web/http/request_reader.hpp"

#include <utility>  // Boost.Asio 1.81 uses it without including it

#include <boost/beast/http/buffer_body.hpp>
#include <boost/beast/http/parser.hpp>

#include "judge/base/text/text.hpp"

namespace judge::web {

namespace http = boost::beast::http;

struct RequestReader::Parser : http::request_parser<http::buffer_body> {};

RequestReader::RequestReader(const fs::path& scratch, std::string address)
    : parser_(std::make_unique<Parser>()), request_{.address = std::move(address)}, spool_(scratch) {
    parser_->header_limit(largest_head.count);
    parser_->body_limit(UINT64_MAX);
}

RequestReader::~RequestReader() = default;

bool RequestReader::has_begun() const {
    return parser_->got_some();
}

bool RequestReader::is_in_body() const {
    return parser_->is_header_done() && !parser_->is_done();
}

bool RequestReader::is_whole() const {
    return parser_->is_done();
}

bool RequestReader::keeps_alive() const {
    return parser_->is_done() && parser_->get().keep_alive() && knows_chunks();
}

bool RequestReader::knows_chunks() const {
    return parser_->get().version() >= 11;
}

void RequestReader::require_within(Bytes size) const {
    if (size > most_) {
        throw RequestError(ErrorKind::too_large, "the request is larger than " + to_text(most_),
                           "Send less.");
    }
}

void RequestReader::admit(Bytes most) {
    most_ = most;
    require_within(Bytes{parser_->content_length().value_or(0)});
}

// Returns whether the body needs admission.
bool RequestReader::take_head() {
    const auto& head = parser_->get();
    const std::string target(head.target());
    request_.method = std::string(head.method_string());
    request_.path = target.substr(0, target.find('?'));
    request_.query = target.substr(std::min(target.size(), request_.path.size() + 1));
    for (const auto& field : head) {
        const std::string name = lower_case(std::string(field.name_string()));
        std::string& value = request_.headers[name];
        if (!value.empty()) {
            value += name == "cookie" ? "; " : ", ";
        }
        value += std::string(field.value());
    }
    if (request_.headers.contains("transfer-encoding") && !parser_->chunked()) {
        throw RequestError(ErrorKind::invalid, "the request has a transfer encoding other than chunked",
                           "Send it plain.");
    }
    return !parser_->is_done() && (parser_->chunked() || request_.headers.contains("expect") ||
                                   parser_->content_length().value_or(0) > small_body.count);
}

RequestReader::Wish RequestReader::read(std::string& input) {
    while (!input.empty() && !parser_->is_done()) {
        std::string piece(input.size(), '\0');
        parser_->get().body() = {.data = piece.data(), .size = piece.size()};
        const bool had_head = parser_->is_header_done();
        boost::system::error_code error;
        input.erase(0, parser_->put(boost::asio::buffer(input), error));
        if (error == http::error::header_limit ||
            (error == http::error::need_more && input.size() > largest_head.count)) {
            throw RequestError(ErrorKind::head_too_large,
                               "the request's headers are larger than " + to_text(largest_head),
                               "Send less; in a browser, clear this site's cookies.");
        }
        if (error && error != http::error::need_more) {
            throw RequestError(ErrorKind::invalid, "this is not HTTP/1.1: " + error.message(),
                               "Use http://, or put a proxy in front for https://.");
        }
        piece.resize(piece.size() - parser_->get().body().size);
        require_within(spool_.size() + Bytes{piece.size()});
        spool_.append(piece);
        if (!had_head && parser_->is_header_done() && take_head()) {
            return Wish::admission;
        }
        if (error) {
            break;
        }
    }
    if (!parser_->is_done()) {
        return Wish::more_input;
    }
    spool_.hand_to(request_);
    request_.received = wall_clock();
    return Wish::response;
}

}  // namespace judge::web
