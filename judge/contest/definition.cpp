#include "judge/contest/definition.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/encoding.hpp"
#include "judge/base/text.hpp"
#include "judge/contest/definition_file.hpp"
#include "judge/contest/people.hpp"

namespace judge::contest {
namespace {

std::string label_of_ordinal(std::size_t ordinal) {
    return (ordinal < 26 ? "" : label_of_ordinal(ordinal / 26 - 1)) + static_cast<char>('A' + ordinal % 26);
}

class DefinitionReader {
public:
    explicit DefinitionReader(fs::path directory) : directory_(std::move(directory)) {}

    Definition read() && {
        const fs::path file = find_definition_file(directory_, "contest");
        if (file.empty()) {
            refuse_at({.file = directory_},
                      fs::is_directory(directory_) ? "this directory has no contest.yaml"
                                                   : "this is not a directory",
                      "Give a contest's directory, or nothing for a practice contest.");
        }
        const Stanza settings = settings_stanza(file);
        whole_.settings = {.item = read_settings(settings), .place = settings.place("languages")};
        each("languages", "id", "", &DefinitionReader::add_language);
        each("problems", "id label name ordinal time_limit rgb color",
             "uuid memory_limit output_limit code_limit", &DefinitionReader::add_problem);
        each("groups", "id name", "icpc_id type", &DefinitionReader::add_group);
        each("organizations", "id name formal_name country", "icpc_id", &DefinitionReader::add_organization);
        each("teams", "id label name display_name icpc_id organization_id group_ids hidden", "organization",
             &DefinitionReader::add_team);
        each("accounts", "id username password name type team_id", "team_name",
             &DefinitionReader::add_account);
        return std::move(whole_);
    }

private:
    void each(const std::string& stem, std::string_view keys, std::string_view ignored,
              void (DefinitionReader::*add)(const Stanza&)) {
        const fs::path file = find_definition_file(directory_, stem);
        if (file.empty()) {
            return;
        }
        const Yaml yaml = Yaml::load(file);
        // A failed export leaves such a file, and to follow it would remove all that the file held.
        if (yaml.is_null() && trimmed(plain_text(read_file(file))).empty()) {
            refuse_at({.file = file, .line = 1}, "this file is empty",
                      "Restore it, or write [] if you mean none.");
        }
        for (const Yaml& item : yaml.is_null() ? std::vector<Yaml>() : yaml.items()) {
            (this->*add)(Stanza(item, file, keys, ignored));
        }
    }

    std::string unique(const std::string& what, const std::string& value, const Place& place) {
        if (const auto [first, is_new] = lines_.try_emplace({what, value}, place.line); !is_new) {
            refuse_at(place, fmt::format("the {} \"{}\" is on line {} too", what, value, first->second),
                      "Give each its own.");
        }
        return value;
    }

    std::string new_id(const Stanza& stanza, const std::string& what) {
        return unique(what, stanza.identifier("id"), stanza.place("id"));
    }

    std::string reference(const std::string& what, const Yaml& value) const {
        if (!value.text().empty() && !lines_.contains({what, value.text()})) {
            value.refuse(fmt::format("there is no {} \"{}\"", what, value.text()),
                         fmt::format("Add it to {}s.json, or mend the id.", what));
        }
        return value.text();
    }

    void add_language(const Stanza& stanza) {
        whole_.settings.item.languages.push_back(new_id(stanza, "language"));
        whole_.settings.place = {.file = stanza.place().file};
    }

    void add_problem(const Stanza& stanza) {
        ContestProblem problem{
            .id = new_id(stanza, "problem"),
            .label = stanza.find("label") ? stanza.name("label") : label_of_ordinal(whole_.problems.size()),
            .ordinal = std::ssize(whole_.problems),
            .name = stanza.name("name"),
            .rgb = stanza.text("rgb"),
            .color = stanza.name("color")};
        unique("label", problem.label, stanza.place("label"));
        stanza.with("ordinal",
                    [&](const Yaml& it) { problem.ordinal = static_cast<Number>(it.whole_number(0, 9999)); });
        stanza.with("time_limit", [&](const Yaml& it) {
            problem.time_limit = std::chrono::round<Millis>(Seconds(it.number(0.001, 3600)));
        });
        if (const std::string& rgb = problem.rgb;
            !rgb.empty() && ((rgb.size() != 4 && rgb.size() != 7) ||
                             rgb.find_last_not_of("0123456789abcdefABCDEF") != 0 || rgb.front() != '#')) {
            refuse_at(stanza.place("rgb"), fmt::format("\"{}\" is not a colour", rgb),
                      "Write it like \"#00a0ff\", in quotes.");
        }
        whole_.problems.push_back({.item = std::move(problem), .place = stanza.place("id")});
    }

