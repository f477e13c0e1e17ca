#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "judge/base/files/files.hpp"

struct crypto_hash_sha256_state;  // NOLINT(readability-identifier-naming): libsodium's

namespace judge {

// A digest of several values. Each is hashed with its length, so ("ab", "c") differs from ("a", "bc").
class Digest {
public:
    Digest();
    ~Digest();

    Digest& add(std::string_view field);
    std::string hex() const;

private:
    std::unique_ptr<crypto_hash_sha256_state> state_;
};

// As `sha256sum` prints them.
std::string sha256(std::string_view data);
std::string sha256_of_file(const fs::path& path);

}  // namespace judge
