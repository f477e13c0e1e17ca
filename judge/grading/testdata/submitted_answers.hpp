#pragma once

#include <map>
#include <string>
#include <vector>

#include "judge/grading/check/checker.hpp"

namespace judge::grading {

// A submission to a submit-answer problem: outputs, matched to the tests by their names.
class SubmittedAnswers {
public:
    // `path` is a file or a directory. Throws InputError if it cannot be read, if nothing in it is for a
    // test, or if two files are for the same test.
    SubmittedAnswers(const Problem& problem, const fs::path& path);

    const std::string& name() const { return name_; }
    // People seldom hand in the samples, so those that have no output are passed over.
    bool is_due(const TestCase& test) const { return !test.is_sample() || files_.contains(test.name); }
    // The files that are for no test, relative to `path`.
    const std::vector<fs::path>& unmatched() const { return unmatched_; }
    // Of the outputs and the tests that they are for.
    std::string digest() const;
    // Byte for byte; empty if there is none for this test.
    Descriptor open_output(const TestCase& test) const;

    // A missing output is WA. Thread-safe. Any failure is a JE result, and only Cancelled is thrown.
    TestResult check(const Checker& checker, const TestCase& test, const std::stop_token& stop) const;

private:
    void match_directory(const Problem& problem, const fs::path& path);
    TestResult check_file(const Checker& checker, const TestCase& test, const fs::path& file,
                          const std::stop_token& stop) const;

    std::string name_;
    Bytes output_limit_;
    std::map<std::string, fs::path> files_;  // by the name of the test
    std::vector<fs::path> unmatched_;
};

}  // namespace judge::grading
