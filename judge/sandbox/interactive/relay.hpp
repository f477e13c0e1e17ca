#pragma once

#include <deque>

#include "judge/base/files/descriptor.hpp"
#include "judge/base/units.hpp"

namespace judge::sandbox {

// Takes all that is written to one pipe, however slowly the other is read, counts it and passes it on. It
// never blocks.
class Relay {
public:
    // `destination` is a write end that no program shares. It may be closed before this is destroyed.
    Relay(Pipe source, const Descriptor& destination);

    int writers_end() const { return source_.write_end.get(); }
    int readable() const { return source_.read_end.get(); }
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
    std::deque<char> held_;
    Bytes total_;
};

}  // namespace judge::sandbox
