#pragma once

#include <cstddef>
#include <string_view>

namespace judge {

// Told what long work is under way, from any thread. This one shows nothing.
class Progress {
public:
    virtual ~Progress() = default;

    // `total` is 0 where the work has no steps.
    virtual void show(std::string_view /*activity*/, std::size_t /*done*/, std::size_t /*total*/) {}
    // A lasting line, for a log in which `show` leaves no trace.
    virtual void record(std::string_view /*line*/) {}
};

}  // namespace judge
