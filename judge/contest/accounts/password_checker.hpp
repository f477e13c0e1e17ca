#pragma once

#include <mutex>
#include <string>
#include <unordered_map>

#include "judge/base/time.hpp"

namespace judge::contest {

constexpr std::size_t most_wrong_passwords = 10;  // a minute, for one name from one address
// After so many a minute from one address, each name has one try there. That slows someone who tries many
// names, and still lets in their classmates.
constexpr std::size_t most_wrong_passwords_of_address = 200;

struct PasswordTry {
    std::string name;  // spelt the one way by which its account is found
    std::string password;
    std::string address;
    Time time;
};

[[noreturn]] void refuse_password();

// Limits guessing, and spares a client of the API the hashing of each request. Thread-safe.
class PasswordChecker {
public:
    PasswordChecker();

    // Refuses a wrong password, and any at all after too many wrong ones. `hash` is empty for an unknown
    // name.
    void check(const PasswordTry& attempt, const std::string& hash);
    // Whether `check` will answer without hashing.
    bool remembers(const std::string& name, std::string_view password);

private:
    struct Tries {
        Time since;
        std::size_t count = 0;
    };

    std::string fingerprint(const std::string& name, std::string_view password) const;
    // These need the mutex held.
    std::size_t wrong_tries(const std::string& client) const;
    void check_rate_limit(const PasswordTry& attempt, const std::string& client);

    std::string salt_;
    std::mutex mutex_;
    std::unordered_map<std::string, std::string> matched_;  // from a fingerprint to the hash that it matched
    std::unordered_map<std::string, Tries> wrong_;          // by address, and by address with name
    Time swept_;
};

}  // namespace judge::contest
