#pragma once

#include <set>

#include "judge/contest/contest.hpp"

namespace judge::contest {

constexpr std::size_t most_wrong_passwords = 10;  // a minute, for one name from one address
constexpr std::chrono::days session_length{7};

// Tells who is asking. Thread-safe.
class Authenticator {
public:
    explicit Authenticator(Contest& contest);

    // Refuses a wrong password, and any at all after too many wrong ones.
    Viewer check(std::string_view username, std::string_view password, const std::string& address);
    // Whether `check` will answer without hashing.
    bool remembers(std::string_view username, std::string_view password);

    // Returns the secret of a new session. If the database cannot take it, it lasts until the server
    // stops, so that the jury can get in to see why.
    std::string log_in(std::string_view username, std::string_view password, const std::string& address);
    void log_out(std::string_view secret);
    // A visitor, if there is no such session.
    Viewer viewer_in(std::string_view secret) const;

private:
    struct Tries {
        Time since;
        std::size_t count = 0;
    };

    struct UnstoredSession {
        Session session;
        std::string password_hash;  // a new password ends it
    };

    // False if the database cannot be written.
    bool try_to_store(const Viewer& actor, const std::function<void(Transaction&)>& change);
    Account account_with(std::string_view username, std::string_view password, const std::string& address);
    std::string fingerprint(std::string_view username, std::string_view password) const;
    void check_rate_limit(const std::string& client);

    Contest& contest_;
    std::string salt_;
    std::string decoy_hash_;
    mutable std::mutex mutex_;
    // A client of the API sends its password every time. From its fingerprint to the hash that it matched.
    std::unordered_map<std::string, std::string> matched_;
    std::unordered_map<std::string, Tries> wrong_;
    Time swept_;
    std::vector<UnstoredSession> unstored_;
    std::set<std::string> ended_;  // sessions that are still to be erased
};

}  // namespace judge::contest
