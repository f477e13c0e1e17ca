#include "judge/contest/state/transaction.hpp"

namespace judge::contest {
namespace {

template <typename Row>
Number last_number(const ContestState& state) {
    const std::tuple tables{&state.submissions, &state.judgements,  &state.clarifications, &state.rejudges,
                            &state.audit,       &state.feed_events, &state.printouts};
    return std::get<const NumberedTable<Row>*>(tables)->last();
}

}  // namespace

Transaction::Transaction(const ContestState& the_state, Viewer actor, Time the_time)
    : View(the_state, std::move(actor), the_time), settings_(the_state.settings) {}

void Transaction::require_jury() const {
    if (!viewer.is_jury()) {
        throw RequestError(ErrorKind::forbidden, "only the jury may do this",
                           "Log in as a judge or an admin.");
    }
}

void Transaction::require_admin() const {
    if (viewer.role != Role::admin) {
        throw RequestError(ErrorKind::forbidden, "only an admin may do this", "Log in as an admin.");
    }
}

void Transaction::require_unsettled() const {
    if (phases.finalized) {
        throw RequestError(ErrorKind::conflict, "the results are final",
                           "Nothing that bears on them can change now.");
    }
}

Number Transaction::put(Record record) {
    const auto numbered = [&]<typename Row>(Row& row) -> Number {
        if constexpr (std::is_same_v<decltype(row.id), Number>) {
            row.id = row.id != 0 ? row.id : last_number<Row>(state) + ++added_[record.index()];
            return row.id;
        } else {
            return 0;
        }
    };
    const Number number = std::visit(numbered, record);
    if (const auto* changed = std::get_if<Settings>(&record)) {
        settings_ = *changed;
        settings_changed_ = true;
    }
    announce_object(record);
    batch_.kept.push_back(std::move(record));
    return number;
}

void Transaction::erase(Record record) {
    announce_object(record);
    batch_.erased.push_back(std::move(record));
}

void Transaction::announce_object(const Record& record) {
    if (std::holds_alternative<Settings>(record)) {
        announce(Topic::contest, {});
    } else if (const auto* language = std::get_if<Language>(&record)) {
        announce(Topic::languages, language->id);
    } else if (const auto* problem = std::get_if<ContestProblem>(&record)) {
        announce(Topic::problems, problem->id,
                 is_open(settings_, *problem, now) ? Audience::everyone : Audience::insiders);
    } else if (const auto* group = std::get_if<Group>(&record)) {
        announce(Topic::groups, group->id);
    } else if (const auto* organization = std::get_if<Organization>(&record)) {
        announce(Topic::organizations, organization->id);
    } else if (const auto* team = std::get_if<Team>(&record)) {
        announce(Topic::teams, team->id);
    } else if (const auto* participation = std::get_if<Participation>(&record)) {
        announce(Topic::teams, participation->id);
    } else if (const auto* account = std::get_if<Account>(&record)) {
        announce(Topic::accounts, account->id, Audience::insiders);
    } else if (const auto* message = std::get_if<Clarification>(&record)) {
        announce(Topic::clarifications, std::to_string(message->id),
                 message->is_broadcast() ? Audience::everyone : Audience::insiders);
    }
}

void Transaction::announce(Topic topic, std::string subject, Audience audience) {
    put(FeedEvent{.topic = topic, .subject = std::move(subject), .audience = audience});
}

bool Transaction::hides(const Submission& submission) const {
    return !submission.is_official() || is_behind_freeze(settings_, phases_at(settings_, now), submission);
}

void Transaction::announce(const Judgement& judgement) {
    if (!announced_judgements_.insert(judgement.id).second) {
        return;
    }
    announce(Topic::judgements, std::to_string(judgement.id),
             hides(state.submissions.at(judgement.submission)) ? Audience::insiders : Audience::everyone);
}

void Transaction::announce(const Submission& submission) {
    announce(Topic::submissions, std::to_string(submission.id),
             submission.is_official() ? Audience::everyone : Audience::insiders);
}

void Transaction::announce_submissions() {
    for (const Submission& submission : state.submissions.all()) {
        announce(submission);
    }
    announce_judgements();
}

void Transaction::announce_judgements(const std::string& problem_id, const std::string& team_id) {
    for (const Judgement& judgement : state.judgements.all()) {
        const Submission& submission = state.submissions.at(judgement.submission);
        if (judgement.applied && (problem_id.empty() || submission.problem_id == problem_id) &&
            (team_id.empty() || submission.team_id == team_id)) {
            announce(judgement);
        }
    }
}

void Transaction::log(std::string action, std::string detail) {
    put(AuditEntry{
        .time = now, .username = viewer.username, .action = std::move(action), .detail = std::move(detail)});
}

std::vector<std::string> Transaction::problems_to_publish() const {
    std::vector<std::string> ids;
    for (auto it = state.unpublished().lower_bound({Topic::problems, ""});
         it != state.unpublished().end() && it->first == Topic::problems; ++it) {
        if (const ContestProblem* problem = state.problems.find(it->second);
            problem != nullptr && is_open(settings_, *problem, now)) {
            ids.push_back(it->second);
        }
    }
    return ids;
}

bool Transaction::is_behind_time() const {
    return phases_at(settings_, now).names() != state.announced_phases() || !problems_to_publish().empty();
}

void Transaction::announce_progress() {
    const Phases reached = phases_at(settings_, now);
    if (settings_.id.empty() || (!settings_changed_ && !is_behind_time())) {
        return;
    }
    for (const std::string& id : problems_to_publish()) {
        announce(Topic::problems, id, Audience::outsiders);
    }
    std::set<Number> judgements;
    for (const auto& [topic, id] : state.unpublished()) {
        if (topic == Topic::judgements &&
            !hides(state.submissions.at(state.judgements.at(number_in(id)).submission))) {
            judgements.insert(number_in(id));
        }
    }
    for (const Number id : judgements) {
        announce(Topic::judgements, std::to_string(id), Audience::outsiders);
    }
    if (reached.names() != state.announced_phases() || settings_.schedule != state.settings.schedule) {
        announce(Topic::state, reached.names());
    }
}

}  // namespace judge::contest
