#pragma once

#include <cstdint>
#include <initializer_list>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "judge/base/files/files.hpp"

namespace YAML {
class Node;
}

namespace judge {

// Throws the InputError for a mistake in a package.
[[noreturn]] void refuse_package(const fs::path& file, std::string message, std::string hint, int line = 0);

// A value in a YAML file that knows its place. Asking it for what it is not throws InputError.
class Yaml {
public:
    static Yaml load(const fs::path& file, const std::map<std::string, std::string>& replacements = {});
    // For text that is not on a disk; `file` names it in errors. JSON is read too.
    static Yaml parse(std::string_view bytes, const fs::path& file,
                      const std::map<std::string, std::string>& replacements = {});

    int line() const { return line_; }
    const fs::path& file() const { return file_; }
    bool is_map() const;
    bool is_list() const;
    bool is_null() const;
    bool is_quoted() const;

    // A key with no value counts as absent.
    std::optional<Yaml> find(std::string_view key) const;
    Yaml at(std::string_view key) const;
    // In the file's order. Refuses a repeated key.
    std::vector<std::pair<std::string, Yaml>> entries() const;
    // This map without the earlier entries of a repeated key, whose lines are added to `dropped`.
    Yaml with_last_of(std::string_view key, std::vector<int>& dropped) const;
    // This map with the entries that "<<" merges into it, and with "" for a key that is left out.
    Yaml merged() const;
    void allow_only(std::initializer_list<std::string_view> keys) const;

    std::vector<Yaml> items() const;
    // A list's items, or else this value alone.
    std::vector<Yaml> one_or_more() const;

    std::string text() const;
    std::vector<std::string> texts() const;
    bool boolean() const;
    double number(double least, double most) const;
    std::uint64_t whole_number(std::uint64_t least, std::uint64_t most) const;

    [[noreturn]] void refuse(std::string message, std::string hint) const;

private:
    Yaml(const YAML::Node& node, fs::path file, std::string name, int line);
    [[noreturn]] void refuse_type(std::string_view wanted, std::string_view example) const;

    std::shared_ptr<const YAML::Node> node_;
    fs::path file_;
    std::string name_;  // "limits.memory"; empty for the whole file
    int line_;
};

}  // namespace judge
