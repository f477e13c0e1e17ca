#include "judge/contest/import/seeding.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <spdlog/spdlog.h>

#include <algorithm>

#include "judge/base/codecs/sha256.hpp"
#include "judge/base/text/text.hpp"
#include "judge/contest/import/listed_passwords.hpp"
#include "judge/contest/rules/judging.hpp"
#include "judge/contest/rules/schedule.hpp"
#include "judge/contest/rules/settings.hpp"
#include "judge/contest/state/differences.hpp"

namespace judge::contest {
namespace {

constexpr const char* from_files = "files";

// Leaves an item without it the digest that a database of version 1 holds.
std::string added_field(const std::string& value) {
    return value.empty() ? "" : "\n" + value;
}

PasswordChanges changed_passwords(const Contest& contest, const Definition& definition) {
    std::vector<ListedPassword> listed;
    listed.reserve(definition.accounts.size());
    for (const auto& [account, place] : definition.accounts) {
        listed.push_back({.account_id = account.id, .text = account.password, .user_id = account.user_id});
    }
    return password_changes(listed, [&](const std::string& id) {
        return contest.read({}, [&](const View& view) {
            const Seed* seed = view.state.seeds.find(id);
            return seed != nullptr ? seed->digest : "";
        });
    });
}

std::string later_settings(const Settings& it) {
    const AwardRules& awards = it.awards;
    const bool is_usual = awards == AwardRules() && it.printed_pages == Settings().printed_pages;
    return added_field(it.main_group_id) +
           added_field(is_usual ? ""
                                : fmt::format("{} {} {} {} {} {} {}", awards.gold, awards.silver,
                                              awards.bronze, awards.ranks, awards.group_winners,
                                              awards.honorable_mention, it.printed_pages));
}

class Seeder {
public:
    explicit Seeder(Transaction& transaction) : transaction_(transaction), state_(transaction.state) {}

    void settle(const Defined<Settings>& defined) {
        const Settings& it = defined.item;
        if (!state_.settings.id.empty() && state_.settings.id != it.id) {
            throw InputError({.code = "other-contest",
                              .message = fmt::format(R"(the data directory holds the contest "{}", not "{}")",
                                                     state_.settings.id, it.id),
                              .hint = "Give each contest a directory of its own, with --data."});
        }
        const bool is_edited = differs(
            "settings", fmt::format("{} {} {} {} {} {} {} {} {} {} {} {}{}", it.id, it.name, it.formal_name,
                                    it.penalty.count(), it.scored, it.best_per_group, it.practice,
                                    it.languages, it.submissions_per_minute, it.connections,
                                    it.idle_limit.count(), it.worker_silence.count(), later_settings(it)));
        if (const std::optional<Settings> settings = with_edits_on_pages(it, is_edited)) {
            placed({.file = defined.place.file}, [&] { put_settings(transaction_, *settings); });
        }
        if (!defined.place.file.empty()) {
            transaction_.put(Seed{.id = from_files});
        }
        // Key by key, so that editing one leaves what the jury did to the others.
        Schedule schedule = state_.settings.schedule;
        if (differs("start", it.schedule.start ? time_text(*it.schedule.start) : "")) {
            const std::optional<Time> own =
                it.practice && !transaction_.phases.started ? transaction_.now : transaction_.phases.started;
            schedule.start = it.schedule.start ? it.schedule.start : own;
            schedule.countdown_pause.reset();
        }
        schedule.duration =
            differs("duration", span_text(it.schedule.duration)) ? it.schedule.duration : schedule.duration;
        schedule.freeze =
            differs("freeze", span_text(it.schedule.freeze)) ? it.schedule.freeze : schedule.freeze;
        placed({.file = defined.place.file}, [&] { reschedule(transaction_, schedule); });
    }

    void add_problems(const Definition& definition) {
        for (const auto& [defined, place] : definition.problems) {
            ContestProblem it = defined;
            const bool package_differs = differs("package/" + it.id, it.package.hash);
            const bool terms_differ =
                differs("terms/" + it.id, joined(differences_between(Terms(), it.terms)));
            const bool is_edited = differs(
                "problem/" + it.id, fmt::format("{} {} {} {} {} {}", it.label, it.ordinal, it.name,
                                                it.time_limit.value_or(Millis(0)).count(), it.rgb, it.color));
            const ContestProblem* old = state_.problems.find(it.id);
            if (is_edited || package_differs) {
                it.package = package_differs || old == nullptr ? it.package : old->package;
                // Or a corrected package would open a problem that was given a later time on the pages.
                it.terms = terms_differ || old == nullptr ? it.terms : old->terms;
                placed(place, [&] { put_problem(transaction_, it); });
            } else if (terms_differ && old != nullptr && old->terms != it.terms) {
                it = *old;
                it.terms = defined.terms;
                placed(place, [&] { put_problem(transaction_, it); });
            }
        }
    }

