#include <nlohmann/json.hpp>

#include "judge/service/serving/server_setup.hpp"
#include "judge/service/serving/site_files.hpp"
#include "judge/site/contests/catalogue.hpp"
#include "judge/site/import/site_seeding.hpp"
#include "judge/site/library/library.hpp"
#include "judge/site/people/users.hpp"
#include "judge/web/site/site_router.hpp"
#include "judge/worker/worker.hpp"

namespace judge::service {
namespace {

contest::Credentials reset_from_command_line(site::Site& site, const std::string& username) {
    contest::Credentials login;
    site.write([&](const site::Sql& sql) {
        const std::optional<site::User> user = site::user_named(sql, username);
        if (!user) {
            contest::refuse_missing("stored account", username);
        }
        login = site::reset_password(sql, site::the_site(), user->id, generate_password());
    });
    return login;
}

Json site_report(web::SiteServices& services) {
    Json contests = Json::array();
    for (const site::ListedContest& listed : services.site.read(site::listed_contests)) {
        contests.push_back(listed.id());
    }
    Json broken = Json::array();
    for (const auto& [subject, text] : services.contests.troubles()) {
        broken.push_back({{"name", subject}, {"message", text}});
    }
    return {{"site", services.site.read(site::settings_of).name}, {"contests", contests}, {"broken", broken}};
}

}  // namespace

ExitCode serve_site(const Invocation& invocation, const cli::ServeArguments& arguments,
                    const fs::path& data) {
    // Data alone, such as a backup, is served as it is.
    const fs::path directory = arguments.contest;
    site::SiteDefinition definition;
    if (!directory.empty()) {
        require_private_path(directory);
        definition = site::read_site_definition(directory);
    }
    require_private_path(data);
    ServerSetup setup(invocation, arguments);
    site::Site site(data);
    web::Packages packages(site.directory(), [&] { return site.read(site::packages_in_use); });
    contest::JudgingPool judging(site.directory(), definition.limits.worker_silence);
    judging.add_languages(worker::installed_languages());
    web::ServerServices server{
        .http = setup.http(), .judging = judging, .packages = packages, .options = setup.connect(data)};
    web::SiteServices services(site, server);

    ServerSetup::Greeting greeting{.kind = "site",
                                   .data = site.directory(),
                                   .is_first_start = site.read(site::settings_of).name.empty()};
    if (!arguments.reset_password.empty()) {
        greeting.generated.push_back(reset_from_command_line(site, arguments.reset_password));
    }
    if (!directory.empty()) {
        seed_library(services, directory, definition);
        std::ranges::move(site::seed_settings_and_users(site, definition),
                          std::back_inserter(greeting.generated));
        std::ranges::move(seed_contests(services, directory), std::back_inserter(greeting.generated));
    }
    services.contests.open_stale();
    greeting.name = site.read(site::settings_of).name;
    setup.greet(greeting, site_report(services));

    web::SiteRouter router(services);
    setup.serve(
        server, router, definition.limits, [&] { services.contests.tick(); },
        [&] {
            for (const std::shared_ptr<web::HostedContest>& hosted : services.contests.open_contests()) {
                hosted->services().judging.test_fetches.stop_waiting();
            }
        });
    return ExitCode::success;
}

}  // namespace judge::service
