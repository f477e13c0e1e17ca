#include "judge/contest/accounts/authenticator.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <utility>

#include "judge/base/codecs/crypto.hpp"
#include "judge/base/codecs/sha256.hpp"
#include "judge/base/text/text.hpp"

namespace judge::contest {
namespace {

constexpr std::size_t most_sessions = 16;  // for one account
constexpr std::chrono::minutes guessing_window{1};

[[noreturn]] void refuse_password() {
    throw RequestError(ErrorKind::unknown_user, "the username or the password is wrong",
                       "Check both; the jury can give you a new password.");
}

}  // namespace

Authenticator::Authenticator(Contest& contest)
    : contest_(contest), salt_(random_token()), decoy_hash_(generate_password().hash) {}

std::string Authenticator::fingerprint(std::string_view username, std::string_view password) const {
    return Digest().add(salt_).add(lower_case(trimmed(username))).add(password).hex();
}

bool Authenticator::remembers(std::string_view username, std::string_view password) {
    const std::scoped_lock lock(mutex_);
    return matched_.contains(fingerprint(username, password));
}

void Authenticator::check_rate_limit(const std::string& client) {
    const Time now = contest_.now();
    if (std::chrono::abs(now - swept_) > std::chrono::seconds(1)) {
        swept_ = now;
        std::erase_if(wrong_, [&](const auto& entry) { return now - entry.second.since >= guessing_window; });
    }
    if (const auto found = wrong_.find(client);
        found != wrong_.end() && found->second.count >= most_wrong_passwords) {
        throw RequestError(
            ErrorKind::too_fast,
            fmt::format("there were {} wrong passwords for this username", most_wrong_passwords),
            "Wait a minute, then try again.");
    }
}

Account Authenticator::account_with(std::string_view username, std::string_view password,
                                    const std::string& address) {
    const std::string client = Digest().add(address).add(lower_case(trimmed(username))).hex();
    const std::string print = fingerprint(username, password);
    Account account = contest_.read({}, [&](const View& view) {
        const Account* found = view.state.account_named(trimmed(username));
        return found != nullptr ? *found : Account{.password_hash = decoy_hash_};
    });
    {
        const std::scoped_lock lock(mutex_);
        check_rate_limit(client);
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
        if (++wrong_.try_emplace(client, Tries{.since = contest_.now()}).first->second.count ==
            most_wrong_passwords) {
            spdlog::warn("{} is locked out of {} for a minute, after wrong passwords", address,
                         excerpt(username, Bytes{60}));
        }
        refuse_password();
    }
    matched_[print] = account.password_hash;
    return account;
}

Viewer Authenticator::check(std::string_view username, std::string_view password,
                            const std::string& address) {
    return viewer_of(account_with(username, password, address));
}

bool Authenticator::try_to_store(const Viewer& actor, const std::function<void(Transaction&)>& change) {
    std::unique_lock lock(mutex_);
    const std::set<std::string> ended = ended_;
    lock.unlock();
    try {
        contest_.write(actor, [&](Transaction& transaction) {
            for (const std::string& id : ended) {
                if (const Session* session = transaction.state.sessions.find(id)) {
                    transaction.erase(*session);
                }
            }
            change(transaction);
        });
    } catch (const DiagnosedError& error) {
        const auto* request_error = dynamic_cast<const RequestError*>(&error);
        if (request_error != nullptr && request_error->kind() == ErrorKind::unknown_user) {
            throw;
        }
        spdlog::warn("a login or a logout is kept only in memory: {}", error.what());
        return false;
    }
    lock.lock();
    std::erase_if(ended_, [&](const std::string& id) { return ended.contains(id); });
    return true;
}

std::string Authenticator::log_in(std::string_view username, std::string_view password,
                                  const std::string& address) {
    const Account account = account_with(username, password, address);
    std::string secret = random_token();
    const Session session{
        .id = sha256(secret), .account_id = account.id, .expires = contest_.now() + session_length};
    const bool is_stored = try_to_store(viewer_of(account), [&](Transaction& transaction) {
        const Account* current = transaction.state.accounts.find(account.id);
        if (current == nullptr || current->password_hash != account.password_hash) {
            refuse_password();
        }
        if (const auto sessions = transaction.state.sessions_of(account.id);
            sessions.size() >= most_sessions) {
            transaction.erase(transaction.state.sessions.at(sessions.front()));
        }
        transaction.put(session);
    });
    if (!is_stored) {
        const std::scoped_lock lock(mutex_);
        const auto is_own = [&](const UnstoredSession& it) { return it.session.account_id == account.id; };
        if (std::cmp_greater_equal(std::ranges::count_if(unstored_, is_own), most_sessions)) {
            unstored_.erase(std::ranges::find_if(unstored_, is_own));
        }
        unstored_.push_back({.session = session, .password_hash = account.password_hash});
    }
    return secret;
}

void Authenticator::log_out(std::string_view secret) {
    const std::string id = sha256(secret);
    const bool is_stored =
        contest_.read({}, [&](const View& view) { return view.state.sessions.find(id) != nullptr; });
    std::unique_lock lock(mutex_);
    std::erase_if(unstored_, [&](const UnstoredSession& it) { return it.session.id == id; });
    if (is_stored) {
        ended_.insert(id);
        lock.unlock();
        try_to_store({}, [](Transaction&) {});
    }
}

Viewer Authenticator::viewer_in(std::string_view secret) const {
    const std::string id = sha256(secret);
    std::unique_lock lock(mutex_);
    if (ended_.contains(id)) {
        return {};
    }
    const auto found = std::ranges::find(
        unstored_, id, [](const UnstoredSession& it) -> const std::string& { return it.session.id; });
    const std::optional<UnstoredSession> unstored =
        found != unstored_.end() ? std::optional(*found) : std::nullopt;
    lock.unlock();
    return contest_.read({}, [&](const View& view) {
        const Session* session = unstored ? &unstored->session : view.state.sessions.find(id);
        const Account* account = session != nullptr && view.now < session->expires
                                     ? view.state.accounts.find(session->account_id)
                                     : nullptr;
        return account != nullptr && (!unstored || unstored->password_hash == account->password_hash)
                   ? viewer_of(*account)
                   : Viewer{};
    });
}

}  // namespace judge::contest
