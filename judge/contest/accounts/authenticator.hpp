#pragma once

#include <set>

#include "judge/contest/accounts/password_checker.hpp"
#include "judge/contest/contest.hpp"

namespace judge::contest {

constexpr std::size_t most_sessions = 16;  // for one account
constexpr std::chrono::days session_length{7};

// Tells who is asking. Thread-safe.
class Authenticator {
public:
    explicit Authenticator(Contest& contest) : contest_(contest) {}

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
    struct UnstoredSession {
        Session session;
        std::string password_hash;  // a new password ends it
    };

    // False if the database cannot be written.
    bool try_to_store(const Viewer& actor, const std::function<void(Transaction&)>& change);
    Account account_with(std::string_view username, std::string_view password, const std::string& address);

    Contest& contest_;
    PasswordChecker passwords_;
    mutable std::mutex mutex_;
    std::vector<UnstoredSession> unstored_;
    std::set<std::string> ended_;  // sessions that are still to be erased
};

}  // namespace judge::contest
