#include "judge/contest/state/transaction.hpp"

namespace judge::contest {
namespace {

template <typename Row>
Number last_number(const Ledger& ledger) {
    const std::tuple tables{&ledger.submissions, &ledger.rulings, &ledger.clarifications,
                            &ledger.rejudges,    &ledger.audit,   &ledger.changes};
    return std::get<const NumberedTable<Row>*>(tables)->last();
}

}  // namespace

Edit::Edit(const Ledger& the_ledger, Viewer actor, Time the_time)
    : View(the_ledger, std::move(actor), the_time), settings_(the_ledger.settings) {}

void Edit::require_jury() const {
    if (!viewer.is_jury()) {
        throw Refusal(Ground::forbidden, "only the jury may do this", "Log in as a judge or an admin.");
    }
}

void Edit::require_admin() const {
    if (viewer.role != Role::admin) {
        throw Refusal(Ground::forbidden, "only an admin may do this", "Log in as an admin.");
    }
}

void Edit::require_unsettled() const {
    if (phases.finalized) {
        throw Refusal(Ground::conflict, "the results are final",
                      "Nothing that bears on them can change now.");
    }
}

Number Edit::put(Record record) {
    const auto numbered = [&]<typename Row>(Row& row) -> Number {
        if constexpr (std::is_same_v<decltype(row.id), Number>) {
            row.id = row.id != 0 ? row.id : last_number<Row>(ledger) + ++added_[record.index()];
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

void Edit::erase(Record record) {
    announce_object(record);
    batch_.erased.push_back(std::move(record));
}

void Edit::announce_object(const Record& record) {
    if (std::holds_alternative<Settings>(record)) {
        announce(Topic::contest, {});
    } else if (const auto* language = std::get_if<Language>(&record)) {
        announce(Topic::languages, language->id);
    } else if (const auto* problem = std::get_if<ContestProblem>(&record)) {
        announce(Topic::problems, problem->id,
                 phases_at(settings_, now).started ? Audience::everyone : Audience::insiders);
    } else if (const auto* group = std::get_if<Group>(&record)) {
        announce(Topic::groups, group->id);
    } else if (const auto* organization = std::get_if<Organization>(&record)) {
        announce(Topic::organizations, organization->id);
    } else if (const auto* team = std::get_if<Team>(&record)) {
        announce(Topic::teams, team->id);
    } else if (const auto* account = std::get_if<Account>(&record)) {
        announce(Topic::accounts, account->id, Audience::insiders);
    } else if (const auto* message = std::get_if<Clarification>(&record)) {
        announce(Topic::clarifications, std::to_string(message->id),
                 message->is_broadcast() ? Audience::everyone : Audience::insiders);
    }
}

void Edit::announce(Topic topic, std::string subject, Audience audience) {
    put(Change{.topic = topic, .subject = std::move(subject), .audience = audience});
}

bool Edit::hides(const Submission& submission) const {
    return is_behind_freeze(settings_, phases_at(settings_, now), submission);
}

void Edit::announce(const Ruling& ruling) {
    if (!announced_rulings_.insert(ruling.id).second) {
        return;
    }
    announce(Topic::judgements, std::to_string(ruling.id),
             hides(ledger.submissions.at(ruling.submission)) ? Audience::insiders : Audience::everyone);
}

void Edit::announce_rulings(const std::string& problem_id) {
    for (const Ruling& ruling : ledger.rulings.all()) {
        if (ruling.applied &&
            (problem_id.empty() || ledger.submissions.at(ruling.submission).problem_id == problem_id)) {
            announce(ruling);
        }
    }
}

void Edit::log(std::string action, std::string detail) {
    put(AuditEntry{
        .time = now, .username = viewer.username, .action = std::move(action), .detail = std::move(detail)});
}

void Edit::announce_progress() {
    const Phases reached = phases_at(settings_, now);
    if (settings_.id.empty() || (!settings_changed_ && reached.names() == ledger.announced_phases())) {
        return;
    }
    std::set<Number> rulings;
    for (const auto& [topic, id] : ledger.secrets()) {
        if (topic == Topic::problems && reached.started && ledger.problems.find(id) != nullptr) {
            announce(topic, id, Audience::outsiders);
        } else if (topic == Topic::judgements &&
                   !hides(ledger.submissions.at(ledger.rulings.at(number_in(id)).submission))) {
            rulings.insert(number_in(id));
        }
    }
    for (const Number id : rulings) {
        announce(Topic::judgements, std::to_string(id), Audience::outsiders);
    }
    if (reached.names() != ledger.announced_phases() || settings_.schedule != ledger.settings.schedule) {
        announce(Topic::state, reached.names());
    }
}

}  // namespace judge::contest
