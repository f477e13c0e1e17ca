#include "judge/toolchain/source/kotlin_source.hpp"

#include <algorithm>
#include <cctype>
#include <vector>

#include "judge/base/files/files.hpp"

namespace judge::toolchain {
namespace {

bool is_kotlin_letter(char letter) {
    const auto byte = static_cast<unsigned char>(letter);
    return std::isalnum(byte) != 0 || letter == '_' || byte >= 0x80;
}

// Words and signs, without comments and literals. Unlike Java's, comments nest and strings may hold code.
class KotlinScanner {
public:
    explicit KotlinScanner(std::string_view source) : rest_(source) {
        while (!rest_.empty()) {
            if (open_.empty() || open_.back() == "{") {
                read_code();
            } else {
                read_filler(open_.back());
            }
        }
    }

    std::vector<std::string_view> tokens;

private:
    bool skip(std::string_view start) {
        const bool found = rest_.starts_with(start);
        rest_.remove_prefix(found ? start.size() : 0);
        return found;
    }

    std::string_view take(std::size_t length) {
        const std::string_view taken = rest_.substr(0, length);
        rest_.remove_prefix(taken.size());
        return taken;
    }

    void read_filler(std::string_view opening) {
        const bool is_comment = opening == "/*";
        if (is_comment && skip("/*")) {
            open_.push_back(opening);
        } else if (skip(is_comment ? "*/" : opening)) {
            open_.pop_back();
            take(opening.size() == 3 ? rest_.find_first_not_of('"') : 0);
        } else if (opening.starts_with('"') && skip("${")) {
            open_.emplace_back("{");
        } else {
            take(opening.size() == 1 && rest_.starts_with('\\') ? 2 : 1);
        }
    }

    void read_code() {
        for (const std::string_view opening : {"/*", R"(""")", "\"", "'"}) {
            if (skip(opening)) {
                open_.push_back(opening);
                return;
            }
        }
        if (skip("//")) {
            take(rest_.find('\n'));
            return;
        }
        const bool is_quoted = skip("`");
        const auto word =
            static_cast<std::size_t>(std::ranges::find_if_not(rest_, is_kotlin_letter) - rest_.begin());
        const std::string_view token = take(is_quoted ? rest_.find('`') : std::max<std::size_t>(word, 1));
        take(is_quoted ? 1 : 0);
        if (open_.empty() && token.find_first_not_of(" \t\r\n\f") != std::string_view::npos) {
            tokens.push_back(token);
        } else if (token == "{") {
            open_.push_back(token);
        } else if (token == "}") {
            open_.pop_back();
        }
    }

    std::string_view rest_;
    std::vector<std::string_view> open_;  // what began each comment and literal that has not ended
};

std::string class_named_after(std::string_view file) {
    std::string name = fs::path(file).stem();
    std::ranges::replace_if(name, [](char letter) { return !is_kotlin_letter(letter); }, '_');
    if (name.empty() || std::isdigit(static_cast<unsigned char>(name.front())) != 0) {
        name.insert(0, 1, '_');
    }
    name.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(name.front())));
    return name + "Kt";
}

class KotlinOutliner {
public:
    KotlinOutliner(std::string_view file, std::string_view source)
        : source_(source), tokens_(KotlinScanner(source).tokens), file_class_(class_named_after(file)) {
        for (std::size_t index = 0; index < tokens_.size(); ++index) {
            read_heading(index);
            read_declaration(index);
        }
    }

    std::string main_class() const {
        const std::string& name = has_main_outside_classes_ ? file_class_ : static_main_;
        return name.empty() ? "" : package_ + name;
    }

private:
    std::string_view at(std::size_t index) const { return index < tokens_.size() ? tokens_[index] : ""; }

    void read_heading(std::size_t index) {
        if (at(index) == "package" && package_.empty()) {
            for (std::size_t part = index; part == index || at(part) == "."; part += 2) {
                package_.append(at(part + 1)).append(".");
            }
        } else if (at(index) == "file" && at(index + 1) == ":" && at(index + 2) == "JvmName") {
            const auto place = static_cast<std::size_t>(at(index + 2).data() - source_.data());
            const std::string_view name = source_.substr(source_.find('"', place) + 1);
            file_class_ = name.substr(0, name.find('"'));
        }
    }

    void read_declaration(std::size_t index) {
        const std::string_view token = at(index);
        const std::string_view previous = at(index - 1);
        if (token == "{") {
            scopes_.push_back(declared_);
            declared_ = {};
        } else if (token == "}" && !scopes_.empty()) {
            scopes_.pop_back();
        } else if (token == "class" || token == "object") {
            // The static functions of a companion are those of its class.
            declared_ = previous == "companion" || previous == ":" ? "" : at(index + 1);
        } else if (token == "fun") {
            if (at(index + 1) == "main" && at(index + 2) == "(") {
                note_main();
            }
            declared_ = {};
            is_static_ = false;
        }
        is_static_ = is_static_ || token == "JvmStatic";
    }

    void note_main() {
        has_main_outside_classes_ = has_main_outside_classes_ || scopes_.empty();
        if (!is_static_ || !static_main_.empty()) {
            return;
        }
        for (const std::string_view type : scopes_) {
            static_main_.append(static_main_.empty() || type.empty() ? "" : "$").append(type);
        }
    }

    std::string_view source_;
    std::vector<std::string_view> tokens_;
    std::vector<std::string_view> scopes_;  // the type that each open brace belongs to, or nothing
    std::string_view declared_;
    std::string package_;
    std::string file_class_;
    std::string static_main_;
    bool has_main_outside_classes_ = false;
    bool is_static_ = false;
};

}  // namespace

std::string main_class_of_kotlin(std::string_view file, std::string_view source) {
    return KotlinOutliner(file, source).main_class();
}

}  // namespace judge::toolchain
