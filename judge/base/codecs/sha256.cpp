#include "judge/base/codecs/sha256.hpp"

#include <fcntl.h>
#include <sodium/crypto_hash_sha256.h>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

namespace judge {
namespace {

crypto_hash_sha256_state fresh_state() {
    crypto_hash_sha256_state state;
    crypto_hash_sha256_init(&state);
    return state;
}

void feed(crypto_hash_sha256_state& state, std::string_view data) {
    crypto_hash_sha256_update(&state, reinterpret_cast<const unsigned char*>(data.data()), data.size());
}

std::string finish_as_hex(crypto_hash_sha256_state state) {
    std::array<unsigned char, crypto_hash_sha256_BYTES> hash{};
    crypto_hash_sha256_final(&state, hash.data());
    return fmt::format("{:02x}", fmt::join(hash, ""));
}

}  // namespace

Digest::Digest() : state_(std::make_unique<crypto_hash_sha256_state>(fresh_state())) {}

Digest::~Digest() = default;

Digest& Digest::add(std::string_view field) {
    feed(*state_, fmt::format("{}:", field.size()));
    feed(*state_, field);
    return *this;
}

std::string Digest::hex() const {
    return finish_as_hex(*state_);
}

std::string sha256(std::string_view data) {
    crypto_hash_sha256_state state = fresh_state();
    feed(state, data);
    return finish_as_hex(state);
}

std::string sha256_of_file(const fs::path& path) {
    const Descriptor file = open_file(path, O_RDONLY);
    crypto_hash_sha256_state state = fresh_state();
    std::array<char, 65536> block;
    while (const std::size_t count = read_some(file.get(), block)) {
        feed(state, {block.data(), count});
    }
    return finish_as_hex(state);
}

}  // namespace judge
