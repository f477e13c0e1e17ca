#pragma once

#include "judge/base/codecs/crypto.hpp"
#include "judge/contest/state/transaction.hpp"

namespace judge::contest {

constexpr Bytes longest_name{256};

// What goes on a slip. A password is known only at the moment when it is set.
struct Credentials {
    std::string username;
    std::string password;
    std::string type;
    std::string name;
    std::string team_id{};
    std::string organization{};
    std::string seat{};        // empty if it would only repeat the team's id
    std::string contest_id{};  // for a contest's own account, where a site has others
};

Credentials with_team(Credentials credentials, const Team& team, std::string organization);

// On one line, and trimmed.
std::string checked_name(std::string_view text, std::string_view what);
std::string checked_username(std::string_view text);
// Of one that a person has chosen.
void require_long_password(std::string_view password);
// Three capitals, as in ISO 3166-1.
bool is_country_code(std::string_view text);
// Refuses a type that we do not have.
void require_account_type(const std::string& type);
void require_free_username(const ContestState& state, const std::string& username);

std::size_t hashing_threads();
// Hashes those that are given and generates the others, on several threads. Call it outside any transaction.
std::vector<Password> make_passwords(const std::vector<std::string>& given);
// Keeps the account with this password, and ends its sessions.
Credentials set_password(Transaction& transaction, Account account, const Password& password);

Credentials reset_password(Transaction& transaction, const std::string& account_id, const Password& password);
// For the jury or the staff; a team's comes with its team.
Credentials add_account(Transaction& transaction, std::string_view username, const std::string& type,
                        const Password& password);
// With its sessions.
void erase_account(Transaction& transaction, const Account& account);
// An admin cannot remove their own, so one admin always remains.
void remove_account(Transaction& transaction, const std::string& account_id);
void disqualify(Transaction& transaction, const std::string& team_id, bool disqualified,
                std::string_view reason);

}  // namespace judge::contest
