#pragma once

#include "judge/similarity/live_code.hpp"
#include "judge/similarity/similarity.hpp"

namespace judge::similarity {

// A token of live code, with what a disguise can change taken out.
struct Term {
    std::uint64_t hash = 0;
    SourceSpan span{};
    std::uint32_t since_same_name = 0;  // how many terms ago; 0 if it is the first, or no name
    bool is_name = false;
    bool computes = false;        // it is an operator, a number, a loop or a condition
    bool starts_passage = false;  // no run reaches across its start, so routines may be moved
};

struct Run {
    std::uint64_t fingerprint = 0;
    std::uint32_t first = 0;  // term
    std::uint32_t length = 0;
};

// A fingerprint leaves this many low bits clear, for an index to put a submission's number in.
constexpr unsigned spare_bits = 20;

struct Analysis {
    std::vector<Term> terms;
    std::vector<Run> runs;
    std::vector<std::uint64_t> unused_routines;
};

Analysis analyse(const Submission& submission, const Lexicon& lexicon,
                 std::span<const std::uint64_t> required);

// What a run is worth for its own content, from 0 to 1. Calls that only pass values on, as in reading input,
// are much alike in all programs, and so are worth less than a computation.
double substance_of(std::uint64_t fingerprint);
// Whether it is of a few terms with their names as written. Most fingerprints are of a run's shape.
bool is_verbatim(std::uint64_t fingerprint);

}  // namespace judge::similarity
