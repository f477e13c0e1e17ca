#include "judge/contest/state/contest_state.hpp"

#include <unicode/ucol.h>
#include <unicode/ustring.h>

#include <algorithm>
#include <charconv>
#include <memory>

#include "judge/base/text/text.hpp"

namespace judge::contest {
namespace {

// By the Unicode Collation Algorithm, as the Contest API asks.
std::string collation_key(std::string_view name) {
    static const std::unique_ptr<UCollator, void (*)(UCollator*)> collator = [] {
        UErrorCode status = U_ZERO_ERROR;
        return std::unique_ptr<UCollator, void (*)(UCollator*)>(ucol_open("en_US", &status), ucol_close);
    }();
    if (!collator) {
        throw std::runtime_error("ICU has no collation data");
    }
    UErrorCode status = U_ZERO_ERROR;
    std::u16string wide(name.size() + 1, u'\0');
    std::int32_t length = 0;
    u_strFromUTF8WithSub(wide.data(), static_cast<std::int32_t>(wide.size()), &length, name.data(),
                         static_cast<std::int32_t>(name.size()), 0xFFFD, nullptr, &status);
    const std::int32_t size = ucol_getSortKey(collator.get(), wide.data(), length, nullptr, 0);
    std::string key(static_cast<std::size_t>(size), '\0');
    ucol_getSortKey(collator.get(), wide.data(), length, reinterpret_cast<std::uint8_t*>(key.data()), size);
    return key;
}

template <typename Index>
std::span<const typename Index::mapped_type::value_type> entries_under(const Index& index,
                                                                       const typename Index::key_type& key) {
    const auto found = index.find(key);
    if (found == index.end()) {
        return {};
    }
    return found->second;
}

}  // namespace

Number number_in(std::string_view text) {
    Number number = 0;
    std::from_chars(text.begin(), text.end(), number);
    return number > 0 && std::to_string(number) == text ? number : 0;
}

void ContestState::put(Record record) {
    std::visit([this](auto& row) { add(std::move(row)); }, record);
}

void ContestState::erase(const Record& record) {
    if (const auto* problem = std::get_if<ContestProblem>(&record)) {
        problems.erase(problem->id);
    } else if (const auto* version = std::get_if<PackageVersion>(&record)) {
        package_versions.erase(version->id);
    } else if (const auto* team = std::get_if<Team>(&record)) {
        teams.erase(team->id);
    } else if (const auto* account = std::get_if<Account>(&record)) {
        forget_username(account->id);
        accounts.erase(account->id);
    } else if (const auto* participation = std::get_if<Participation>(&record)) {
        participations.erase(participation->id);
    } else if (const auto* session = std::get_if<Session>(&record)) {
        std::erase(account_sessions_[session->account_id], session->id);
        sessions.erase(session->id);
    } else if (const auto* check = std::get_if<CheckResult>(&record)) {
        check_results.erase(check->id);
    } else {
        seeds.erase(std::get<Seed>(record).id);
    }
}

void ContestState::forget_username(const std::string& account_id) {
    // Another account may have taken the name in the same batch.
    const Account* old = accounts.find(account_id);
    if (old != nullptr && account_named(old->username) == old) {
        account_ids_.erase(lower_case(old->username));
    }
    if (old != nullptr && account_of_user(old->user_id) == old) {
        user_accounts_.erase(old->user_id);
    }
}

void ContestState::add(Team row) {
    sort_keys_[row.id] = collation_key(row.name);
    teams.put(std::move(row));
}

void ContestState::add(Account row) {
    forget_username(row.id);
    (row.user_id.empty() ? account_ids_[lower_case(row.username)] : user_accounts_[row.user_id]) = row.id;
    accounts.put(std::move(row));
}

void ContestState::add(Session row) {
    account_sessions_[row.account_id].push_back(row.id);
    sessions.put(std::move(row));
}

void ContestState::add(Submission row) {
    if (row.id > submissions.last()) {
        team_submissions_[row.team_id].push_back(row.id);
    }
    submissions.put(std::move(row));
}

void ContestState::add(Judgement row) {
    if (row.id > judgements.last()) {
        submission_judgements_[row.submission].push_back(row.id);
    }
    judgements.put(std::move(row));
}

void ContestState::add(FeedEvent row) {
    if (row.audience != Audience::insiders) {
        public_feed_events_.push_back(row.id);
        unpublished_.erase({row.topic, row.subject});
    } else if (row.topic == Topic::problems || row.topic == Topic::judgements) {
        unpublished_.emplace(row.topic, row.subject);
    }
    if (row.topic == Topic::state) {
        announced_phases_ = row.subject;
    }
    feed_events.put(std::move(row));
}

std::vector<const ContestProblem*> ContestState::problems_in_order() const {
    std::vector<const ContestProblem*> ordered;
    for (const ContestProblem& problem : problems.all()) {
        ordered.push_back(&problem);
    }
    std::ranges::sort(ordered, {},
                      [](const ContestProblem* problem) { return std::tie(problem->ordinal, problem->id); });
    return ordered;
}

const Account* ContestState::account_named(std::string_view username) const {
    const auto found = account_ids_.find(lower_case(username));
    return found == account_ids_.end() ? nullptr : accounts.find(found->second);
}

const Account* ContestState::account_of_user(const std::string& user_id) const {
    const auto found = user_accounts_.find(user_id);
    return found == user_accounts_.end() ? nullptr : accounts.find(found->second);
}

std::span<const Number> ContestState::submissions_of(const std::string& team_id) const {
    return entries_under(team_submissions_, team_id);
}

std::span<const Number> ContestState::judgements_of(Number submission) const {
    return entries_under(submission_judgements_, submission);
}

std::span<const std::string> ContestState::sessions_of(const std::string& account_id) const {
    return entries_under(account_sessions_, account_id);
}

const Judgement* ContestState::judgement_in(Number rejudge, Number submission) const {
    for (const Number id : judgements_of(submission)) {
        if (const Judgement& judgement = judgements.at(id);
            judgement.rejudge == rejudge && judgement.overridden_by.empty()) {
            return &judgement;
        }
    }
    return nullptr;
}

}  // namespace judge::contest
