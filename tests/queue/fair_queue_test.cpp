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

}  // namespace
}  // namespace judge::test
