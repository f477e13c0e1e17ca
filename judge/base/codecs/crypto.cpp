#include "judge/base/codecs/crypto.hpp"

#include <sodium.h>

#include <array>
#include <stdexcept>

#include "judge/base/codecs/sha256.hpp"
#include "judge/base/units.hpp"

namespace judge {
namespace {

void start_sodium() {
    static const int status = sodium_init();
    if (status < 0) {
        throw std::runtime_error("libsodium does not start");
    }
}

const unsigned char* octets(std::string_view text) {
    return reinterpret_cast<const unsigned char*>(text.data());
}

unsigned char* room_in(std::string& text, std::size_t offset = 0) {
    return reinterpret_cast<unsigned char*>(&text[offset]);
}

std::string argon2id(std::string_view password, unsigned passes, Bytes memory) {
    start_sodium();
    std::array<char, crypto_pwhash_STRBYTES> hash{};
    if (crypto_pwhash_str_alg(hash.data(), password.data(), password.size(), passes, memory.count,
                              crypto_pwhash_ALG_ARGON2ID13) != 0) {
        throw std::bad_alloc();
    }
    return hash.data();
}

std::string box_key(std::string_view secret) {
    std::string key(crypto_secretbox_KEYBYTES, '\0');
    crypto_generichash(room_in(key), key.size(), octets(secret), secret.size(), nullptr, 0);
    return key;
}

}  // namespace

std::string random_token(std::size_t bytes) {
    start_sodium();
    std::string noise(bytes, '\0');
    randombytes_buf(noise.data(), noise.size());
    return sha256(noise).substr(0, 2 * bytes);
}

bool same_secret(std::string_view left, std::string_view right) {
    const std::string first = sha256(left);
    return sodium_memcmp(first.data(), sha256(right).data(), first.size()) == 0;
}

Password generate_password() {
    start_sodium();
    constexpr std::string_view alphabet = "abcdefghjkmnpqrstuvwxyz23456789";
    std::string text;
    while (text.size() < 14) {
        text += text.size() % 5 == 4 ? '-' : alphabet[randombytes_uniform(alphabet.size())];
    }
    // Its length keeps guessers out, so a roster of thousands need not wait for costly hashes.
    return {.text = text, .hash = argon2id(text, 1, mebibytes(1))};
}

std::string hash_password(std::string_view password) {
    return argon2id(password, 2, mebibytes(19));
}

bool is_password(const std::string& hash, std::string_view password) {
    start_sodium();
    return crypto_pwhash_str_verify(hash.c_str(), password.data(), password.size()) == 0;
}

std::string sealed(std::string_view message, std::string_view secret) {
    start_sodium();
    std::string box(crypto_secretbox_NONCEBYTES + crypto_secretbox_MACBYTES + message.size(), '\0');
    randombytes_buf(box.data(), crypto_secretbox_NONCEBYTES);
    crypto_secretbox_easy(room_in(box, crypto_secretbox_NONCEBYTES), octets(message), message.size(),
                          octets(box), octets(box_key(secret)));
    return box;
}

std::optional<std::string> unsealed(std::string_view box, std::string_view secret) {
    start_sodium();
    if (box.size() < crypto_secretbox_NONCEBYTES + crypto_secretbox_MACBYTES) {
        return std::nullopt;
    }
    const std::string_view content = box.substr(crypto_secretbox_NONCEBYTES);
    std::string message(content.size() - crypto_secretbox_MACBYTES, '\0');
    const int status = crypto_secretbox_open_easy(room_in(message), octets(content), content.size(),
                                                  octets(box), octets(box_key(secret)));
    return status == 0 ? std::optional(message) : std::nullopt;
}

std::string to_base64(std::string_view bytes) {
    std::string text(sodium_base64_encoded_len(bytes.size(), sodium_base64_VARIANT_ORIGINAL), '\0');
    sodium_bin2base64(text.data(), text.size(), octets(bytes), bytes.size(), sodium_base64_VARIANT_ORIGINAL);
    text.pop_back();
    return text;
}

std::optional<std::string> from_base64(std::string_view text) {
    std::string bytes(text.size() / 4 * 3 + 3, '\0');
    std::size_t size = 0;
    if (sodium_base642bin(room_in(bytes), bytes.size(), text.data(), text.size(), "\r\n ", &size, nullptr,
                          sodium_base64_VARIANT_ORIGINAL) != 0) {
        return std::nullopt;
    }
    bytes.resize(size);
    return bytes;
}

}  // namespace judge
