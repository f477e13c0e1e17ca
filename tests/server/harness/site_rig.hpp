#pragma once

#include "tests/server/harness/rig.hpp"

namespace judge::test {

using Fields = std::map<std::string, std::string>;

// Empty if the page has no form that needs one.
std::string csrf_token_in(const std::string& page);
std::string form_body(const Fields& fields);

// The site "club" in a directory beside the contest "cup", and a real server for it.
//
// It has the problem sum, the admin admin, the teachers tess and theo, and the users ada, bo, cy and jo, each
// with the password "password-NAME". It has no contest yet.
class SiteRig : public Rig {
public:
    SiteRig();

    // With the problem sum unless `problems_yaml` is given, and five hours long.
    void write_site_contest(const std::string& id, Millis since_start, const std::string& more_yaml = "",
                            const std::string& problems_yaml = "- id: sum\n") const;

    // These go by a session, as a browser does. The second throws unless the form was taken, and returns the
    // reply's body: a page, or where the form leads.
    Reply try_form(const std::string& user, const std::string& path, Fields fields = {});
    std::string post(const std::string& user, const std::string& path, const Fields& fields = {});
    Reply upload(const std::string& user, const std::string& path, std::vector<FormPart> parts);
    std::string page(const std::string& user, const std::string& path) const {
        return send(user, "GET", path).body;
    }

    struct Session {
        std::string cookie;
        std::string csrf;
    };

    const Session& session_of(const std::string& user);

private:
    std::map<std::string, Session> sessions_;
};

}  // namespace judge::test
