#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace judge {

// Lower-case hexadecimal.
std::string random_token(std::size_t bytes = 32);
// Takes as long wherever they differ.
bool same_secret(std::string_view left, std::string_view right);

struct Password {
    std::string text;
    std::string hash;
};

// Twelve letters and digits that are hard to mistake for each other: 59 bits.
Password generate_password();
// Argon2id, at a cost that suits a password which a person chose.
std::string hash_password(std::string_view password);
bool is_password(const std::string& hash, std::string_view password);

// Encrypts and signs.
std::string sealed(std::string_view message, std::string_view secret);
// Nothing unless it was sealed with the same secret.
std::optional<std::string> unsealed(std::string_view box, std::string_view secret);

std::string to_base64(std::string_view bytes);
// Passes over line ends.
std::optional<std::string> from_base64(std::string_view text);

}  // namespace judge
