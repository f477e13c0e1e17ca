#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "judge/base/progress.hpp"
#include "judge/base/units.hpp"
#include "judge/model/source_match.hpp"
#include "judge/model/syntax.hpp"

// Copy detection.
//
// A source becomes tokens, without its layout, its comments, the names that its author chose, and the code
// that nothing uses. A fingerprint is the hash of a short run of tokens. Each has a weight, which is small if
// the run was handed out, recurs under other problems, or is written by many. A pair's score is the share of
// their weight that two submissions to one problem have in common. It measures similarity, and proves
// nothing.
namespace judge::similarity {

// A larger submission is not compared.
constexpr Bytes largest_submission = mebibytes(1);
// From this score on, a pair is worth a look.
constexpr double default_threshold = 0.5;

struct WrongOutput {
    std::string test;
    std::string output;  // or its start, if all submissions' outputs are cut alike
};

struct Submission {
    std::string name;                          // as the reader knows it: a path, a student, a team
    std::map<std::string, std::string> files;  // relative path to plain text
    const Syntax* syntax = nullptr;            // null for a language that is not known
    std::string problem{};                     // only submissions to one problem are pairs
    std::string author{};                      // one author's submissions are not pairs; empty for its own
    std::vector<WrongOutput> wrong_outputs{};
    bool is_background = false;  // it is in no pair, and only shows what is common
};

struct Options {
    std::vector<Submission> base{};        // code that was handed out
    double threshold = default_threshold;  // of the pairs that are listed; with 0, every pair is
    std::size_t marked_pairs = 100;        // how many of the most similar get their matches
    std::size_t jobs = 1;
    Progress* progress = nullptr;  // may throw to stop the work
};

struct SharedWrongOutput {
    std::string test;
    std::string output;
    std::size_t authors = 0;  // how many printed it, these two included
};

// Submissions are named by their places in the list that was compared, and a < b.
struct Pair {
    std::size_t a = 0;
    std::size_t b = 0;
    double score = 0;  // from 0 to 1
};

// Submissions that a chain of similar pairs joins.
struct Cluster {
    std::vector<std::size_t> members;
    double score = 0;  // of its most similar pair
};

struct Skipped {
    std::size_t submission = 0;
    std::string reason;  // "it is larger than 1 MiB"
};

struct Comparison {
    std::vector<Pair> pairs;                        // most similar first
    std::vector<std::vector<SourceMatch>> matches;  // of the first pairs; the longest first
    std::vector<Cluster> clusters;                  // most similar first
    std::vector<Skipped> skipped;
};

// Of two authors' submissions, only the most similar pair is listed. The same submissions give the same
// result, whatever the number of jobs.
Comparison compare(const std::vector<Submission>& submissions, const Options& options);

// A submission's files as they were sent, made plain. The same files always give the same text, so that one
// process can show the matches that another found.
std::map<std::string, std::string> plain_files(const std::map<std::string, std::string>& sent);

// The wrong outputs that both printed and few others did. They are evidence beside the score, not part of it.
std::vector<SharedWrongOutput> shared_wrong_outputs(const std::vector<Submission>& submissions,
                                                    const Pair& pair);

}  // namespace judge::similarity
