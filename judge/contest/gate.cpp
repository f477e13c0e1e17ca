#include "judge/contest/gate.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include "judge/base/sha256.hpp"
#include "judge/base/text.hpp"
#include "judge/contest/secrets.hpp"

namespace judge::contest {
namespace {

constexpr std::size_t most_sessions = 16;  // for one account
constexpr std::chrono::minutes guessing_window{1};

[[noreturn]] void refuse_password() {
    throw Refusal(Ground::unknown_user, "the username or the password is wrong",
                  "Check both; the jury can give you a new password.");
}

}  // namespace

Gate::Gate(Contest& contest)
    : contest_(contest), salt_(random_token()), decoy_hash_(generate_password().hash) {}

std::string Gate::fingerprint(std::string_view username, std::string_view password) const {
    return Digest().add(salt_).add(lower_case(trimmed(username))).add(password).hex();
}

bool Gate::remembers(std::string_view username, std::string_view password) {
    const std::scoped_lock lock(mutex_);
    return matched_.contains(fingerprint(username, password));
}

void Gate::require_patience(const std::string& asker) {
    const Time now = contest_.now();
    if (std::chrono::abs(now - swept_) > std::chrono::seconds(1)) {
        swept_ = now;
        std::erase_if(wrong_, [&](const auto& entry) { return now - entry.second.since >= guessing_window; });
    }
    if (const auto found = wrong_.find(asker);
        found != wrong_.end() && found->second.count >= most_wrong_passwords) {
        throw Refusal(Ground::too_fast,
                      fmt::format("there were {} wrong passwords for this username", most_wrong_passwords),
                      "Wait a minute, then try again.");
    }
}

Account Gate::account_with(std::string_view username, std::string_view password, const std::string& address) {
    const std::string asker = Digest().add(address).add(lower_case(trimmed(username))).hex();
    const std::string print = fingerprint(username, password);
    Account account = contest_.read({}, [&](const View& view) {
        const Account* found = view.ledger.account_named(trimmed(username));
        return found != nullptr ? *found : Account{.password_hash = decoy_hash_};
    });
    {
        const std::scoped_lock lock(mutex_);
        require_patience(asker);
        if (const auto found = matched_.find(print); found != matched_.end()) {
            if (found->second == account.password_hash) {
                return account;
            }
            matched_.erase(found);
        }
    }
    const bool is_right = is_password(account.password_hash, password) && !account.id.empty();
    const std::scoped_lock lock(mutex_);
    if (!is_right) {
        if (++wrong_.try_emplace(asker, Tries{.since = contest_.now()}).first->second.count ==
            most_wrong_passwords) {
            spdlog::warn("{} is locked out of {} for a minute, after wrong passwords", address,
                         excerpt(username, Bytes{60}));
        }
        refuse_password();
    }
    matched_[print] = account.password_hash;
    return account;
}

Viewer Gate::check(std::string_view username, std::string_view password, const std::string& address) {
    return viewer_of(account_with(username, password, address));
}

std::string Gate::log_in(std::string_view username, std::string_view password, const std::string& address) {
    const Account account = account_with(username, password, address);
    std::string secret = random_token();
    contest_.write(viewer_of(account), [&](Edit& edit) {
        const Account* current = edit.ledger.accounts.find(account.id);
        if (current == nullptr || current->password_hash != account.password_hash) {
            refuse_password();
        }
        if (const auto sessions = edit.ledger.sessions_of(account.id); sessions.size() >= most_sessions) {
            edit.erase(edit.ledger.sessions.at(sessions.front()));
        }
        edit.put(
            Session{.id = sha256(secret), .account_id = account.id, .expires = edit.now + session_length});
    });
    return secret;
}

void Gate::log_out(std::string_view secret) {
    contest_.write({}, [&](Edit& edit) {
        if (const Session* session = edit.ledger.sessions.find(sha256(secret))) {
            edit.erase(*session);
        }
    });
}

Viewer Gate::viewer_in(std::string_view secret) const {
    const std::string id = sha256(secret);
    return contest_.read({}, [&](const View& view) {
        const Session* session = view.ledger.sessions.find(id);
        const Account* account = session != nullptr && view.now < session->expires
                                     ? view.ledger.accounts.find(session->account_id)
                                     : nullptr;
        return account != nullptr ? viewer_of(*account) : Viewer{};
    });
}

}  // namespace judge::contest
