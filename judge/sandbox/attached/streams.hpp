#pragma once

#include <string>

#include "judge/base/files/descriptor.hpp"

namespace judge::sandbox {

// A pipe or a pseudo-terminal between the judge and a program. The judge's end never blocks.
struct Stream {
    Descriptor ours;
    Descriptor theirs;
};

Stream output_stream(bool as_terminal);

// Passes what arrives at one of the judge's descriptors on to a program's stdin.
class InputFeed {
public:
    InputFeed(int source, bool as_terminal);

    int program_end() const { return stream_.theirs ? stream_.theirs.get() : source_; }
    // Each is -1 while there is nothing to do with it.
    int readable() const { return ended_ || !pending_.empty() ? -1 : source_; }
    int writable() const { return pending_.empty() ? -1 : stream_.ours.get(); }
    void take();
    void pass_on();

    // The program has read all that came, and more may come.
    bool keeps_program_waiting() const;

private:
    int source_;
    bool as_terminal_;
    Stream stream_;  // none for an ordinary file
    std::string pending_;
    bool ended_ = false;
};

}  // namespace judge::sandbox
