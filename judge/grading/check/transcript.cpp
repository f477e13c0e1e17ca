#include "judge/grading/check/transcript.hpp"

#include <fmt/format.h>

#include "judge/base/text/text.hpp"

namespace judge::grading {
namespace {

std::string transcript_line(sandbox::Speaker speaker, std::string_view line, Bytes most) {
    line.remove_suffix(line.ends_with('\r') ? 1 : 0);
    // A carriage return would let a side start what looks like a line of the other's.
    return fmt::format("{}{}\n", speaker == sandbox::Speaker::program ? '>' : '<',
                       replace_all(excerpt(line, most), "\r", "\\r"));
}

}  // namespace

void Transcript::add(sandbox::Speaker speaker, std::string_view piece) {
    std::string& line = unfinished_.at(static_cast<std::size_t>(speaker));
    // Enough to tell that a line was cut, even if it ends with a carriage return.
    const std::size_t most_kept = bounds_.line.count + 2;
    while (!piece.empty()) {
        const std::size_t end = piece.find('\n');
        line += piece.substr(0, std::min(end, most_kept - line.size()));
        if (end == std::string_view::npos) {
            return;
        }
        end_line(speaker, line);
        line.clear();
        piece.remove_prefix(end + 1);
    }
}

void Transcript::end_line(sandbox::Speaker speaker, std::string_view line) {
    if (first_.size() < bounds_.first_lines) {
        first_.push_back(transcript_line(speaker, line, bounds_.line));
        return;
    }
    last_.push_back(transcript_line(speaker, line, bounds_.line));
    if (last_.size() > bounds_.last_lines) {
        last_.pop_front();
        ++left_out_;
    }
}

std::string Transcript::text() const {
    std::string text;
    for (const std::string& line : first_) {
        text += line;
    }
    if (left_out_ > 0) {
        text += fmt::format("… {} left out\n", counted(left_out_, "line"));
    }
    for (const std::string& line : last_) {
        text += line;
    }
    // As a remark, since a line of the solution's here would show a team all that the interactor said last.
    if (const std::string& line = unfinished_.front(); !line.empty()) {
        text += "… the solution did not end this line with a newline: " +
                transcript_line(sandbox::Speaker::program, line, bounds_.line).substr(1);
    }
    if (const std::string& line = unfinished_.back(); !line.empty()) {
        text += transcript_line(sandbox::Speaker::partner, line, bounds_.line);
    }
    return text;
}

}  // namespace judge::grading
