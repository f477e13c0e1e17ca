#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>

namespace judge::web {

// Keeps what is costly to make until its version changes, and makes it once however many ask. Thread-safe.
class Cache {
public:
    // With `lax`, what took long to make may be served out of date for ten times as long, which bounds the
    // share of a core that it takes, and also to those who ask while it is being made again.
    enum class Age { exact, lax };

    template <typename Make>
    auto get(const std::string& key, const std::string& version, Age age, Make make) {
        using Value = std::invoke_result_t<Make>;
        return std::static_pointer_cast<const Value>(
            get_any(key, version, age,
                    [&]() -> std::shared_ptr<const void> { return std::make_shared<const Value>(make()); }));
    }

private:
    struct Entry {
        std::mutex making;
        // These are under the cache's own mutex.
        std::string version;
        bool is_costly = false;
        std::shared_ptr<const void> value;
        std::chrono::steady_clock::time_point tolerable_until;
    };

    std::shared_ptr<const void> get_any(const std::string& key, const std::string& version, Age age,
                                        const std::function<std::shared_ptr<const void>()>& make);

    std::mutex mutex_;
    std::map<std::string, Entry> entries_;
};

}  // namespace judge::web