    void add_group(const Stanza& stanza) {
        stanza.required_text("name");
        whole_.groups.push_back({.id = new_id(stanza, "group"), .name = stanza.name("name")});
    }

    void add_organization(const Stanza& stanza) {
        stanza.required_text("name");
        whole_.organizations.push_back(
            {.id = new_id(stanza, "organization"),
             .name = stanza.name("name"),
             .formal_name = stanza.name("formal_name"),
             .country = is_country_code(stanza.text("country")) ? stanza.text("country") : ""});
    }

    void add_team(const Stanza& stanza) {
        stanza.required_text("name");
        Team team{.id = new_id(stanza, "team"),
                  .label = stanza.name("label"),
                  .name = stanza.name(stanza.text("display_name").empty() ? "name" : "display_name"),
                  .icpc_id = stanza.text("icpc_id")};
        team.label = team.label.empty() ? team.id : team.label;
        stanza.with("organization_id",
                    [&](const Yaml& it) { team.organization_id = reference("organization", it); });
        stanza.with("group_ids", [&](const Yaml& it) {
            for (const Yaml& group : it.one_or_more()) {
                team.group_ids.push_back(reference("group", group));
            }
        });
        stanza.with("hidden", [&](const Yaml& it) { team.hidden = it.boolean(); });
        whole_.teams.push_back(std::move(team));
    }

    void add_account(const Stanza& stanza) {
        DefinedAccount account;
        stanza.required_text("username");
        account.id =
            unique("account", stanza.identifier(stanza.find("id") ? "id" : "username"), stanza.place("id"));
        stanza.with("username", [&](const Yaml& it) { account.username = checked_username(it.text()); });
        unique("username", lower_case(account.username), stanza.place("username"));
        account.name = stanza.name("name");
        account.type = stanza.required_text("type");
        stanza.with("type", [&](const Yaml&) { require_account_type(account.type); });
        if (account.type == "team") {
            stanza.required_text("team_id");
            stanza.with("team_id", [&](const Yaml& it) { account.team_id = reference("team", it); });
        }
        account.password = stanza.text("password");
        whole_.accounts.push_back({.item = std::move(account), .place = stanza.place()});
    }

    fs::path directory_;
    Definition whole_;
    std::map<std::pair<std::string, std::string>, int> lines_;
};

}  // namespace

Definition read_definition(const fs::path& directory) {
    try {
        return DefinitionReader(directory).read();
    } catch (const InputError& error) {
        const Diagnostic& cause = error.diagnostic();
        refuse_at({.file = cause.file, .line = cause.line}, cause.message, cause.hint);
    }
}

Definition practice_definition(const std::vector<std::string>& problem_ids) {
    Definition practice;
    practice.settings.item = {.id = "practice",
                              .name = "Practice",
                              .schedule = {.duration = std::chrono::days(3650)},
                              .practice = true};
    for (const std::string& id : problem_ids) {
        practice.problems.push_back({.item = {.id = id,
                                              .label = label_of_ordinal(practice.problems.size()),
                                              .ordinal = std::ssize(practice.problems)}});
    }
    for (int number = 1; number <= 3; ++number) {
        const std::string id = fmt::format("team{}", number);
        practice.teams.push_back(
            {.id = id, .label = std::to_string(number), .name = fmt::format("Team {}", number)});
        DefinedAccount& account = practice.accounts.emplace_back().item;
        account.id = account.username = account.team_id = id;
        account.type = "team";
    }
    return practice;
}

}  // namespace judge::contest