    void add_teams(const Definition& definition) {
        for (const Group& it : definition.groups) {
            if (differs("group/" + it.id, it.name + added_field(it.icpc_id))) {
                transaction_.put(it);
            }
        }
        for (const Organization& it : definition.organizations) {
            if (differs("organization/" + it.id,
                        fmt::format("{}\n{}\n{}", it.name, it.formal_name, it.country) +
                            added_field(it.icpc_id))) {
                transaction_.put(it);
            }
        }
        for (const Team& it : definition.teams) {
            add_team(it, {.state = state_,
                          .new_organizations = definition.organizations,
                          .new_groups = definition.groups});
        }
    }

    std::vector<Credentials> add_accounts(const Definition& definition, const PasswordChanges& passwords) {
        std::vector<Credentials> generated;
        for (const auto& [it, place] : definition.accounts) {
            if (!it.user_id.empty()) {
                add_member(definition, it);
                continue;
            }
            const Account* namesake = state_.account_named(it.username);
            if (namesake != nullptr && namesake->id != it.id &&
                state_.seeds.find("account/" + namesake->id) == nullptr) {
                refuse_at(
                    place, fmt::format("the username \"{}\" was given out on the server", it.username),
                    fmt::format("Use another, or the id \"{}\" to take that account over.", namesake->id));
            }
            Account account = static_cast<const Account&>(it);
            const bool is_changed = differs(
                "account/" + it.id, fmt::format("{}\n{}\n{} {}", it.username, it.name, it.type, it.team_id));
            seen_.insert(password_seed(it.id));
            const auto password = passwords.by_account.find(it.id);
            if (is_changed || password != passwords.by_account.end()) {
                restore_team(definition, it.team_id);
            }
            const Account* stored = state_.accounts.find(it.id);
            if (password != passwords.by_account.end()) {
                transaction_.put(Seed{.id = password_seed(it.id), .digest = password->second.hash});
                if (const Credentials slip = set_password(transaction_, account, password->second);
                    it.password.empty()) {
                    generated.push_back(slip);
                }
            } else if (is_changed || (stored == nullptr && added_teams_.contains(it.team_id))) {
                account.password_hash =
                    stored != nullptr ? stored->password_hash : state_.seeds.at(password_seed(it.id)).digest;
                transaction_.put(account);
            }
        }
        if (!passwords.hash_of_all.empty()) {
            transaction_.put(Seed{.id = all_passwords_seed, .digest = passwords.hash_of_all});
        }
        return generated;
    }

    void remove_what_is_gone() {
        for (const Seed& seed : state_.seeds.all()) {
            const std::size_t slash = seed.id.find('/');
            if (slash != std::string::npos && !seen_.contains(seed.id)) {
                remove(seed.id.substr(0, slash), seed.id.substr(slash + 1));
                transaction_.erase(seed);
            }
        }
    }

private:
    // What the pages can change goes key by key, so that an edit of the name never makes a contest public
    // again. Nothing if there is nothing to store.
    std::optional<Settings> with_edits_on_pages(Settings settings, bool is_edited) {
        const Settings& stored = state_.settings;
        const auto follow = [&](const char* key, auto Settings::* member, const auto& value) {
            if (!differs(std::string("setting-") + key, fmt::format("{}", value))) {
                settings.*member = stored.*member;
            }
            is_edited = is_edited || settings.*member != stored.*member;
        };
        follow("name", &Settings::name, settings.name);
        follow("visibility", &Settings::visibility, name_of(settings.visibility));
        follow("results", &Settings::private_results, settings.private_results);
        follow("scored", &Settings::scored, settings.scored);
        follow("penalty", &Settings::penalty, settings.penalty.count());
        follow("upsolving", &Settings::upsolving, settings.upsolving);
        follow("practice", &Settings::practice, settings.practice);
        follow("personal-duration", &Settings::personal_duration,
               settings.personal_duration.value_or(Millis(-1)).count());
        settings.best_per_group = settings.best_per_group && settings.scored;
        return is_edited ? std::optional(std::move(settings)) : std::nullopt;
    }

