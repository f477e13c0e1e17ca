#include "judge/queue/fair_queue.hpp"

#include <gtest/gtest.h>

#include <array>
#include <random>

namespace judge::test {
namespace {

class IdleTask final : public queue::Task {
public:
    using Task::Task;

    bool is_wanted() const override { return true; }
    std::optional<queue::Job> next_job() override { return std::nullopt; }
    void record(const queue::JobResult& /*result*/) override {}
};

class IdleSource final : public queue::JobSource {
public:
    std::shared_ptr<void> subscribe(Subscriber /*subscriber*/) override { return nullptr; }
};

TEST(FairTurns, ATeamWithNothingQueuedWaitsForAtMostOneJobOfEachOtherTeam) {
    std::mt19937 random(3);
    const std::array<IdleSource, 2> sources{};
    for (int round = 0; round < 200; ++round) {
        queue::FairQueue tasks;
        const auto take = [&] {
            const auto taken = tasks.take({}, [](const queue::Task&) { return true; });
            return taken ? taken->task->info.fairness_key : "";
        };
        const auto add = [&](const std::string& key) {
            tasks.add({.source = &sources.at(random() % 4 == 0 ? 1 : 0),
                       .task = std::make_shared<IdleTask>(queue::TaskInfo{.fairness_key = key})});
        };
        const auto stir = [&] { add(std::to_string(random() % 3)); };
        for (auto step = random() % 60; step > 0; --step) {
            random() % 3 == 0 ? static_cast<void>(take()) : stir();
        }
        add("patient");
        std::set<std::string> served;
        for (std::string team_id; (team_id = take()) != "patient"; stir()) {
            ASSERT_TRUE(served.insert(team_id).second) << round;
        }
    }
}

TEST(FairTurns, ContestsTakeTurnsWhateverTheirSizeAndPracticeWaitsForThemAll) {
    const std::array<IdleSource, 3> sources{};
    queue::FairQueue tasks;
    const auto add = [&](queue::Share share, int count, queue::Priority priority) {
        for (int team = 0; team < count; ++team) {
            tasks.add({.source = &sources.at(share),
                       .share = share,
                       .task = std::make_shared<IdleTask>(
                           queue::TaskInfo{.priority = priority, .fairness_key = std::to_string(team)})});
        }
    };
    const auto take_all = [&] {
        std::string order;
        while (const auto taken = tasks.take({}, [](const queue::Task&) { return true; })) {
            order += std::to_string(taken->share);
        }
        return order;
    };
    add(0, 2, queue::Priority::practice);
    add(1, 6, queue::Priority::interactive);
    add(2, 2, queue::Priority::interactive);
    EXPECT_EQ(take_all(), "1212111100");
    add(1, 2, queue::Priority::interactive);
    add(2, 2, queue::Priority::interactive);
    tasks.remove(1);
    EXPECT_EQ(take_all(), "22");
}

}  // namespace
}  // namespace judge::test
