#include "judge/contest/jobs/contest_queue.hpp"

#include <algorithm>

#include "judge/contest/rules/judging.hpp"

namespace judge::contest {

ContestQueue::ContestQueue(Contest& contest, JudgingPool& the_pool)
    : pool(the_pool),
      jobs(contest),
      booklet(contest),
      sample_runs(contest),
      similarity_runs(contest),
      test_fetches(pool.test_files),
      contest_(contest),
      sources_{&jobs, &booklet, &sample_runs, &test_fetches, &similarity_runs},
      offering_(pool.offer_sources([this](const std::string& hash) {
          const std::optional<std::string> stored = contest_.store().source(hash);
          return stored ? stored : sample_runs.source(hash);
      })),
      attached_(pool.dispatcher.attach(sources_)) {}

bool ContestQueue::has_tasks() const {
    return std::ranges::any_of(sources_,
                               [&](const queue::JobSource* it) { return pool.dispatcher.has_tasks_of(*it); });
}

void ContestQueue::offer_new_languages() {
    if (offered_languages_ != pool.language_count()) {
        const std::vector<Language> languages = pool.languages();
        contest_.write(the_server(),
                       [&](Transaction& transaction) { offer_languages(transaction, languages); });
        offered_languages_ = languages.size();
    }
}

}  // namespace judge::contest