    // Fields that came after version 1 have digests of their own, so that an upgrade undoes no edit.
    void add_team(const Team& it, const Affiliations& names) {
        const Team* old = state_.teams.find(it.id);
        const bool is_edited =
            differs("team/" + it.id, fmt::format("{}\n{}\n{} {} {} {}", it.label, it.name, it.icpc_id,
                                                 it.organization_id, it.group_ids, it.hidden));
        Team team = is_edited || old == nullptr ? it : *old;
        if (!it.registered_name.empty() && differs("registered-name/" + it.id, it.registered_name)) {
            team.registered_name = it.registered_name;
        }
        if (!it.location.empty() && differs("location/" + it.id, it.location)) {
            team.location = it.location;
        }
        team.disqualified = old != nullptr && old->disqualified;
        if (old == nullptr && is_edited) {
            added_teams_.insert(it.id);
            transaction_.put(team);
        } else if (old != nullptr && team != *old) {
            transaction_.put(team);
            transaction_.log("edit team", fmt::format("{} ({}): {}", old->name, it.id,
                                                      joined(differences_between(*old, team, names))));
        }
    }

    void add_member(const Definition& definition, const Account& it) {
        if (differs("account/" + it.id,
                    fmt::format("{}\n{}\n{} {}", it.user_id, it.name, it.type, it.team_id))) {
            if (const Account* known = state_.account_of_user(it.user_id);
                known != nullptr && known->id != it.id) {
                transaction_.erase(*known);
            }
            restore_team(definition, it.team_id);
            transaction_.put(it);
        }
    }

    // One that was removed on the pages comes back with its account, once that is edited in the files.
    void restore_team(const Definition& definition, const std::string& id) {
        if (!id.empty() && state_.teams.find(id) == nullptr && added_teams_.insert(id).second) {
            transaction_.put(*std::ranges::find(definition.teams, id, &Team::id));
        }
    }

    bool differs(const std::string& id, const std::string& content) {
        seen_.insert(id);
        const Seed seed{.id = id, .digest = sha256(content)};
        if (const Seed* old = state_.seeds.find(id); old != nullptr && old->digest == seed.digest) {
            return false;
        }
        transaction_.put(seed);
        return true;
    }

    static void placed(const FileLine& place, const std::function<void()>& operation) {
        try {
            operation();
        } catch (const RequestError& refusal) {
            refuse_at(place, refusal.diagnostic().message, refusal.diagnostic().hint);
        }
    }

    // A team stays, hidden, since submissions and clarifications may name it.
    void remove(const std::string& kind, const std::string& id) {
        if (kind == "account" && state_.accounts.find(id) != nullptr) {
            erase_account(transaction_, state_.accounts.at(id));
        } else if (kind == "team" && state_.teams.find(id) != nullptr) {
            Team team = state_.teams.at(id);
            team.hidden = true;
            transaction_.put(team);
        } else if (kind == "problem" && state_.problems.find(id) != nullptr) {
            if (std::ranges::count(state_.submissions.all(), id, &Submission::problem_id) > 0 ||
                std::ranges::count(state_.clarifications.all(), id, &Clarification::problem_id) > 0) {
                refuse_at(
                    {},
                    fmt::format("the problem \"{}\" is no longer listed, but it has submissions or questions",
                                id),
                    "Put it back into problems.yaml, or use a new data directory.");
            }
            transaction_.erase(state_.problems.at(id));
        } else {
            return;
        }
        transaction_.log("remove " + kind, id);
    }

    Transaction& transaction_;
    const ContestState& state_;
    std::set<std::string> seen_;
    std::set<std::string> added_teams_;
};

// Nobody could run the contest without one.
Definition with_admin(Definition definition) {
    if (definition.needs_admin &&
        std::ranges::none_of(definition.accounts, [](const auto& it) { return it.item.type == "admin"; })) {
        DefinedAccount admin;
        admin.id = admin.username = admin.type = "admin";
        for (const auto& [account, place] : definition.accounts) {
            if (account.id == admin.id || lower_case(account.username) == admin.username) {
                refuse_at(place, "no account has the type admin",
                          "Add one, or leave this name to a generated one.");
            }
        }
        definition.accounts.insert(definition.accounts.begin(), {.item = admin});
    }
    return definition;
}

}  // namespace

bool came_from_files(const Contest& contest) {
    return contest.read({}, [](const View& view) { return view.state.seeds.find(from_files) != nullptr; });
}

std::vector<Credentials> seed(Contest& contest, const Definition& definition) {
    const Definition whole = with_admin(definition);
    const PasswordChanges passwords = changed_passwords(contest, whole);
    std::vector<Credentials> generated;
    contest.write(the_server(), [&](Transaction& transaction) {
        if (transaction.phases.finalized && transaction.settings().id == whole.settings.item.id) {
            spdlog::info("the results are final, so edits to the contest's files have no effect");
            return;
        }
        Seeder seeder(transaction);
        seeder.settle(whole.settings);
        seeder.add_problems(whole);
        seeder.add_teams(whole);
        generated = seeder.add_accounts(whole, passwords);
        seeder.remove_what_is_gone();
    });
    return generated;
}

}  // namespace judge::contest
