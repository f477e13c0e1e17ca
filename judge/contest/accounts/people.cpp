#include "judge/contest/accounts/people.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <thread>

#include "judge/base/parallel.hpp"
#include "judge/base/text/text.hpp"
#include "judge/contest/rules/judgements.hpp"
#include "judge/contest/state/differences.hpp"

namespace judge::contest {

Credentials with_team(Credentials credentials, const Team& team, std::string organization) {
    credentials.name = team.name;
    credentials.team_id = team.id;
    credentials.organization = std::move(organization);
    credentials.seat = team.seat() == team.id ? "" : team.seat();
    return credentials;
}

std::string checked_name(std::string_view text, std::string_view what) {
    std::string name = checked_text(text, what, longest_name);
    if (printable_line(name) != name) {
        throw RequestError(ErrorKind::invalid,
                           fmt::format("{} holds a control character: {}", what, printable_line(name)),
                           "Retype it on one line.");
    }
    return name;
}

std::string checked_username(std::string_view text) {
    std::string username = checked_name(text, "the username");
    if (contains(username, ":")) {
        throw RequestError(ErrorKind::invalid, fmt::format("the username \"{}\" holds a colon", username),
                           "Leave it out: in HTTP a colon ends the username.");
    }
    return username;
}

void require_long_password(std::string_view password) {
    if (password.size() < 8) {
        throw RequestError(ErrorKind::invalid, "the password has fewer than 8 characters",
                           "Choose a longer one.");
    }
}

bool is_country_code(std::string_view text) {
    return text.size() == 3 &&
           std::ranges::all_of(text, [](char letter) { return letter >= 'A' && letter <= 'Z'; });
}

void require_account_type(const std::string& type) {
    if (!role_of(type)) {
        const std::vector<std::string> types{"team",    "judge",   "admin", "balloon",
                                             "printer", "analyst", "staff"};
        throw RequestError(ErrorKind::invalid,
                           fmt::format("there is no type of account \"{}\"", excerpt(type, Bytes{40})),
                           suggest(type, types));
    }
}

void require_free_username(const ContestState& state, const std::string& username) {
    if (state.account_named(username) != nullptr) {
        throw RequestError(ErrorKind::conflict, fmt::format("the username \"{}\" is taken", username),
                           "Choose another.");
    }
}

std::size_t hashing_threads() {
    return std::clamp(std::thread::hardware_concurrency(), 1U, 4U);
}

std::vector<Password> make_passwords(const std::vector<std::string>& given) {
    std::vector<Password> passwords(given.size());
    parallel_for(given.size(), hashing_threads(), [&](std::size_t index) {
        const std::string& text = given[index];
        passwords[index] =
            text.empty() ? generate_password() : Password{.text = text, .hash = hash_password(text)};
    });
    return passwords;
}

Credentials set_password(Transaction& transaction, Account account, const Password& password) {
    transaction.require_admin();
    if (!account.user_id.empty()) {
        throw RequestError(
            ErrorKind::conflict,
            fmt::format("the password of {} is the site's, and not this contest's", account.username),
            "Reset it on the site's page of their group.");
    }
    for (const std::string& session : transaction.state.sessions_of(account.id)) {
        transaction.erase(transaction.state.sessions.at(session));
    }
    account.password_hash = password.hash;
    transaction.put(account);
    const Team* team = transaction.state.teams.find(account.team_id);
    const Credentials credentials{
        .username = account.username, .password = password.text, .type = account.type, .name = account.name};
    return team == nullptr ? credentials
                           : with_team(credentials, *team,
                                       Affiliations{.state = transaction.state}.organization_of(*team));
}

Credentials reset_password(Transaction& transaction, const std::string& account_id,
                           const Password& password) {
    const Account& account = transaction.state.accounts.at(account_id);
    transaction.log("reset password", account.username);
    return set_password(transaction, account, password);
}

Credentials add_account(Transaction& transaction, std::string_view username, const std::string& type,
                        const Password& password) {
    require_account_type(type);
    Account account{.username = checked_username(username), .type = type};
    if (type == "team") {
        throw RequestError(ErrorKind::invalid, "a team's account comes with its team",
                           "Add the team, or import a roster.");
    }
    require_free_username(transaction.state, account.username);
    const bool is_free =
        is_identifier(account.username) && transaction.state.accounts.find(account.username) == nullptr;
    account.id = is_free ? account.username : random_token(6);
    transaction.log("add account", fmt::format("{} ({})", account.username, type));
    return set_password(transaction, account, password);
}

void erase_account(Transaction& transaction, const Account& account) {
    for (const std::string& session : transaction.state.sessions_of(account.id)) {
        transaction.erase(transaction.state.sessions.at(session));
    }
    transaction.erase(account);
}

void remove_account(Transaction& transaction, const std::string& account_id) {
    transaction.require_admin();
    const Account& account = transaction.state.accounts.at(account_id);
    // The count is for two admins who remove each other at the same moment.
    if (account.id == transaction.viewer.account_id ||
        (account.type == "admin" && transaction.viewer.user_id.empty() &&
         std::ranges::count(transaction.state.accounts.all(), account.type, &Account::type) == 1)) {
        throw RequestError(ErrorKind::conflict, "you cannot remove your own account, or the last admin's",
                           "Have another admin do it.");
    }
    erase_account(transaction, account);
    transaction.log("remove account", fmt::format("{} ({})", account.username, account.type));
}

void disqualify(Transaction& transaction, const std::string& team_id, bool disqualified,
                std::string_view reason) {
    transaction.require_admin();
    transaction.require_unsettled();
    Team team = transaction.state.teams.at(team_id);
    const std::string why = checked_text(reason, "the reason", longest_reason);
    if (team.disqualified != disqualified) {
        team.disqualified = disqualified;
        transaction.put(team);
        transaction.log(disqualified ? "disqualify" : "reinstate",
                        fmt::format("{} ({}): {}", team.name, team.id, why));
    }
}

}  // namespace judge::contest
