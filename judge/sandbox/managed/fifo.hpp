#pragma once

#include "judge/base/files/files.hpp"

namespace judge::sandbox {

// A named pipe between two programs, of which the judge holds both ends. So opening it never blocks, nobody
// gets SIGPIPE, and its reader sees the end only when the judge lets it. The judge need not know which way it
// leads, and that has differed between versions of CMS.
class Fifo {
public:
    explicit Fifo(const fs::path& path);

    // Another end, for a program's stdin or stdout.
    Descriptor open_end(int access) const;
    // From now on its reader sees the end once its writer has closed it.
    void release() { write_end_.close(); }
    // Call these now and then after the release. The first wakes a reader who came after the writer had gone.
    void wake_late_reader() const;
    // For when one of the two has ended: frees the other if it is stuck in a write.
    void drain_if_stuck() const;

private:
    Descriptor read_end_;
    Descriptor write_end_;
};

}  // namespace judge::sandbox
