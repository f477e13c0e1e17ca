#pragma once

#include "judge/contest/request_error.hpp"
#include "judge/contest/state/records.hpp"

// What a site stores, as plain values.
namespace judge::site {

using contest::ErrorKind;
using contest::Number;
using contest::RequestError;

// The numbers of these enumerations are stored.
enum class Registration { off = 0, open = 1, code = 2 };

struct SiteSettings {
    std::string name{};
    Registration registration = Registration::off;
    std::string code{};  // with which one can register without joining a group
    bool archive_needs_login = false;
};

enum class UserType { blocked = 0, user = 1, teacher = 2, admin = 3 };

// One without an id is a visitor.
struct User {
    std::string id{};  // never given out again
    std::string username{};
    std::string name{};
    UserType type = UserType::blocked;
    std::string password_hash{};
    bool has_registered = false;  // and so chose the username, which proves nothing

    bool is_admin() const { return type == UserType::admin; }
    bool teaches() const { return type >= UserType::teacher; }
    bool operator==(const User&) const = default;
};

struct UserGroup {
    Number id = 0;
    std::string name{};
    std::string owner_id{};
    std::string code{};  // with which one joins it; empty while it has none
    Number size = 0;
};

// What the site knows of a contest without opening it.
struct ListedContest {
    contest::Settings settings{};  // only those of the Contest API's object, the visibility and `practice`
    std::string owner_id{};        // empty for one that came from files
    bool is_archived = false;

    const std::string& id() const { return settings.id; }
};

struct LibraryProblem {
    std::string id{};
    std::string owner_id{};  // empty for one that came from files
    std::string hash{};
    std::string name{};
    std::vector<std::string> tags{};
    bool is_shared = false;  // with all teachers
    bool is_published = false;
};

}  // namespace judge::site
