#include <nlohmann/json.hpp>

#include "judge/contest/import/seeding.hpp"
#include "judge/contest/rules/judging.hpp"
#include "judge/service/serving/contest_files.hpp"
#include "judge/service/serving/server_setup.hpp"
#include "judge/web/api/live.hpp"
#include "judge/web/router.hpp"
#include "judge/worker/worker.hpp"

namespace judge::service {
namespace {

std::vector<contest::Credentials> set_up(contest::Contest& contest, web::Packages& packages,
                                         const ContestFiles& files, const cli::ServeArguments& arguments) {
    const Password password = generate_password();
    std::vector<contest::Credentials> generated;
    if (!arguments.reset_password.empty()) {
        contest.write(contest::the_server(), [&](contest::Transaction& transaction) {
            const contest::Account* account = transaction.state.account_named(arguments.reset_password);
            if (account == nullptr) {
                contest::refuse_missing("stored account", arguments.reset_password);
            }
            generated.push_back(contest::reset_password(transaction, account->id, password));
        });
    }
    // Data alone, such as a backup, is served as it is.
    if (!arguments.contest.empty() || !contest::came_from_files(contest)) {
        const std::vector<contest::Credentials> more = contest::seed(contest, files.definition(packages));
        generated.insert(generated.end(), more.begin(), more.end());
    }
    return generated;
}

void look_after_data(const std::stop_token& stop, contest::Store& store, web::Packages& packages) {
    do {
        store.trouble();  // so that a loss is logged even if nothing is being written
        packages.remove_unused();
    } while (rest(stop, std::chrono::seconds(1)));
}

}  // namespace

ExitCode serve_contest(const Invocation& invocation, const cli::ServeArguments& arguments,
                       const fs::path& data) {
    const ContestFiles files(arguments.contest);
    require_private_path(data);
    ServerSetup setup(invocation, arguments);
    contest::Contest contest(data);
    const auto settings_now = [&] {
        return contest.read({}, [](const contest::View& view) { return view.state.settings; });
    };
    web::Packages packages(contest.store().directory(), [&] { return web::package_hashes_of(contest); });
    const web::ServiceOptions options = setup.connect(data);
    const bool is_first_start = settings_now().id.empty();
    const std::vector<contest::Credentials> generated = set_up(contest, packages, files, arguments);
    const contest::Settings settings = settings_now();

    contest::JudgingPool judging(contest.store().directory(), settings.worker_silence);
    judging.add_languages(worker::installed_languages());
    web::ServerServices server{
        .http = setup.http(), .judging = judging, .packages = packages, .options = options};
    web::Services services(server, contest);
    services.judging.offer_new_languages();
    setup.greet({.name = settings.name,
                 .data = contest.store().directory(),
                 .generated = generated,
                 .is_first_start = is_first_start},
                {{"contest", settings.id}});
    web::Router router(services);
    web::Live live(services);
    contest.write(contest::the_server(), contest::request_startup_checks);
    const std::jthread upkeep(look_after_data, std::ref(contest.store()), std::ref(packages));
    setup.serve(
        server, router, settings, [&] { live.tick(); },
        [&] { services.judging.test_fetches.stop_waiting(); });
    return ExitCode::success;
}

}  // namespace judge::service
