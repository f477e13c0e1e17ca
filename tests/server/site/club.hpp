#pragma once

#include <algorithm>

#include "tests/server/served.hpp"

namespace judge::test {

class Club : public ServedSite {
protected:
    Words contests_of(const std::string& user) const {
        Words ids = each(get(user, "/api/contests"), "id");
        std::ranges::sort(ids);
        return ids;
    }

    Reply try_to_submit(const std::string& user, const std::string& problem = "sum") const {
        return send_form(user, "~/submissions",
                         {{.name = "problem", .content = problem},
                          {.name = "language", .content = "cpp"},
                          {.name = "code[]", .content = right, .filename = "a.cpp"}});
    }

    Reply register_as(const std::string& username, const std::string& code = "") const {
        return send("", "POST", "/register",
                    form_body({{"username", username}, {"password", "password-" + username}, {"code", code}}),
                    {"Accept: application/json"});
    }
};

}  // namespace judge::test
