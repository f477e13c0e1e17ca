#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <stop_token>
#include <vector>

#include "judge/model/problem.hpp"

namespace judge::grading {

// The problem's own groups if `tests` are all of its tests, or else one group that stops at the first
// failure.
TestGroup rules_for(const Problem& problem, const std::vector<TestCase>& tests);

// Its own and those of the groups in it.
std::vector<std::size_t> tests_under(const TestGroup& group);

// Which tests are still wanted. A failure calls off only later tests, and only those that could no longer
// count in any group that holds them, so the result does not depend on what finishes first. Thread-safe.
class TestScheduler {
public:
    TestScheduler(const TestGroup& rules, std::size_t count);

    // Nothing if the test is not wanted any more.
    std::optional<std::stop_token> start(std::size_t test);
    void finish(std::size_t test, bool calls_off_others);
    void call_off_all();

private:
    using Chain = std::vector<const TestGroup*>;  // from a group up to the root

    static std::vector<Chain> chains_of(const TestGroup& root);
    void call_off_after(std::size_t test, const TestGroup& group);
    void fail_in(std::size_t test, const Chain& chain);
    void call_off_dependents(std::size_t test, const std::string& failed);

    std::mutex mutex_;
    std::vector<bool> called_off_;
    std::vector<std::set<const TestGroup*>> wanted_by_;  // for each test
    std::map<std::size_t, std::stop_source> running_;
    std::vector<Chain> chains_;
    std::set<const TestGroup*> barred_;  // by a failure in what they require
};

}  // namespace judge::grading
