#include "judge/base/text/yaml.hpp"

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <set>
#include <utility>

#include "judge/base/diagnostic.hpp"
#include "judge/base/text/encoding.hpp"
#include "judge/base/text/text.hpp"
#include "judge/base/text/yaml_shape.hpp"

namespace judge {
namespace {

constexpr Bytes largest_yaml_file = mebibytes(4);

std::optional<double> parse_number(std::string_view text) {
    text = trimmed(text);
    text.remove_prefix(text.starts_with('+') ? 1 : 0);
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(value)) {
        return std::nullopt;
    }
    return value;
}

// The character that two escapes of UTF-16 at the start of `text` stand for together; empty if they do not.
std::string escaped_pair(std::string_view text) {
    std::string bytes;
    if (text.size() >= 12 && (text.starts_with("\\ud") || text.starts_with("\\uD")) &&
        text.substr(6, 2) == "\\u") {
        for (const std::size_t place : {2U, 4U, 8U, 10U}) {
            unsigned char byte = 0;
            std::from_chars(&text[place], &text[place] + 2, byte, 16);
            bytes += static_cast<char>(byte);
        }
        bytes = to_utf8(bytes, "UTF-16BE");
    }
    const std::optional<CodePoint> point = first_code_point(bytes);
    return point && point->value > 0xFFFF ? bytes : "";
}

// JSON writes a character beyond U+FFFF as two escapes, which YAML does not allow.
std::string without_surrogates(std::string_view text) {
    std::string joined;
    for (std::size_t escape = 0; (escape = text.find('\\')) != std::string_view::npos;) {
        const std::string character = escaped_pair(text.substr(escape));
        joined.append(text.substr(0, escape)).append(character.empty() ? text.substr(escape, 2) : character);
        text.remove_prefix(std::min(text.size(), escape + (character.empty() ? 2 : 12)));
    }
    return joined.append(text);
}

[[noreturn]] void refuse_no_break_space(const fs::path& file, int line) {
    refuse_package(file, "this line has a no-break space, as if pasted from a web page", "Retype its spaces.",
                   line);
}

// The parser's own words do not tell of characters that cannot be seen, and it may stumble a line later.
void refuse_pasted_text(const fs::path& file, std::string_view text, int last_line) {
    const std::vector<std::string_view> lines = lines_of(text);
    for (int number = std::max(1, last_line - 1);
         number <= last_line && std::cmp_less_equal(number, lines.size()); ++number) {
        const std::string_view line = lines[static_cast<std::size_t>(number - 1)];
        if (contains(line, "\u00A0")) {
            refuse_no_break_space(file, number);
        }
        if (contains(line.substr(0, line.find_first_not_of(" \t")), "\t")) {
            refuse_package(file, "this line is indented with a tab", "Indent with spaces.", number);
        }
        if (line.starts_with("```")) {
            refuse_package(file, "this line is a Markdown fence", "Remove it, and keep what it encloses.",
                           number);
        }
    }
}

}  // namespace

void refuse_package(const fs::path& file, std::string message, std::string hint, int line) {
    throw InputError({.code = "broken-package",
                      .message = std::move(message),
                      .hint = std::move(hint),
                      .file = file,
                      .line = line});
}

Yaml::Yaml(const YAML::Node& node, fs::path file, std::string name, int line)
    : node_(std::make_shared<YAML::Node>(node)),
      file_(std::move(file)),
      name_(std::move(name)),
      line_(line) {}

Yaml Yaml::load(const fs::path& file, const std::map<std::string, std::string>& replacements) {
    if (fs::exists(file) && !fs::is_regular_file(file)) {
        refuse_package(file, "this is not an ordinary file", "Replace it with a YAML file.");
    }
    return parse(read_up_to(open_input(file, "file").get(), largest_yaml_file + Bytes{1}), file,
                 replacements);
}

Yaml Yaml::parse(std::string_view bytes, const fs::path& file,
                 const std::map<std::string, std::string>& replacements) {
    if (bytes.size() > largest_yaml_file.count) {
        refuse_package(file, "the file exceeds " + to_text(largest_yaml_file),
                       "Check that it is the right file.");
    }
    require_mark_on_wide_text(bytes, file);
    const std::string text = replace_each(without_surrogates(plain_text(bytes)), replacements);
    try {
        require_modest_yaml(text, file);
        YAML::Node content;
        for (const YAML::Node& document : YAML::LoadAll(text)) {
            if (content.IsNull()) {
                content.reset(document);
            } else if (!document.IsNull()) {
                refuse_package(file, "a second YAML document starts here, and would have no effect",
                               "Remove the line of --- or ... above it.", document.Mark().line + 1);
            }
        }
        return {content, file, {}, 0};
    } catch (const YAML::Exception& error) {
        refuse_pasted_text(file, text, error.mark.line + 1);
        refuse_package(file, "this is not valid YAML: " + error.msg,
                       "Indent with spaces, and quote text that holds a colon or starts with a symbol.",
                       error.mark.line + 1);
    }
}

bool Yaml::is_map() const {
    return node_->IsMap();
}

bool Yaml::is_list() const {
    return node_->IsSequence();
}

bool Yaml::is_null() const {
    return node_->IsNull();
}

bool Yaml::is_quoted() const {
    return node_->Tag() == "!";
}

std::vector<std::pair<std::string, Yaml>> Yaml::entries() const {
    std::vector<std::pair<std::string, Yaml>> entries;
    if (!is_map() && !node_->IsNull()) {
        refuse_type("a map", "key: value");
    }
    std::set<std::string> seen;
    for (const auto& entry : *node_) {
        const int line = entry.first.Mark().line + 1;
        const std::string key = Yaml(entry.first, file_, "a key", line).text();
        Yaml value(entry.second, file_, name_.empty() ? key : fmt::format("{}.{}", name_, key), line);
        if (!seen.insert(key).second) {
            value.refuse(fmt::format("{} is given twice", value.name_), "Remove one of them.");
        }
        entries.emplace_back(key, std::move(value));
    }
    return entries;
}

