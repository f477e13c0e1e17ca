#include "judge/contest/accounts/people.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <thread>

#include "judge/base/parallel.hpp"
#include "judge/base/text/text.hpp"
#include "judge/contest/rules/judgements.hpp"

namespace judge::contest {

std::string checked_name(std::string_view text, std::string_view what) {
    std::string name = checked_text(text, what, longest_name);
    if (printable_line(name) != name) {
        throw Refusal(Ground::invalid,
                      fmt::format("{} holds a control character: {}", what, printable_line(name)),
                      "Retype it on one line.");
    }
    return name;
}

std::string checked_username(std::string_view text) {
    std::string username = checked_name(text, "the username");
    if (contains(username, ":")) {
        throw Refusal(Ground::invalid, fmt::format("the username \"{}\" holds a colon", username),
                      "Leave it out: in HTTP a colon ends the username.");
    }
    return username;
}

bool is_country_code(std::string_view text) {
    return text.size() == 3 &&
           std::ranges::all_of(text, [](char letter) { return letter >= 'A' && letter <= 'Z'; });
}

void require_account_type(const std::string& type) {
    if (!role_of(type)) {
        const std::vector<std::string> types{"team", "judge", "admin", "analyst", "staff"};
        throw Refusal(Ground::invalid,
                      fmt::format("there is no type of account \"{}\"", excerpt(type, Bytes{40})),
                      suggest(type, types));
    }
}

std::vector<Password> make_passwords(const std::vector<std::string>& given) {
    std::vector<Password> passwords(given.size());
    const std::size_t lanes = std::clamp(std::thread::hardware_concurrency(), 1U, 4U);
    parallel_for(given.size(), lanes, [&](std::size_t index) {
        const std::string& text = given[index];
        passwords[index] =
            text.empty() ? generate_password() : Password{.text = text, .hash = hash_password(text)};
    });
    return passwords;
}

Credentials set_password(Edit& edit, Account account, const Password& password) {
    edit.require_admin();
    for (const std::string& session : edit.ledger.sessions_of(account.id)) {
        edit.erase(edit.ledger.sessions.at(session));
    }
    account.password_hash = password.hash;
    edit.put(account);
    const Team* team = edit.ledger.teams.find(account.team_id);
    return {.username = account.username,
            .password = password.text,
            .type = account.type,
            .name = team != nullptr ? team->name : account.name};
}

Credentials reset_password(Edit& edit, const std::string& account_id, const Password& password) {
    const Account& account = edit.ledger.accounts.at(account_id);
    edit.log("reset password", account.username);
    return set_password(edit, account, password);
}

Credentials add_account(Edit& edit, std::string_view username, const std::string& type,
                        const Password& password) {
    require_account_type(type);
    Account account{.username = checked_username(username), .type = type};
    if (type == "team") {
        throw Refusal(Ground::invalid, "a team's account comes with its team",
                      "Import a roster; one row will do.");
    }
    if (edit.ledger.account_named(account.username) != nullptr) {
        throw Refusal(Ground::conflict, fmt::format("the username \"{}\" is taken", account.username),
                      "Choose another.");
    }
    const bool is_free =
        is_identifier(account.username) && edit.ledger.accounts.find(account.username) == nullptr;
    account.id = is_free ? account.username : random_token(6);
    edit.log("add account", fmt::format("{} ({})", account.username, type));
    return set_password(edit, account, password);
}

void disqualify(Edit& edit, const std::string& team_id, bool disqualified, std::string_view reason) {
    edit.require_admin();
    edit.require_unsettled();
    Team team = edit.ledger.teams.at(team_id);
    const std::string why = checked_text(reason, "the reason", longest_reason);
    if (team.disqualified != disqualified) {
        team.disqualified = disqualified;
        edit.put(team);
        edit.log(disqualified ? "disqualify" : "reinstate",
                 fmt::format("{} ({}): {}", team.name, team.id, why));
    }
}

}  // namespace judge::contest
