#pragma once

#include <array>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "judge/sandbox/run.hpp"

namespace judge::grading {

struct TranscriptBounds {
    std::size_t first_lines = 15;
    std::size_t last_lines = 25;
    Bytes line{200};
};

// The start and the end of what a solution and an interactor said, in the order in which their lines ended.
class Transcript {
public:
    explicit Transcript(TranscriptBounds bounds = {}) : bounds_(bounds) {}

    void clear() { *this = Transcript(bounds_); }
    void add(sandbox::Speaker speaker, std::string_view piece);
    // As Excerpts::transcript describes it. Empty if nothing was said.
    std::string text() const;

private:
    void end_line(sandbox::Speaker speaker, std::string_view line);

    TranscriptBounds bounds_;
    std::vector<std::string> first_;
    std::deque<std::string> last_;
    std::size_t left_out_ = 0;
    std::array<std::string, 2> unfinished_;  // by speaker
};

}  // namespace judge::grading
