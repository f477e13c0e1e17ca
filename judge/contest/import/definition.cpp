#include "judge/contest/import/definition.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "judge/base/text/text.hpp"
#include "judge/contest/accounts/people.hpp"
#include "judge/contest/import/definition_file.hpp"

namespace judge::contest {
namespace {

std::string label_of_ordinal(std::size_t ordinal) {
    return (ordinal < 26 ? "" : label_of_ordinal(ordinal / 26 - 1)) + static_cast<char>('A' + ordinal % 26);
}

// Other judges' types. One that we have no match for gets no more rights than a spectator.
std::string own_account_type(const std::string& type) {
    static const std::map<std::string, std::string> types{
        {"jury", "judge"},       {"administrator", "admin"}, {"cds", "staff"},       {"api_reader", "staff"},
        {"scoreboard", "staff"}, {"feeder", "staff"},        {"spectator", "staff"}, {"observer", "staff"},
        {"public", "staff"},     {"coach", "staff"},         {"other", "staff"}};
    const auto found = types.find(lower_case(type));
    return found == types.end() ? lower_case(type) : found->second;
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
                      find_definition_file(directory_ / "config", "contest").empty()
                          ? "Give a contest's directory, or nothing for a practice contest."
                          : "Its folder config has one; give that folder.");
        }
        const Stanza settings = settings_stanza(file);
        whole_.settings = {.item = read_settings(settings), .place = settings.place("languages")};
        whole_.files.push_back(file);
        settings.with("languages", [&](const Yaml& it) { choose_languages(it, file); });
        each("languages", "id", "", &DefinitionReader::add_language);
        read_problems(settings);
        each("groups", "id name hidden", "icpc_id type", &DefinitionReader::add_group);
        each("organizations", "id name formal_name country", "icpc_id", &DefinitionReader::add_organization);
        each("teams", "id label name display_name icpc_id organization_id group_ids hidden",
             "organization location room", &DefinitionReader::add_team);
        each("accounts", "id username password name type team_id", "team_name",
             &DefinitionReader::add_account);
        choose_main_group(settings);
        read_awards(settings);
        note_unread_keys(settings);
        for (const auto& [source, keys] : unread_keys_) {
            warn({.file = source},
                 fmt::format("{} no effect: {}", keys.size() == 1 ? "this key has" : "these keys have",
                             fmt::join(keys, ", ")));
        }
        return std::move(whole_);
    }

