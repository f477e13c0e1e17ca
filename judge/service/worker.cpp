#include <unistd.h>

#include <spdlog/spdlog.h>

#include <array>

#include "judge/base/text/text.hpp"
#include "judge/service/commands.hpp"
#include "judge/service/daemon.hpp"
#include "judge/service/slots.hpp"
#include "judge/worker/http_client.hpp"

namespace judge::service {
namespace {

std::string machine_name() {
    std::array<char, 256> name{};
    ::gethostname(name.data(), name.size() - 1);
    return fmt::format("{}/{}", name.data(), ::getpid());
}

}  // namespace

ExitCode run(const Invocation& invocation, const cli::WorkerArguments& arguments) {
    log_as_service(arguments.log_format);
    const worker::NatsOptions nats = nats_options(arguments.broker, MissingToken::refuse);
    const std::string server = worker::server_url(arguments.server);
    Slots slots(invocation, arguments.slots.value_or(0));
    try {
        const std::unique_ptr<queue::WorkerLink> link = worker::open_nats_link(nats, invocation.stop);
        worker::require_access(server, nats.token, invocation.stop);
        spdlog::info("judging for {} with {}", server, counted(slots.count(), "slot"));
        slots.judge(*link,
                    {.fetch = worker::fetch_from(server, nats.token),
                     .upload = worker::upload_to(server, nats.token)},
                    arguments.name.empty() ? machine_name() : arguments.name);
    } catch (const Cancelled&) {
        spdlog::debug("stopped while starting");
    }
    spdlog::info("stopping");
    return ExitCode::success;
}

}  // namespace judge::service
