#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <nlohmann/json.hpp>

#include "judge/base/environment.hpp"
#include "judge/base/text/text.hpp"
#include "judge/contest/import/seeding.hpp"
#include "judge/contest/jobs/blobs.hpp"
#include "judge/contest/rules/judging.hpp"
#include "judge/sandbox/pool.hpp"
#include "judge/service/commands.hpp"
#include "judge/service/contest_files.hpp"
#include "judge/service/daemon.hpp"
#include "judge/service/slots.hpp"
#include "judge/web/api/live.hpp"
#include "judge/web/router.hpp"
#include "judge/worker/local_queue.hpp"
#include "judge/worker/worker.hpp"

namespace judge::service {
namespace {

fs::path data_directory(const cli::ServeArguments& arguments) {
    if (!arguments.data.empty() || !arguments.contest.empty()) {
        return arguments.data.empty() ? fs::path(arguments.contest) / "judge-data" : fs::path(arguments.data);
    }
    const fs::path home = environment_variable("HOME").value_or(".");
    return fs::path(environment_variable("XDG_STATE_HOME").value_or(home / ".local/state")) /
           "judge/practice";
}

// One core is left for the pages: a program that shares its core with them takes more CPU time.
std::size_t default_slots() {
    return std::max<std::size_t>(sandbox::available_cores(), 2) - 1;
}

worker::Fetch fetch_locally(contest::Store& store, const contest::SampleRuns& sample_runs) {
    return [&store, &sample_runs](const std::string& hash, const fs::path& destination,
                                  const std::stop_token&) {
        const contest::JobBlob blob = contest::find_blob(store, sample_runs, hash).value_or(std::string());
        if (const auto* file = std::get_if<fs::path>(&blob)) {
            fs::create_symlink(*file, destination);
        } else {
            write_file(destination, std::get<std::string>(blob));
        }
    };
}

worker::Upload upload_locally(contest::TestFileStore& files) {
    return [&files](const std::string& hash, std::string_view content, const std::stop_token&) {
        files.put(hash, content);
    };
}

void look_after_data(const std::stop_token& stop, contest::Store& store, web::Packages& packages) {
    do {
        store.trouble();  // so that a loss is logged even if nothing is being written
        packages.remove_unused();
    } while (rest(stop, std::chrono::seconds(1)));
}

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
    contest.write(contest::the_server(), [&](contest::Transaction& transaction) {
        contest::offer_languages(transaction, worker::installed_languages());
    });
    return generated;
}

void greet(cli::Console& console, contest::Contest& contest, const std::string& url,
           const std::vector<contest::Credentials>& generated, bool is_first_start) {
    const contest::Settings settings =
        contest.read({}, [](const contest::View& view) { return view.state.settings; });
    const std::string data = contest.store().directory();
    Json accounts = Json::array();
    std::string text = fmt::format("{} is at {}\nIts data is in {}\n\n",
                                   console.styled(cli::Style::bold, printable_line(settings.name)),
                                   console.styled(cli::Style::bold, url), printable_line(data));
    text += generated.empty()
                ? fmt::format("The passwords are {}; for a new one, add --reset-password USERNAME.\n",
                              is_first_start ? "those in the contest's files" : "as before")
                : "These passwords are new, and are shown only now:\n";
    for (const contest::Credentials& it : generated) {
        accounts.push_back({{"username", it.username}, {"password", it.password}, {"type", it.type}});
        text += fmt::format("  {:<12} {}\n", printable_line(it.username), it.password);
    }
    if (console.wants_json()) {
        console.print_json({{"url", url}, {"contest", settings.id}, {"data", data}, {"accounts", accounts}});
    } else {
        console.print(text + "\n");
    }
}

}  // namespace

ExitCode run(const Invocation& invocation, const cli::ServeArguments& arguments) {
    log_as_service(arguments.log_format);
    // Whatever can fail comes before the passwords are made, since they are shown only once.
    const ContestFiles files(arguments.contest);
    const fs::path data = data_directory(arguments);
    require_private_path(data);
    web::HttpServer server(arguments.listen);
    const bool has_broker = !arguments.broker.url.empty();
    std::optional<Slots> local;
    if (const std::size_t slots = arguments.slots.value_or(has_broker ? 0 : default_slots()); slots > 0) {
        local.emplace(invocation, slots);
    }
    contest::Contest contest(data);
    web::Packages packages(contest);
    cli::BrokerArguments broker = arguments.broker;
    broker.token_file =
        broker.token_file.empty() && has_broker ? (data / "worker-token").native() : broker.token_file;
    const worker::NatsOptions nats = nats_options(broker, MissingToken::make);
    if (has_broker) {
        worker::require_broker(nats, invocation.stop);
    }
    const bool is_first_start =
        contest.read({}, [](const contest::View& view) { return view.state.settings.id.empty(); });
    greet(invocation.console, contest, server.url(), set_up(contest, packages, files, arguments),
          is_first_start);

    const contest::Settings settings =
        contest.read({}, [](const contest::View& view) { return view.state.settings; });
    contest::ContestQueue judging(contest);
    queue::Dispatcher& dispatcher = judging.dispatcher;
    web::Services services(
        contest, judging, packages,
        {.listening_url = server.url(), .worker_token = nats.token, .behind_proxy = arguments.behind_proxy});
    web::Router router(services);
    const web::Live live(services, server);
    contest.write(contest::the_server(), contest::request_startup_checks);
    worker::LocalQueue local_queue(dispatcher, settings.worker_silence);
    const std::unique_ptr<queue::JobQueue> remote_queue =
        has_broker ? worker::open_nats_queue(nats, dispatcher, settings.worker_silence, invocation.stop)
                   : nullptr;
    services.broker = remote_queue.get();
    const std::shared_ptr<void> serving =
        server.start(router, services.counters,
                     {.scratch = packages.scratch(),
                      .connections = static_cast<std::size_t>(settings.connections),
                      .idle_limit = settings.idle_limit});
    const std::jthread dispatching = dispatcher.start();
    const std::jthread upkeep(look_after_data, std::ref(contest.store()), std::ref(packages));
    try {
        if (local) {
            local->judge(local_queue,
                         {.fetch = fetch_locally(contest.store(), judging.sample_runs),
                          .upload = upload_locally(judging.test_files)},
                         "this server");
        }
    } catch (const Cancelled&) {
        spdlog::debug("stopped while starting");
    }
    while (rest(invocation.stop, std::chrono::hours(1))) {
    }
    spdlog::info("stopping");
    judging.test_fetches.stop_waiting();
    return ExitCode::success;
}

}  // namespace judge::service