private:
    using Adder = void (DefinitionReader::*)(const Stanza&);

    void warn(const FileLine& place, const std::string& message) {
        const std::string warning = printable_line(fmt::format("{}: {}", place.file.native(), message));
        if (std::ranges::count(whole_.warnings, warning) == 0) {
            whole_.warnings.push_back(warning);
        }
    }

    void note_unread_keys(const Stanza& stanza) {
        for (const std::string& key : stanza.unread_keys()) {
            unread_keys_[stanza.place().file].insert(key);
        }
    }

    Yaml load(const fs::path& file) {
        whole_.files.push_back(file);
        return load_list_file(file);
    }

    void each_in(const Yaml& list, const fs::path& file, std::string_view keys, std::string_view ignored,
                 Adder add) {
        for (const Yaml& item : list.is_null() ? std::vector<Yaml>() : list.items()) {
            const Stanza stanza(item, file, keys, ignored);
            (this->*add)(stanza);
            note_unread_keys(stanza);
        }
    }

    void each(const std::string& stem, std::string_view keys, std::string_view ignored, Adder add) {
        if (const fs::path file = find_definition_file(directory_, stem); !file.empty()) {
            each_in(load(file), file, keys, ignored, add);
        }
    }

    void read_problems(const Stanza& settings) {
        const auto read_list = [&](const Yaml& list, const fs::path& file) {
            each_in(
                list, file,
                "id label name ordinal time_limit rgb color opens deadline late_until late_factor attempts",
                "uuid memory_limit output_limit code_limit short_name shortname letter timelimit",
                &DefinitionReader::add_problem);
        };
        const fs::path usual = find_definition_file(directory_, "problems");
        whole_.has_older_problem_list = usual.empty();
        if (const fs::path file = usual.empty() ? find_definition_file(directory_, "problemset") : usual;
            !file.empty()) {
            const Yaml yaml = load(file);
            if (!yaml.is_map() || !(yaml.find("problems") || yaml.find("problemset"))) {
                read_list(yaml, file);
                return;
            }
            const Stanza outer(yaml, file, "problems problemset", "");
            outer.with(outer.first_of({"problems", "problemset"}),
                       [&](const Yaml& it) { read_list(it, file); });
            note_unread_keys(outer);
            return;
        }
        const std::string key = settings.first_of({"problems", "problemset"});
        settings.with(key, [&](const Yaml& it) {
            // In the Contest API, a problemset is a booklet's file reference.
            if (it.is_list() && std::ranges::all_of(it.items(), [](const Yaml& item) {
                    return item.is_map() && !item.find("mime");
                })) {
                read_list(it, settings.place().file);
            } else {
                unread_keys_[settings.place().file].insert(key);
            }
        });
    }

    void choose_languages(const Yaml& list, const fs::path& file) {
        // PC2 describes its compilers under this key.
        if (std::ranges::any_of(list.items(), &Yaml::is_map)) {
            unread_keys_[file].insert("languages");
        } else {
            whole_.settings.item.languages = list.texts();
        }
    }

    void choose_main_group(const Stanza& settings) {
        const std::string id = settings.text("main_scoreboard_group_id");
        if (lines_.contains({"group", id})) {
            whole_.settings.item.main_group_id = id;
        } else if (!id.empty()) {
            warn(settings.place(),
                 fmt::format("main_scoreboard_group_id has no effect, since groups.json has no group \"{}\"",
                             id));
        }
    }

    // DOMjudge's medals also have "enabled" and "categories".
    void read_awards(const Stanza& settings) {
        AwardRules& rules = whole_.settings.item.awards;
        const auto read_count = [](const Stanza& stanza, const char* key, Number& count) {
            stanza.with(key,
                        [&](const Yaml& it) { count = static_cast<Number>(it.whole_number(0, 10'000)); });
        };
        settings.with("medals", [&](const Yaml& yaml) {
            const Stanza medals(yaml, settings.place().file, "gold silver bronze enabled", "categories");
            read_count(medals, "gold", rules.gold);
            read_count(medals, "silver", rules.silver);
            read_count(medals, "bronze", rules.bronze);
            medals.with("enabled", [&](const Yaml& it) { rules = it.boolean() ? rules : AwardRules(); });
            note_unread_keys(medals);
        });
        settings.with("awards", [&](const Yaml& yaml) {
            if (yaml.is_list()) {
                unread_keys_[settings.place().file].insert("awards");
                return;
            }
            const Stanza awards(yaml, settings.place().file, "ranks group_winners honorable_mention", "");
            awards.with("ranks",
                        [&](const Yaml& it) { rules.ranks = static_cast<Number>(it.whole_number(0, 100)); });
            awards.with("group_winners", [&](const Yaml& it) { rules.group_winners = it.boolean(); });
            awards.with("honorable_mention", [&](const Yaml& it) { rules.honorable_mention = it.boolean(); });
            note_unread_keys(awards);
        });
    }

    std::string unique(const std::string& what, const std::string& value, const FileLine& place) {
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
        whole_.listed_languages.push_back(
            {.item = unique("language", stanza.required_text("id"), stanza.place("id")),
             .place = stanza.place("id")});
    }

    void add_problem(const Stanza& stanza) {
        const std::string id_key = stanza.first_of({"id", "short_name"});
        const std::string label_key = stanza.first_of({"label", "letter"});
        ContestProblem problem{.id = unique("problem", stanza.identifier(id_key), stanza.place(id_key)),
                               .label = stanza.find(label_key) ? stanza.name(label_key)
                                                               : label_of_ordinal(whole_.problems.size()),
                               .ordinal = std::ssize(whole_.problems),
                               .name = stanza.name("name"),
                               .rgb = stanza.text("rgb"),
                               .color = stanza.name("color"),
                               .terms = read_terms(stanza)};
        if (const Terms& terms = problem.terms; std::max({terms.opens, terms.deadline, terms.late_until}) >
                                                end_of(whole_.settings.item.schedule).value_or(Time::max())) {
            warn(stanza.place(),
                 fmt::format("the problem {} has a time after the contest's end, when it closes all the same",
                             problem.id));
        }
        unique("label", problem.label, stanza.place(label_key));
        stanza.with("ordinal",
                    [&](const Yaml& it) { problem.ordinal = static_cast<Number>(it.whole_number(0, 9999)); });
        stanza.with(stanza.first_of({"time_limit", "timelimit"}), [&](const Yaml& it) {
            problem.time_limit = std::chrono::round<Millis>(Seconds(it.number(0.001, 3600)));
        });
        if (std::string& rgb = problem.rgb; !rgb.empty()) {
            rgb.insert(0, rgb.starts_with('#') ? "" : "#");
            if ((rgb.size() != 4 && rgb.size() != 7) || rgb.find_last_not_of("0123456789abcdefABCDEF") != 0) {
                refuse_at(stanza.place("rgb"), fmt::format("\"{}\" is not a colour", stanza.text("rgb")),
                          "Write it like \"#00a0ff\", in quotes.");
            }
        }
        whole_.problems.push_back({.item = std::move(problem), .place = stanza.place(id_key)});
    }

    // Exports leave a name empty where another stands for it.
    static std::string first_name(const Stanza& stanza, const std::vector<std::string>& keys) {
        for (const std::string& key : keys) {
            if (std::string name = stanza.name(key); !name.empty()) {
                return name;
            }
        }
        refuse_at(stanza.place("name"), "name is missing", "Add \"name: …\".");
    }

    void add_group(const Stanza& stanza) {
        whole_.groups.push_back({.id = new_id(stanza, "group"),
                                 .name = first_name(stanza, {"name"}),
                                 .icpc_id = stanza.text("icpc_id")});
        stanza.with("hidden", [&](const Yaml& it) {
            if (it.boolean()) {
                hidden_groups_.push_back(whole_.groups.back().id);
            }
        });
    }

    void add_organization(const Stanza& stanza) {
        const std::string country = stanza.text("country");
        if (!country.empty() && !is_country_code(country)) {
            warn(stanza.place(),
                 fmt::format("the country \"{}\" has no effect; write three capitals, like SWE", country));
        }
        whole_.organizations.push_back({.id = new_id(stanza, "organization"),
                                        .name = first_name(stanza, {"name", "shortname", "formal_name"}),
                                        .formal_name = stanza.name("formal_name"),
                                        .country = is_country_code(country) ? country : "",
                                        .icpc_id = stanza.text("icpc_id")});
    }

    void add_team(const Stanza& stanza) {
        Team team{.id = new_id(stanza, "team"),
                  .label = stanza.name("label"),
                  .name = first_name(stanza, {"display_name", "name"}),
                  .registered_name =
                      stanza.name("display_name").empty() ? "" : first_name(stanza, {"name", "display_name"}),
                  .icpc_id = stanza.text("icpc_id")};
        stanza.with(stanza.first_of({"location", "room"}), [&](const Yaml& it) {
            // The Contest API's own location is a point on a plan, which is of no use here.
            const std::optional<Yaml> words = it.is_map() ? it.find("description") : it;
            team.location =
                words && !trimmed(words->text()).empty() ? checked_name(words->text(), "the location") : "";
        });
        team.label = team.label.empty() ? team.id : team.label;
        stanza.with("organization_id",
                    [&](const Yaml& it) { team.organization_id = reference("organization", it); });
        stanza.with("group_ids", [&](const Yaml& it) {
            for (const Yaml& group : it.one_or_more()) {
                team.group_ids.push_back(reference("group", group));
            }
        });
        stanza.with("hidden", [&](const Yaml& it) { team.hidden = it.boolean(); });
        team.hidden =
            team.hidden || std::ranges::find_first_of(team.group_ids, hidden_groups_) != team.group_ids.end();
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
        account.type = own_account_type(stanza.required_text("type"));
        if (account.type == "staff" && lower_case(stanza.text("type")) != "staff") {
            warn(stanza.place(),
                 fmt::format("an account of the type {} is a spectator here", stanza.text("type")));
        }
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
    std::map<fs::path, std::set<std::string>> unread_keys_;
    std::vector<std::string> hidden_groups_;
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
                              .practice = true,
                              .printed_pages = 0};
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
