#include "judge/contest/import/definition_file.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/text/text.hpp"
#include "judge/base/text/text_file.hpp"
#include "judge/contest/accounts/people.hpp"
#include "judge/contest/participation/homework.hpp"
#include "judge/contest/rules/schedule.hpp"
#include "judge/contest/rules/settings.hpp"
#include "judge/contest/time_parsing.hpp"

namespace judge::contest {
namespace {

void read_schedule(const Stanza& stanza, Schedule& schedule) {
    stanza.with("start_time", [&](const Yaml& it) { schedule.start = parse_time(it.text(), "start_time"); });
    stanza.required_text("duration");
    stanza.with("duration", [&](const Yaml& it) {
        schedule.duration = parse_span(it.text(), "duration");
        require_sound(schedule);
    });
    const std::string key = stanza.first_of({"scoreboard_freeze_duration", "scoreboard_freeze_length"});
    stanza.with(key, [&](const Yaml& it) {
        schedule.freeze = parse_span(it.text(), key);
        require_sound(schedule);
    });
}

// Whether it is the second.
bool is_second_of(const Yaml& value, const std::vector<std::string>& choices) {
    if (std::ranges::count(choices, value.text()) == 0) {
        value.refuse(fmt::format("\"{}\" is not a choice here", value.text()),
                     suggest(value.text(), choices));
    }
    return value.text() == choices[1];
}

bool resembles(const std::string& key, const std::vector<std::string>& keys) {
    return key.size() > 3 && suggest(key, keys).starts_with("Did you mean");
}

std::string text_in_english(const Yaml& value) {
    if (!value.is_map() || value.entries().empty()) {
        return value.text();
    }
    return value.find("en").value_or(value.entries().front().second).text();
}

}  // namespace

void refuse_at(const FileLine& place, std::string message, std::string hint) {
    throw InputError({.code = "broken-contest",
                      .message = std::move(message),
                      .hint = std::move(hint),
                      .file = place.file,
                      .line = place.line});
}

Stanza::Stanza(const Yaml& yaml, const fs::path& file, std::string_view keys, std::string_view ignored_keys)
    : place_{.file = file, .line = yaml.line()} {
    const std::vector<std::string> known = split(keys, " ");
    const std::vector<std::string> ignored = split(ignored_keys, " ");
    std::vector<std::string> given;
    std::vector<std::pair<std::string, Yaml>> unknown;
    for (auto& [spelt, value] : yaml.entries()) {
        const std::string key = replace_all(spelt, "-", "_");
        if (std::ranges::count(known, key) > 0) {
            given.push_back(key);
        } else if (std::ranges::count(ignored, key) == 0) {
            unknown.emplace_back(spelt, value);
        }
        if (!value.is_null() && !values_.try_emplace(key, value).second) {
            value.refuse(key + " is given twice", "Remove one of them.");
        }
    }
    for (const auto& [spelt, value] : unknown) {
        if (const std::string key = replace_all(spelt, "-", "_");
            resembles(key, known) && !resembles(key, given)) {
            value.refuse(fmt::format("unknown key \"{}\"", spelt), suggest(key, known));
        }
    }
}

std::string Stanza::first_of(const std::vector<std::string>& keys) const {
    const auto found =
        std::ranges::find_if(keys, [&](const std::string& key) { return values_.contains(key); });
    return found == keys.end() ? keys.front() : *found;
}

std::vector<std::string> Stanza::unread_keys() const {
    std::vector<std::string> keys;
    for (const auto& [key, value] : values_) {
        if (!read_keys_.contains(key)) {
            keys.push_back(key);
        }
    }
    return keys;
}

std::optional<Yaml> Stanza::find(const std::string& key) const {
    read_keys_.insert(key);
    const auto found = values_.find(key);
    return found == values_.end() ? std::nullopt : std::optional(found->second);
}

FileLine Stanza::place(const std::string& key) const {
    const auto found = values_.find(key);
    return {.file = place_.file,
            .line = found == values_.end() ? std::max(1, place_.line) : found->second.line()};
}

void Stanza::with(const std::string& key, const std::function<void(const Yaml&)>& use) const {
    try {
        if (const std::optional<Yaml> value = find(key)) {
            use(*value);
        }
    } catch (const InputError& error) {
        const Diagnostic& cause = error.diagnostic();
        refuse_at(cause.line > 0 ? FileLine{.file = place_.file, .line = cause.line} : place(key),
                  cause.message, cause.hint);
    }
}

std::string Stanza::text(const std::string& key) const {
    const std::optional<Yaml> value = find(key);
    return value ? value->text() : "";
}

std::string Stanza::required_text(const std::string& key) const {
    if (text(key).empty()) {
        refuse_at(place(key), key + " is missing", fmt::format("Add \"{}: …\".", key));
    }
    return text(key);
}

std::string Stanza::name(const std::string& key) const {
    std::string checked;
    with(key, [&](const Yaml& it) {
        const std::string given = text_in_english(it);
        checked = trimmed(given).empty() ? "" : checked_name(given, key);
    });
    return checked;
}

std::string Stanza::identifier(const std::string& key) const {
    with(key, [&](const Yaml& it) { require_identifier(it.text(), "an id"); });
    return required_text(key);
}

fs::path find_definition_file(const fs::path& directory, const std::string& stem) {
    fs::path found;
    for (const char* extension : {".yaml", ".yml", ".json"}) {
        if (const fs::path file = directory / (stem + extension); fs::exists(fs::symlink_status(file))) {
            if (!found.empty()) {
                refuse_at({.file = file}, found.filename().native() + " is here too", "Keep one of them.");
            }
            found = file;
        }
    }
    return found;
}

Yaml load_list_file(const fs::path& file) {
    Yaml yaml = Yaml::load(file);
    // A failed export leaves such a file, and to follow it would remove all that the file held.
    if (yaml.is_null() && trimmed(read_text_file(file)).empty()) {
        refuse_at({.file = file, .line = 1}, "this file is empty",
                  "Restore it, or write [] if you mean none.");
    }
    return yaml;
}

void read_server_limits(const Yaml& limits, Settings& settings) {
    limits.allow_only(
        {"submissions_per_minute", "connections", "idle_seconds", "worker_silence_seconds", "printed_pages"});
    const auto number = [&](const char* key, std::uint64_t least, std::uint64_t most, Number otherwise) {
        const std::optional<Yaml> value = limits.find(key);
        return value ? static_cast<Number>(value->whole_number(least, most)) : otherwise;
    };
    const auto seconds = [&](const char* key, std::uint64_t least, Millis otherwise) {
        return std::chrono::seconds(number(key, least, 3600, otherwise / std::chrono::seconds(1)));
    };
    settings.submissions_per_minute =
        number("submissions_per_minute", 1, 1'000'000, settings.submissions_per_minute);
    settings.printed_pages = number("printed_pages", 0, 10'000, settings.printed_pages);
    settings.connections = number("connections", 8, 1'000'000, settings.connections);
    settings.idle_limit = seconds("idle_seconds", 1, settings.idle_limit);
    settings.worker_silence = seconds("worker_silence_seconds", 2, settings.worker_silence);
}

Stanza settings_stanza(const fs::path& file) {
    return {Yaml::load(file), file,
            "id name formal_name short_name start_time duration scoreboard_freeze_duration "
            "scoreboard_freeze_length "
            "scoreboard_type penalty_time best_score_per practice languages limits main_scoreboard_group_id "
            "medals awards upsolving personal_duration visibility results",
            "shortname end_time activate_time deactivate_time countdown_pause_time scoreboard_thaw_time "
            "scoreboard_freeze_time banner logo location contest_id title problems problemset"};
}

Terms read_terms(const Stanza& stanza) {
    Terms terms;
    for (const auto& [key, time] : {std::pair{"opens", &terms.opens},
                                    {"deadline", &terms.deadline},
                                    {"late_until", &terms.late_until}}) {
        stanza.with(key, [&terms, key = key, time = time](const Yaml& it) {
            *time = parse_time(it.text(), key);
            require_sound(terms);
        });
    }
    stanza.with("late_factor", [&](const Yaml& it) {
        terms.late_factor = it.number(0, 1);
        require_sound(terms);
    });
    stanza.with("attempts", [&](const Yaml& it) {
        terms.attempts = static_cast<Number>(it.whole_number(1, most_attempts));
    });
    return terms;
}

Settings read_settings(const Stanza& stanza) {
    Settings settings;
    settings.id = stanza.identifier(stanza.first_of({"id", "short_name", "shortname", "contest_id"}));
    settings.formal_name = stanza.name("formal_name");
    settings.name = stanza.name("name").empty() ? settings.formal_name : stanza.name("name");
    settings.name = settings.name.empty() ? stanza.name("title") : settings.name;
    if (settings.name.empty()) {
        refuse_at(stanza.place("name"), "name is missing", "Add \"name: …\".");
    }
    read_schedule(stanza, settings.schedule);
    stanza.with("scoreboard_type",
                [&](const Yaml& it) { settings.scored = is_second_of(it, {"pass-fail", "score"}); });
    stanza.with("best_score_per", [&](const Yaml& it) {
        settings.best_per_group = is_second_of(it, {"problem", "group"});
        if (!settings.scored) {
            it.refuse("a pass-fail contest has no scores",
                      "Add \"scoreboard_type: score\", or remove this key.");
        }
    });
    if (!settings.scored) {
        stanza.with("penalty_time",
                    [&](const Yaml& it) { settings.penalty = parse_span(it.text(), "penalty_time", true); });
    }
    stanza.with("practice", [&](const Yaml& it) { settings.practice = it.boolean(); });
    stanza.with("upsolving", [&](const Yaml& it) { settings.upsolving = it.boolean(); });
    stanza.with("personal_duration", [&](const Yaml& it) {
        settings.personal_duration = parse_span(it.text(), "personal_duration");
    });
    stanza.with("visibility", [&](const Yaml& it) { settings.visibility = visibility_named(it.text()); });
    stanza.with("results",
                [&](const Yaml& it) { settings.private_results = is_second_of(it, {"public", "private"}); });
    stanza.with("limits", [&](const Yaml& it) { read_server_limits(it, settings); });
    return settings;
}

}  // namespace judge::contest
