#pragma once

#include <functional>
#include <set>

#include "judge/base/text/yaml.hpp"
#include "judge/contest/import/definition.hpp"

namespace judge::contest {

// One object of a contest's file. A key may be spelt with dashes, as older files do.
class Stanza {
public:
    // Other judges add keys of their own, so an unknown one is refused only if it is nearly one of `keys`.
    Stanza(const Yaml& yaml, const fs::path& file, std::string_view keys, std::string_view ignored_keys);

    std::optional<Yaml> find(const std::string& key) const;
    // Runs `use` on the value, if there is one, and puts the value's place on its complaint.
    void with(const std::string& key, const std::function<void(const Yaml&)>& use) const;
    // Empty if there is none.
    std::string text(const std::string& key) const;
    std::string required_text(const std::string& key) const;
    // Of names by language, the English one or else the first.
    std::string name(const std::string& key) const;
    std::string identifier(const std::string& key) const;
    // The first of these keys that is there, or else the first.
    std::string first_of(const std::vector<std::string>& keys) const;
    // Those with a value that nothing has asked for.
    std::vector<std::string> unread_keys() const;
    // Of the key, or else of the whole object.
    FileLine place(const std::string& key = {}) const;

private:
    FileLine place_;
    std::map<std::string, Yaml> values_;
    mutable std::set<std::string> read_keys_;
};

// "teams" is teams.yaml, teams.yml or teams.json. Empty if there is none.
fs::path find_definition_file(const fs::path& directory, const std::string& stem);

// Refuses an empty one.
Yaml load_list_file(const fs::path& file);

void read_server_limits(const Yaml& limits, Settings& settings);
Settings read_settings(const Stanza& stanza);
Terms read_terms(const Stanza& stanza);
Stanza settings_stanza(const fs::path& file);

}  // namespace judge::contest
