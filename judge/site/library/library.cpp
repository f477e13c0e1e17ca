#include "judge/site/library/library.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "judge/base/text/text.hpp"
#include "judge/contest/accounts/people.hpp"
#include "judge/site/access.hpp"
#include "judge/site/people/users.hpp"

namespace judge::site {
namespace {

LibraryProblem library_problem_in(Row row) {
    return {.id = text_in(row, "id"),
            .owner_id = text_in(row, "owner_id"),
            .hash = text_in(row, "hash"),
            .name = text_in(row, "name"),
            .tags = split(text_in(row, "tags"), ","),
            .is_shared = value_in<bool>(row, "is_shared"),
            .is_published = value_in<bool>(row, "is_published")};
}

std::string tags_text(const std::vector<std::string>& tags) {
    std::set<std::string> tidy;
    for (const std::string& tag : split(fmt::to_string(fmt::join(tags, ",")), ",")) {
        tidy.insert(name_key(printable_line(excerpt(tag, Bytes{60}))));
    }
    tidy.erase("");
    return fmt::to_string(fmt::join(tidy, ","));
}

}  // namespace

Time LibraryEntry::secret_until() const {
    return uses.empty() ? Time() : std::ranges::max(uses, {}, &ProblemUse::secret_until).secret_until;
}

std::vector<LibraryProblem> library_problems(const Sql& sql) {
    return sql.all(library_problem_in, "SELECT * FROM problems ORDER BY rowid");
}

std::vector<LibraryEntry> library_of(const Sql& sql) {
    // A contest may have another version under the same id, or the same problem under another id. To withhold
    // an unrelated one of the same name for a while is the lesser harm.
    const std::vector<ProblemUse> uses = problem_uses(sql);
    std::unordered_map<std::string, std::set<std::size_t>> places;
    for (std::size_t place = 0; place < uses.size(); ++place) {
        for (const std::string& key :
             {"id " + uses[place].problem_id, "hash " + uses[place].hash, "name " + uses[place].name}) {
            places[key].insert(place);
        }
    }
    places.erase("name ");
    std::vector<LibraryEntry> library;
    for (LibraryProblem& problem : library_problems(sql)) {
        std::set<std::size_t> own;
        for (const std::string& key : {"id " + problem.id, "hash " + problem.hash, "name " + problem.name}) {
            own.insert(places[key].begin(), places[key].end());
        }
        LibraryEntry& entry = library.emplace_back(LibraryEntry{std::move(problem)});
        for (const std::size_t place : own) {
            entry.uses.push_back(uses[place]);
        }
    }
    return library;
}

std::vector<LibraryEntry> usable_problems(const Sql& sql, const User& user) {
    std::vector<LibraryEntry> library = library_of(sql);
    std::erase_if(library,
                  [&](const LibraryEntry& it) { return !may_use(user, it, it.is_in_archive(sql.now)); });
    return library;
}

LibraryEntry usable_problem(const Sql& sql, const User& user, const std::string& id) {
    for (LibraryEntry& entry : usable_problems(sql, user)) {
        if (entry.id == id) {
            return std::move(entry);
        }
    }
    contest::refuse_missing("problem", id);
}

std::optional<LibraryProblem> find_problem(const Sql& sql, const std::string& id) {
    return sql.first(library_problem_in, "SELECT * FROM problems WHERE id = ?", id);
}

LibraryProblem managed_problem(const Sql& sql, const User& user, const std::string& id) {
    std::optional<LibraryProblem> problem = find_problem(sql, id);
    if (!problem || !manages(user, *problem)) {
        contest::refuse_missing("problem", id);
    }
    return std::move(*problem);
}

std::set<std::string> packages_in_use(const Sql& sql) {
    const std::vector<std::string> hashes =
        sql.all(first_text, "SELECT hash FROM problems UNION SELECT hash FROM contest_problems");
    return {hashes.begin(), hashes.end()};
}

void put_library_package(const Sql& sql, const User& actor, const LibraryProblem& problem) {
    require_teacher(actor);
    contest::require_identifier(problem.id, "a problem's id");
    if (find_problem(sql, problem.id)) {
        managed_problem(sql, actor, problem.id);
    } else if (!actor.id.empty() && sql.any("SELECT 1 FROM removed_problems WHERE id = ? AND name != ?",
                                            problem.id, problem.name)) {
        // Those who solved that one would have solved this one, and could read its editorial.
        throw RequestError(ErrorKind::conflict,
                           fmt::format("another problem has had the id \"{}\"", problem.id),
                           "Give this one another.");
    }
    sql.run(
        "INSERT INTO problems VALUES (?1, ?2, ?3, ?4, ?5, ?6, 0) ON CONFLICT DO UPDATE SET hash = ?3, name = "
        "?4",
        problem.id, actor.id, problem.hash, problem.name, tags_text(problem.tags), problem.is_shared);
    log_action(sql, actor, "upload problem",
               fmt::format("{}, package {}", problem.id, problem.hash.substr(0, 12)));
}

void edit_library_problem(const Sql& sql, const User& actor, const LibraryProblem& problem) {
    managed_problem(sql, actor, problem.id);
    sql.run("UPDATE problems SET tags = ?, is_shared = ?, is_published = ? WHERE id = ?",
            tags_text(problem.tags), problem.is_shared, problem.is_published, problem.id);
    log_action(sql, actor, "edit problem",
               fmt::format("{}: {}shared, {}published", problem.id, problem.is_shared ? "" : "not ",
                           problem.is_published ? "" : "not "));
}

void remove_library_problem(const Sql& sql, const User& actor, const std::string& id) {
    managed_problem(sql, actor, id);
    sql.run("INSERT OR REPLACE INTO removed_problems SELECT id, name FROM problems WHERE id = ?", id);
    sql.run("DELETE FROM problems WHERE id = ?", id);
    log_action(sql, actor, "remove problem", id);
}

}  // namespace judge::site
