#include "judge/site/import/site_definition.hpp"

#include <unistd.h>

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include "judge/base/text/text.hpp"
#include "judge/contest/import/definition_file.hpp"
#include "judge/site/people/users.hpp"
#include "judge/site/site.hpp"

namespace judge::site {
namespace {

using contest::Stanza;

void warn_of_unread_keys(const Stanza& stanza) {
    for (const std::string& key : stanza.unread_keys()) {
        spdlog::warn("{}:{}: the key {} has no effect", stanza.place().file.native(), stanza.place(key).line,
                     printable_line(key));
    }
}

void read_site_settings(const fs::path& file, SiteDefinition& definition) {
    const Stanza stanza(Yaml::load(file), file, "name registration registration_code archive limits", "");
    SiteSettings& settings = definition.settings;
    stanza.required_text("name");
    settings.name = stanza.name("name");
    stanza.with("registration",
                [&](const Yaml& it) { settings.registration = registration_named(it.text()); });
    stanza.with("registration_code", [&](const Yaml& it) {
        settings.code = contest::checked_name(it.text(), "registration_code");
        if (settings.code.size() < 8) {
            it.refuse("the code has fewer than 8 characters",
                      "Choose a longer one, or leave it out to have one made.");
        }
    });
    stanza.with("archive", [&](const Yaml& it) {
        settings.archive_needs_login =
            contest::place_among(std::array{"public", "login"}, it.text(), "visibility of the archive") == 1;
    });
    stanza.with("limits", [&](const Yaml& it) {
        it.allow_only({"connections", "idle_seconds", "worker_silence_seconds"});
        contest::read_server_limits(it, definition.limits);
    });
    warn_of_unread_keys(stanza);
}

void for_each_listed(const fs::path& file, std::string_view keys,
                     const std::function<void(const Stanza&)>& take) {
    if (file.empty()) {
        return;
    }
    const Yaml list = contest::load_list_file(file);
    for (const Yaml& item : list.is_null() ? std::vector<Yaml>() : list.items()) {
        const Stanza stanza(item, file, keys, "");
        take(stanza);
        warn_of_unread_keys(stanza);
    }
}

void read_users(const fs::path& file, SiteDefinition& definition) {
    std::map<std::string, int> lines;
    for_each_listed(file, "username password name type", [&](const Stanza& stanza) {
        User user{.name = stanza.name("name"), .type = UserType::user};
        stanza.required_text("username");
        stanza.with("username", [&](const Yaml& it) {
            user.username = checked_site_username(it.text());
            if (const auto [first, is_new] = lines.try_emplace(name_key(user.username), it.line()); !is_new) {
                it.refuse(fmt::format("the username \"{}\" is on line {} too", user.username, first->second),
                          "Give each its own. Case and Unicode form make no difference.");
            }
        });
        stanza.with("type", [&](const Yaml& it) { user.type = user_type_named(it.text()); });
        user.name = user.name.empty() ? user.username : user.name;
        definition.users.push_back({.user = std::move(user), .password = stanza.text("password")});
    });
}

void read_problem_list(const fs::path& file, SiteDefinition& definition) {
    for_each_listed(file, "id published shared tags", [&](const Stanza& stanza) {
        DefinedProblem problem{.id = stanza.identifier("id")};
        stanza.with("published", [&](const Yaml& it) { problem.is_published = it.boolean(); });
        stanza.with("shared", [&](const Yaml& it) { problem.is_shared = it.boolean(); });
        stanza.with("tags", [&](const Yaml& it) {
            problem.tags = it.is_list() ? it.texts() : std::vector{it.text()};
        });
        definition.problems.push_back({.item = std::move(problem), .place = stanza.place("id")});
    });
}

}  // namespace

bool is_site_directory(const fs::path& directory) {
    // Whoever reads the directory next says what is wrong with it.
    std::error_code unreachable;
    return fs::is_directory(directory, unreachable) && ::access(directory.c_str(), X_OK) == 0 &&
           !contest::find_definition_file(directory, "site").empty();
}

SiteDefinition read_site_definition(const fs::path& directory) try {
    SiteDefinition definition;
    read_site_settings(contest::find_definition_file(directory, "site"), definition);
    read_users(contest::find_definition_file(directory, "accounts"), definition);
    read_problem_list(contest::find_definition_file(directory, "problems"), definition);
    return definition;
} catch (const InputError& error) {
    Diagnostic cause = error.diagnostic();
    cause.code = "broken-site";
    throw InputError(cause);
}

}  // namespace judge::site
