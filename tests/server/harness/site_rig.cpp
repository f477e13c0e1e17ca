#include "tests/server/harness/site_rig.hpp"

#include <fmt/format.h>

#include "judge/base/text/text.hpp"
#include "judge/web/http/form.hpp"

namespace judge::test {

std::string csrf_token_in(const std::string& page) {
    const std::string mark = R"(name="csrf" value=")";
    return contains(page, mark) ? page.substr(page.find(mark) + mark.size(), 64) : "";
}

std::string form_body(const Fields& fields) {
    std::string body;
    for (const auto& [name, value] : fields) {
        body += fmt::format("{}{}={}", body.empty() ? "" : "&", name, web::percent_encoded(value));
    }
    return body;
}

SiteRig::SiteRig() {
    directory = "club";
    scratch.write("club/site.yaml", "name: Hill School Coding Club\n");
    scratch.write_sum_package("club/problems/sum");
    std::string accounts;
    for (const auto& [username, name, type] :
         std::vector<std::array<const char*, 3>>{{"admin", "The Admin", "admin"},
                                                 {"tess", "Tess Teacher", "teacher"},
                                                 {"theo", "Theo Teacher", "teacher"},
                                                 {"ada", "Ada King", "user"},
                                                 {"bo", "Bo Berg", "user"},
                                                 {"cy", "Cy Clark", "user"},
                                                 {"jo", "Jo Judge", "user"}}) {
        accounts += fmt::format("- {{username: {0}, password: password-{0}, name: {1}, type: {2}}}\n",
                                username, name, type);
    }
    scratch.write("club/accounts.yaml", accounts);
}

void SiteRig::write_site_contest(const std::string& id, Millis since_start, const std::string& more_yaml,
                                 const std::string& problems_yaml) const {
    scratch.write("club/contests/" + id + "/contest.yaml",
                  fmt::format("id: {0}\nname: Contest {0}\nstart_time: {1}\nduration: 5:00:00\n{2}", id,
                              time_text(wall_clock() - since_start), more_yaml));
    scratch.write("club/contests/" + id + "/problems.yaml", problems_yaml);
}

const SiteRig::Session& SiteRig::session_of(const std::string& user) {
    if (!sessions_.contains(user)) {
        const std::string cookie = user.empty() ? "Cookie: none" : log_in(user);
        sessions_[user] = {.cookie = cookie,
                           .csrf = csrf_token_in(send("", "GET", "/account", "", {cookie}).body)};
    }
    return sessions_.at(user);
}

Reply SiteRig::try_form(const std::string& user, const std::string& path, Fields fields) {
    const Session& session = session_of(user);
    fields.try_emplace("csrf", session.csrf);
    return send("", "POST", path, form_body(fields), {session.cookie, "Accept: application/json"});
}

std::string SiteRig::post(const std::string& user, const std::string& path, const Fields& fields) {
    const Reply reply = try_form(user, path, fields);
    if (reply.status != 200) {
        throw std::runtime_error(fmt::format("{}: {} {}", path, reply.status, reply.body));
    }
    return reply.body;
}

Reply SiteRig::upload(const std::string& user, const std::string& path, std::vector<FormPart> parts) {
    const Session& session = session_of(user);
    parts.push_back({.name = "csrf", .content = session.csrf});
    return send_form("", path, parts, {session.cookie, "Accept: application/json"});
}

}  // namespace judge::test
