#include "judge/contest/accounts/password_checker.hpp"

#include <unistd.h>

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <future>
#include <tuple>

#include "judge/base/codecs/crypto.hpp"
#include "judge/base/codecs/sha256.hpp"
#include "judge/base/text/text.hpp"
#include "judge/contest/request_error.hpp"

namespace judge::contest {
namespace {

// So that pages and judging go first when everyone logs in at once. On Linux each thread has its own
// priority, and may not take it back, so this has a thread to itself.
bool is_password_at_low_priority(const std::string& hash, std::string_view password) {
    const auto check = [&] {
        std::ignore = ::nice(5);
        return is_password(hash, password);
    };
    return std::async(std::launch::async, check).get();
}

}  // namespace

void refuse_password() {
    throw RequestError(ErrorKind::unknown_user, "the username or the password is wrong",
                       "Check both; the jury can give you a new password.");
}

PasswordChecker::PasswordChecker() : salt_(random_token()) {}

std::string PasswordChecker::fingerprint(const std::string& name, std::string_view password) const {
    return Digest().add(salt_).add(name).add(password).hex();
}

bool PasswordChecker::remembers(const std::string& name, std::string_view password) {
    const std::scoped_lock lock(mutex_);
    return matched_.contains(fingerprint(name, password));
}

std::size_t PasswordChecker::wrong_tries(const std::string& client) const {
    const auto found = wrong_.find(client);
    return found == wrong_.end() ? 0 : found->second.count;
}

void PasswordChecker::check_rate_limit(const PasswordTry& attempt, const std::string& client) {
    constexpr std::chrono::minutes guessing_window{1};
    if (std::chrono::abs(attempt.time - swept_) > std::chrono::seconds(1)) {
        swept_ = attempt.time;
        std::erase_if(wrong_,
                      [&](const auto& entry) { return swept_ - entry.second.since >= guessing_window; });
    }
    const bool is_suspect = wrong_tries(attempt.address) >= most_wrong_passwords_of_address;
    if (wrong_tries(client) >= (is_suspect ? 1 : most_wrong_passwords)) {
        throw RequestError(
            ErrorKind::too_fast,
            is_suspect ? "there were too many wrong passwords from this address"
                       : fmt::format("there were {} wrong passwords for this username", most_wrong_passwords),
            "Wait a minute, then try again.");
    }
}

void PasswordChecker::check(const PasswordTry& attempt, const std::string& hash) {
    static const std::string decoy_hash = generate_password().hash;
    const std::string client = Digest().add(attempt.address).add(attempt.name).hex();
    const std::string print = fingerprint(attempt.name, attempt.password);
    std::unique_lock lock(mutex_);
    check_rate_limit(attempt, client);
    if (const auto found = matched_.find(print); found != matched_.end()) {
        if (found->second == hash) {
            return;
        }
        matched_.erase(found);
    }
    lock.unlock();
    const bool is_right =
        is_password_at_low_priority(hash.empty() ? decoy_hash : hash, attempt.password) && !hash.empty();
    lock.lock();
    if (is_right) {
        matched_[print] = hash;
        return;
    }
    for (const std::string& key : {attempt.address, client}) {
        ++wrong_.try_emplace(key, Tries{.since = attempt.time}).first->second.count;
    }
    if (wrong_tries(client) == most_wrong_passwords) {
        spdlog::warn("{} is locked out of {} for a minute, after wrong passwords", attempt.address,
                     excerpt(attempt.name, Bytes{60}));
    }
    refuse_password();
}

}  // namespace judge::contest
