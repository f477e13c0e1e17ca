#pragma once

#include <span>

#include "judge/model/problem.hpp"

namespace judge::grading {

// As a statement shows it.
struct Sample {
    std::string name;
    std::string input;
    std::string answer;
};

// Of those among `tests`, whose files must exist. Each text is cut after 1 MiB.
std::vector<Sample> shown_samples(const Problem& problem, std::span<const TestCase> tests);
// Recorded dialogues, in which "<" starts a line that the solution reads and ">" one that it writes.
std::vector<std::string> shown_interactions(const Problem& problem);

}  // namespace judge::grading
