#include "judge/service/serving/server_setup.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <nlohmann/json.hpp>

#include "judge/base/text/text.hpp"
#include "judge/sandbox/pool.hpp"
#include "judge/web/api/live.hpp"
#include "judge/worker/local_queue.hpp"

namespace judge::service {
namespace {

// One core is left for the pages: a program that shares its core with them takes more CPU time.
std::size_t default_slots() {
    return std::max<std::size_t>(sandbox::available_cores(), 2) - 1;
}

worker::ServerFiles local_files(contest::JudgingPool& judging) {
    const auto fetch = [&judging](const std::string& hash, const fs::path& destination,
                                  const std::stop_token&) {
        const contest::JobBlob blob = judging.find_blob(hash).value_or(std::string());
        if (const auto* file = std::get_if<fs::path>(&blob)) {
            fs::create_symlink(*file, destination);
        } else {
            write_file(destination, std::get<std::string>(blob));
        }
    };
    const auto upload = [&judging](const std::string& hash, std::string_view content,
                                   const std::stop_token&) { judging.test_files.put(hash, content); };
    return {.fetch = fetch, .upload = upload};
}

}  // namespace

ServerSetup::ServerSetup(const Invocation& invocation, const cli::ServeArguments& arguments)
    : invocation_(invocation), arguments_(arguments), http_(arguments.listen) {
    if (const std::size_t slots =
            arguments.slots.value_or(arguments.broker.url.empty() ? default_slots() : 0);
        slots > 0) {
        slots_.emplace(invocation, slots);
    }
}

web::ServiceOptions ServerSetup::connect(const fs::path& data) {
    cli::BrokerArguments broker = arguments_.broker;
    const bool has_broker = !broker.url.empty();
    broker.token_file =
        broker.token_file.empty() && has_broker ? (data / "worker-token").native() : broker.token_file;
    nats_ = nats_options(broker, MissingToken::make);
    if (has_broker) {
        worker::require_broker(nats_, invocation_.stop);
    }
    return {
        .listening_url = http_.url(), .worker_token = nats_.token, .behind_proxy = arguments_.behind_proxy};
}

void ServerSetup::greet(const Greeting& greeting, const Json& more) const {
    cli::Console& console = invocation_.console;
    Json accounts = Json::array();
    std::string text = fmt::format(
        "{} is at {}\nIts data is in {}\n\n", console.styled(cli::Style::bold, printable_line(greeting.name)),
        console.styled(cli::Style::bold, http_.url()), printable_line(greeting.data.native()));
    text += greeting.generated.empty()
                ? fmt::format(
                      "The passwords are {}; for a new one, add --reset-password USERNAME.\n",
                      greeting.is_first_start ? "those in the " + greeting.kind + "'s files" : "as before")
                : "These passwords are new, and are shown only now:\n";
    for (const contest::Credentials& it : greeting.generated) {
        accounts.push_back({{"username", it.username}, {"password", it.password}, {"type", it.type}});
        text += fmt::format("  {:<12} {}{}\n", printable_line(it.username), it.password,
                            it.contest_id.empty() ? "" : "  only in " + it.contest_id);
        if (!it.contest_id.empty()) {
            accounts.back()["contest"] = it.contest_id;
        }
    }
    if (console.wants_json()) {
        Json report{{"url", http_.url()}};
        report.update(more);
        report.update({{"data", greeting.data.native()}, {"accounts", accounts}});
        console.print_json(report);
    } else {
        console.print(text + "\n");
    }
}

void ServerSetup::serve(web::ServerServices& server, web::Handler& router, const contest::Settings& limits,
                        const std::function<void()>& tick, const std::function<void()>& before_stopping) {
    queue::Dispatcher& dispatcher = server.judging.dispatcher;
    worker::LocalQueue local_queue(dispatcher, limits.worker_silence);
    const std::unique_ptr<queue::JobQueue> remote_queue =
        arguments_.broker.url.empty()
            ? nullptr
            : worker::open_nats_queue(nats_, dispatcher, limits.worker_silence, invocation_.stop);
    server.broker = remote_queue.get();
    const std::shared_ptr<void> serving =
        http_.start(router, server.counters,
                    {.scratch = server.packages.scratch(),
                     .connections = static_cast<std::size_t>(limits.connections),
                     .idle_limit = limits.idle_limit});
    const std::jthread dispatching = dispatcher.start();
    const std::jthread ticking([&](const std::stop_token& stop) {
        do {
            tick();
        } while (rest(stop, web::tick_interval));
    });
    try {
        if (slots_) {
            slots_->judge(local_queue, local_files(server.judging), "this server");
        }
    } catch (const Cancelled&) {
        spdlog::debug("stopped while starting");
    }
    while (rest(invocation_.stop, std::chrono::hours(1))) {
    }
    spdlog::info("stopping");
    before_stopping();
}

}  // namespace judge::service
