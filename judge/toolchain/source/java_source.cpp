#include "judge/toolchain/source/java_source.hpp"

#include <algorithm>
#include <cctype>

namespace judge::toolchain {
namespace {

bool is_name_letter(char letter) {
    const auto byte = static_cast<unsigned char>(letter);
    return std::isalnum(byte) != 0 || letter == '_' || letter == '$' || byte >= 0x80;
}

// Up to and with `closing`, or all of an unfinished one.
std::size_t length_until(std::string_view text, std::size_t from, std::string_view closing,
                         bool has_escapes) {
    while (from < text.size() && !text.substr(from).starts_with(closing)) {
        from += has_escapes && text[from] == '\\' ? 2U : 1U;
    }
    return std::min(text.size(), from + closing.size());
}

// Of the comment, literal or space that starts `text`; 0 if code does.
std::size_t length_of_filler(std::string_view text) {
    if (text.starts_with("//") || text.starts_with("/*")) {
        return length_until(text, 2, text[1] == '/' ? "\n" : "*/", false);
    }
    for (const std::string_view quote : {R"(""")", "\"", "'"}) {
        if (text.starts_with(quote)) {
            return length_until(text, quote.size(), quote, true);
        }
    }
    return std::isspace(static_cast<unsigned char>(text.front())) != 0 ? 1 : 0;
}

std::vector<std::string_view> java_tokens(std::string_view text) {
    std::vector<std::string_view> tokens;
    while (!text.empty()) {
        std::size_t length = length_of_filler(text);
        if (length == 0) {
            length = static_cast<std::size_t>(std::ranges::find_if_not(text, is_name_letter) - text.begin());
            length = std::max<std::size_t>(length, 1);
            tokens.push_back(text.substr(0, length));
        }
        text.remove_prefix(length);
    }
    return tokens;
}

class Outliner {
public:
    void read(std::string_view token, std::string_view next) {
        if (token == "{") {
            scopes_.push_back(std::move(declared_));
        } else if (token == "}" && !scopes_.empty()) {
            scopes_.pop_back();
        }
        if (token == "{" || token == "}" || token == ";") {
            declared_.clear();
            in_package_ = is_public_ = is_static_ = false;
        } else if (in_package_) {
            package_ += token;
        } else if (declares_type(token) && !next.empty() && is_name_letter(next.front())) {
            declare(next);
        } else if (token == "main" && previous_ == "void" && next == "(" && is_static_ && !scopes_.empty() &&
                   !scopes_.back().empty()) {
            outline.main_classes.push_back(scopes_.back());
        }
        in_package_ = in_package_ || token == "package";
        is_public_ = is_public_ || token == "public";
        is_static_ = is_static_ || token == "static";
        previous_ = token;
    }

    JavaOutline outline;

private:
    bool declares_type(std::string_view token) const {
        return declared_.empty() && previous_ != "." &&
               (token == "class" || token == "interface" || token == "enum" || token == "record");
    }

    void declare(std::string_view name) {
        constexpr std::size_t longest_name = 240;  // of a file, less its ending
        if (name.size() > longest_name || (!scopes_.empty() && scopes_.back().size() > longest_name)) {
            return;
        }
        if (scopes_.empty() && is_public_ && outline.public_type.empty()) {
            outline.public_type = name;
        }
        if (scopes_.empty()) {
            declared_ = package_.empty() ? "" : package_ + ".";
        } else {
            declared_ = scopes_.back() + "$";
        }
        declared_ += name;
    }

    std::vector<std::string> scopes_;  // the type that each open brace belongs to, or nothing
    std::string declared_;
    std::string package_;
    std::string_view previous_;
    bool in_package_ = false;
    bool is_public_ = false;
    bool is_static_ = false;
};

}  // namespace

JavaOutline outline_of_java(std::string_view source) {
    const std::vector<std::string_view> tokens = java_tokens(source);
    Outliner outliner;
    for (std::size_t index = 0; index < tokens.size(); ++index) {
        outliner.read(tokens[index], index + 1 < tokens.size() ? tokens[index + 1] : "");
    }
    return std::move(outliner.outline);
}

}  // namespace judge::toolchain
