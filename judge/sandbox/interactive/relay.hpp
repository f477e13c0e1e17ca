#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <string_view>

#include "judge/base/files/descriptor.hpp"
#include "judge/base/units.hpp"

namespace judge::sandbox {

// Takes what is written to one pipe, counts it and passes it on to another. It never blocks.
class Relay {
public:
    using Listener = std::function<void(std::string_view)>;

    // `destination` is a write end that no program shares. It may be closed before this is destroyed.
    // Without `most_held` it takes all, however slowly that is read. `listener` may be empty.
    Relay(Pipe source, const Descriptor& destination, std::optional<Bytes> most_held, Listener listener);

    int writers_end() const { return source_.write_end.get(); }
    // -1 while it holds as much as it may.
    int readable() const { return most_held_ && backlog() >= *most_held_ ? -1 : source_.read_end.get(); }
    // -1 while there is nothing to pass on.
    int writable() const { return held_.empty() ? -1 : destination_.get(); }
    // Moves a piece each way. Returns whether anything moved.
    bool pump();

    Bytes total() const { return total_; }
    Bytes backlog() const { return {held_.size()}; }
    bool is_drained() const;

private:
    Pipe source_;
    const Descriptor& destination_;
    std::optional<Bytes> most_held_;
    Listener listener_;
    std::deque<char> held_;
    Bytes total_;
};

}  // namespace judge::sandbox
