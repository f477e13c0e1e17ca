#pragma once

#include "judge/contest/accounts/password_checker.hpp"
#include "judge/site/site.hpp"

namespace judge::site {

// Several classes behind one address can register at once, and a script cannot go on for long.
constexpr std::size_t most_registrations = 150;
constexpr std::chrono::minutes registration_window{10};

struct Login {
    std::string username{};
    std::string password{};
    std::string address{};  // of the client
};

struct RegistrationRequest {
    Login login{};
    std::string name{};
    std::string code{};  // the site's or a group's
};

// Tells which of the site's users is asking, and lets them register and change their password. Thread-safe.
class Logins {
public:
    explicit Logins(Site& site) : site_(site) {}

    // Refuses a wrong password, and any at all after too many wrong ones.
    User check(const Login& login);
    // Whether `check` will answer without hashing.
    bool remembers(std::string_view username, std::string_view password);

    // Returns its secret.
    std::string start_session(const User& user);
    void end_session(std::string_view secret);
    // A visitor, if there is no such session.
    User user_in_session(std::string_view secret);

    User register_user(const RegistrationRequest& request);
    // Ends all of the user's sessions, and returns them as they are now.
    User change_password(const Login& present, std::string_view new_password);

private:
    void count_registration(const std::string& address);

    Site& site_;
    contest::PasswordChecker passwords_;
    std::mutex mutex_;
    std::multimap<std::string, Time> registrations_;  // by address
};

}  // namespace judge::site
