#include "judge/contest/accounts/authenticator.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <utility>

#include "judge/base/codecs/crypto.hpp"
#include "judge/base/codecs/sha256.hpp"
#include "judge/base/text/text.hpp"

namespace judge::contest {

bool Authenticator::remembers(std::string_view username, std::string_view password) {
    return passwords_.remembers(lower_case(trimmed(username)), password);
}

Account Authenticator::account_with(std::string_view username, std::string_view password,
                                    const std::string& address) {
    Account account = contest_.read({}, [&](const View& view) {
        const Account* found = view.state.account_named(trimmed(username));
        return found != nullptr ? *found : Account();
    });
    passwords_.check({.name = lower_case(trimmed(username)),
                      .password = std::string(password),
                      .address = address,
                      .time = contest_.now()},
                     account.password_hash);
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
