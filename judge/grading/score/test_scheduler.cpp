#include "judge/grading/score/test_scheduler.hpp"

#include <algorithm>
#include <numeric>

namespace judge::grading {
namespace {

bool fails_with_any_member(const TestGroup& group) {
    return group.counts && !group.grader_arguments && !group.accepted_if_any_is &&
           group.verdict_rule != VerdictRule::always_accept;
}

}  // namespace

TestGroup rules_for(const Problem& problem, const std::vector<TestCase>& tests) {
    if (problem.scoring && tests.size() == problem.tests.size()) {
        return *problem.scoring;
    }
    TestGroup all{.tests = std::vector<std::size_t>(tests.size()), .stops_at_failure = true};
    std::iota(all.tests.begin(), all.tests.end(), 0);
    return all;
}

std::vector<std::size_t> tests_under(const TestGroup& group) {
    std::vector<std::size_t> tests = group.tests;
    for (const TestGroup& member : group.groups) {
        std::ranges::copy(tests_under(member), std::back_inserter(tests));
    }
    return tests;
}

std::vector<TestScheduler::Chain> TestScheduler::chains_of(const TestGroup& root) {
    std::vector<Chain> chains{{&root}};
    for (const TestGroup& member : root.groups) {
        for (Chain& chain : chains_of(member)) {
            chain.push_back(&root);
            chains.push_back(std::move(chain));
        }
    }
    return chains;
}

TestScheduler::TestScheduler(const TestGroup& rules, std::size_t count)
    : called_off_(count), wanted_by_(count), chains_(chains_of(rules)) {
    for (const Chain& chain : chains_) {
        for (const std::size_t test : chain.front()->tests) {
            wanted_by_[test].insert(chain.front());
        }
    }
}

std::optional<std::stop_token> TestScheduler::start(std::size_t test) {
    const std::scoped_lock lock(mutex_);
    return called_off_[test] ? std::nullopt : std::optional(running_[test].get_token());
}

void TestScheduler::call_off_after(std::size_t test, const TestGroup& group) {
    for (const std::size_t other : group.tests) {
        if (other > test) {
            wanted_by_[other].erase(&group);
            called_off_[other] = called_off_[other] || wanted_by_[other].empty();
        }
    }
    for (const TestGroup& member : group.groups) {
        call_off_after(test, member);
    }
}

void TestScheduler::call_off_dependents(std::size_t test, const std::string& failed) {
    for (const Chain& chain : chains_) {
        const TestGroup& group = *chain.front();
        if (std::ranges::count(group.required, failed) > 0 && barred_.insert(&group).second) {
            call_off_after(test, group);
            call_off_dependents(test, group.name);
        }
    }
}

void TestScheduler::fail_in(std::size_t test, const Chain& chain) {
    bool is_certain = true;
    std::size_t end_of_member = test;  // a group that has failed may still earn points
    for (const TestGroup* group : chain) {
        if (is_certain && group->stops_at_failure) {
            call_off_after(end_of_member, *group);
        }
        is_certain = is_certain && fails_with_any_member(*group);
        end_of_member = std::ranges::max(tests_under(*group));
        call_off_dependents(test, group->name);
    }
}

void TestScheduler::finish(std::size_t test, bool calls_off_others) {
    const std::scoped_lock lock(mutex_);
    running_.erase(test);
    if (!calls_off_others || called_off_[test]) {
        return;
    }
    for (const Chain& chain : chains_) {
        if (wanted_by_[test].contains(chain.front())) {
            fail_in(test, chain);
        }
    }
    for (auto& [other, source] : running_) {
        if (called_off_[other]) {
            source.request_stop();
        }
    }
}

void TestScheduler::call_off_all() {
    const std::scoped_lock lock(mutex_);
    called_off_.assign(called_off_.size(), true);
    for (auto& [test, source] : running_) {
        source.request_stop();
    }
}

}  // namespace judge::grading
