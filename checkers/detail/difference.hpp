#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "position.hpp"
#include "reader.hpp"

namespace checkers {

// What a message quotes around a difference.
enum class Unit { line, token, spaces };

// Which file has nothing but white space left, while the other has more.
enum class Ended { neither, answer, output };

// The first place at which the output is wrong.
struct Difference {
    Unit unit;
    Ended ended;
    Location expected;
    Location got;
    std::uint64_t lead_in = 0;  // How far before the two places a looser comparison has to start.
    std::string remark;

    // The difference at the readers' marks.
    Difference(Reader& answer, Reader& output, Unit quoted, Ended first_ended = Ended::neither)
        : unit(quoted), ended(first_ended), expected(answer.marked_place()), got(output.marked_place()) {}
};

// The difference at the cursors, when just one of them is at the end of its file.
Difference early_end(Reader& answer, Reader& output, Unit unit);

// The unit around the place in quotes, with dots on each side on which it was cut.
std::string excerpt(const Location& place, Unit unit);

// Like `line 3: expected "2 4", got "2 5"`. A label follows the place.
std::string describe(const Difference& difference, std::string_view label = {});

}  // namespace checkers
