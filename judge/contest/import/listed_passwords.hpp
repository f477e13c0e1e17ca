#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "judge/contest/accounts/people.hpp"

// Which passwords of an accounts file are new since it was last read. Whatever is stored of them is as slow
// to guess from as an account's own hash.
namespace judge::contest {

// The seed for them all, by which an unchanged file costs one hash.
constexpr const char* all_passwords_seed = "passwords";
std::string password_seed(const std::string& account_id);

struct ListedPassword {
    std::string account_id;
    std::string text;       // empty to have one generated
    std::string user_id{};  // of the site's user whom the account stands for; it then has no password
};

struct PasswordChanges {
    std::map<std::string, Password> by_account{};
    std::string hash_of_all{};  // empty if it is as it was
};

// `stored_digest` gives a seed's, or an empty one. Several threads call it.
PasswordChanges password_changes(const std::vector<ListedPassword>& listed,
                                 const std::function<std::string(const std::string&)>& stored_digest);

}  // namespace judge::contest