Yaml Yaml::with_last_of(std::string_view key, std::vector<int>& dropped) const {
    if (!is_map()) {
        return *this;
    }
    const auto has_key = [&](const auto& entry) {
        return entry.first.IsScalar() && entry.first.Scalar() == key;
    };
    std::size_t left = 0;
    for (const auto& entry : *node_) {
        left += has_key(entry) ? 1U : 0U;
    }
    YAML::Node kept(YAML::NodeType::Map);
    for (const auto& entry : *node_) {
        left -= has_key(entry) ? 1U : 0U;
        if (has_key(entry) && left > 0) {
            dropped.push_back(entry.first.Mark().line + 1);
        } else {
            kept.force_insert(entry.first, entry.second);
        }
    }
    return {kept, file_, name_, line_};
}

Yaml Yaml::merged() const {
    if (!is_map()) {
        return *this;
    }
    YAML::Node all(YAML::NodeType::Map);
    std::set<std::string> seen;
    std::vector<Yaml> sources;
    for (const auto& entry : *node_) {
        if (entry.first.IsScalar() && entry.first.Scalar() == "<<") {
            sources = Yaml(entry.second, file_, "<<", entry.first.Mark().line + 1).one_or_more();
        } else {
            YAML::Node key = entry.first;
            if (key.IsNull()) {
                key = "";  // in place, so that it keeps its line
            }
            seen.insert(key.Scalar());
            all.force_insert(key, entry.second);
        }
    }
    for (const Yaml& source : sources) {
        if (!source.is_map()) {
            source.refuse_type("a map", "<<: *anchor");
        }
        const Yaml whole = source.merged();
        for (const auto& entry : *whole.node_) {
            if (seen.insert(entry.first.Scalar()).second) {
                all.force_insert(entry.first, entry.second);
            }
        }
    }
    return {all, file_, name_, line_};
}

std::optional<Yaml> Yaml::find(std::string_view key) const {
    for (auto& [name, value] : entries()) {
        if (name == key && !value.node_->IsNull()) {
            return std::move(value);
        }
    }
    return std::nullopt;
}

Yaml Yaml::at(std::string_view key) const {
    std::optional<Yaml> value = find(key);
    if (!value) {
        refuse(fmt::format("{}{}{} is missing", name_, name_.empty() ? "" : ".", key),
               fmt::format("Add \"{}: …\".", key));
    }
    return std::move(*value);
}

void Yaml::allow_only(std::initializer_list<std::string_view> keys) const {
    for (const auto& [name, value] : entries()) {
        if (std::ranges::find(keys, name) == keys.end()) {
            if (contains(name, "\u00A0")) {
                refuse_no_break_space(file_, value.line_);
            }
            value.refuse(fmt::format("unknown key \"{}\"", value.name_),
                         suggest(name, std::vector<std::string>(keys.begin(), keys.end())));
        }
    }
}

std::vector<Yaml> Yaml::items() const {
    if (!is_list()) {
        refuse_type("a list", "[first, second]");
    }
    std::vector<Yaml> items;
    for (const YAML::Node& item : *node_) {
        items.push_back({item, file_, fmt::format("{}[{}]", name_, items.size() + 1), item.Mark().line + 1});
    }
    return items;
}

std::vector<Yaml> Yaml::one_or_more() const {
    return is_list() ? items() : std::vector{*this};
}

std::string Yaml::text() const {
    if (!node_->IsScalar() || contains(node_->Scalar(), std::string_view("\0", 1))) {
        refuse_type("text", "\"some text\"");
    }
    return node_->Scalar();
}

std::vector<std::string> Yaml::texts() const {
    std::vector<std::string> texts;
    for (const Yaml& item : items()) {
        texts.push_back(item.text());
    }
    return texts;
}

bool Yaml::boolean() const {
    bool value = false;
    if (!YAML::convert<bool>::decode(*node_, value)) {
        refuse_type("true or false", "true");
    }
    return value;
}

double Yaml::number(double least, double most) const {
    const std::optional<double> value = node_->IsScalar() ? parse_number(node_->Scalar()) : std::nullopt;
    if (!value || *value < least || *value > most) {
        refuse_type(fmt::format("a number from {} to {}", least, most), "2.5, with no unit");
    }
    return *value;
}

std::uint64_t Yaml::whole_number(std::uint64_t least, std::uint64_t most) const {
    const std::optional<double> value = node_->IsScalar() ? parse_number(node_->Scalar()) : std::nullopt;
    if (!value || *value < static_cast<double>(least) || *value > static_cast<double>(most) ||
        *value != std::floor(*value)) {
        refuse_type(fmt::format("a whole number from {} to {}", least, most),
                    fmt::format("{}, with no unit", std::min<std::uint64_t>(256, most)));
    }
    return static_cast<std::uint64_t>(*value);
}

void Yaml::refuse(std::string message, std::string hint) const {
    refuse_package(file_, std::move(message), std::move(hint), line_);
}

void Yaml::refuse_type(std::string_view wanted, std::string_view example) const {
    const std::string found =
        node_->IsScalar() ? fmt::format(", not \"{}\"", excerpt(node_->Scalar(), Bytes{60})) : "";
    refuse(fmt::format("{} must be {}{}", name_.empty() ? "the file" : name_, wanted, found),
           fmt::format("Write it like {}.", example));
}

}  // namespace judge
