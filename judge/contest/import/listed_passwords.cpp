#include "judge/contest/import/listed_passwords.hpp"

#include <mutex>

#include "judge/base/codecs/sha256.hpp"
#include "judge/base/parallel.hpp"

namespace judge::contest {

std::string password_seed(const std::string& account_id) {
    return "password/" + account_id;
}

PasswordChanges password_changes(const std::vector<ListedPassword>& listed,
                                 const std::function<std::string(const std::string&)>& stored_digest) {
    Digest digest;
    for (const ListedPassword& it : listed) {
        digest.add(it.account_id).add(it.user_id.empty() ? it.text : it.text + "\n" + it.user_id);
    }
    const std::string all = digest.hex();
    if (is_password(stored_digest(all_passwords_seed), all)) {
        return {};
    }
    PasswordChanges changes{.hash_of_all = hash_password(all)};
    std::mutex mutex;
    parallel_for(listed.size(), hashing_threads(), [&](std::size_t index) {
        const ListedPassword& it = listed[index];
        const std::string before = stored_digest(password_seed(it.account_id));
        if (it.user_id.empty() && (before.empty() || (!it.text.empty() && !is_password(before, it.text)))) {
            Password password = make_passwords({it.text}).front();
            const std::scoped_lock lock(mutex);
            changes.by_account[it.account_id] = std::move(password);
        }
    });
    return changes;
}

}  // namespace judge::contest
