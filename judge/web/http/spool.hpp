#pragma once

#include "judge/base/files/files.hpp"
#include "judge/web/http/http.hpp"

namespace judge::web {

// A request's body as it arrives: in memory while it is small, and then in a nameless file.
class Spool {
public:
    explicit Spool(fs::path directory = {}) : directory_(std::move(directory)) {}

    void append(std::string_view data);
    Bytes size() const { return size_; }
    void hand_to(Request& request);

private:
    fs::path directory_;
    std::string memory_;
    Descriptor file_;
    Bytes size_;
};

}  // namespace judge::web
