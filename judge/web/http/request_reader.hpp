#pragma once

#include "judge/web/http/spool.hpp"

namespace judge::web {

// Parses one request from bytes as they come, with Boost.Beast. Throws RequestError for what is not HTTP, or
// is over a limit.
class RequestReader {
public:
    enum class Wish { more_input, admission, response };

    RequestReader(const fs::path& scratch, std::string address);
    ~RequestReader();

    // Removes what it has used from `input`. It asks for admission once, before a body that may be large.
    Wish read(std::string& input);
    void admit(Bytes most);

    const Request& request() const { return request_; }
    bool has_begun() const;
    bool is_in_body() const;
    bool is_whole() const;
    bool keeps_alive() const;
    bool knows_chunks() const;

private:
    struct Parser;

    bool take_head();
    void require_within(Bytes size) const;

    std::unique_ptr<Parser> parser_;
    Request request_;
    Spool spool_;
    Bytes most_ = small_body;
};

}  // namespace judge::web
