#include "judge/worker/nats_connection.hpp"

#include <fmt/format.h>

#include <thread>

#include "judge/base/diagnostic.hpp"
#include "judge/base/sha256.hpp"
#include "judge/base/text.hpp"

namespace judge::worker {
namespace {

constexpr std::chrono::seconds wait_for_broker{10};

std::string last_nats_error(natsStatus status) {
    const char* detail = nats_GetLastError(nullptr);
    const std::string_view text = detail != nullptr && *detail != '\0' ? detail : natsStatus_GetText(status);
    // Without the library's own file and line.
    return std::string(text.starts_with('(') && contains(text, "): ") ? text.substr(text.find("): ") + 3)
                                                                      : text);
}

void secure(natsOptions* settings, const NatsOptions& options) {
    if (options.url.starts_with("tls://") || !options.authority.empty() || !options.certificate.empty()) {
        require_nats(natsOptions_SetSecure(settings, true), "use TLS");
    }
    for (const fs::path& file : {options.authority, options.certificate, options.key, options.credentials}) {
        if (!file.empty()) {
            open_input(file, "file for NATS");
        }
    }
    if (!options.authority.empty()) {
        require_nats(natsOptions_LoadCATrustedCertificates(settings, options.authority.c_str()),
                     "read the authority");
    }
    if (!options.certificate.empty()) {
        require_nats(
            natsOptions_LoadCertificatesChain(settings, options.certificate.c_str(), options.key.c_str()),
            "read the certificate and its key");
    }
    if (!options.credentials.empty()) {
        require_nats(natsOptions_SetUserCredentialsFromFiles(settings, options.credentials.c_str(), nullptr),
                     "read the credentials");
    }
}

NatsOwned<natsOptions> settings_for(const NatsOptions& options) {
    natsOptions* settings = nullptr;
    require_nats(natsOptions_Create(&settings), "start");
    NatsOwned<natsOptions> owned(settings, natsOptions_Destroy);
    const std::vector<std::string> urls = split(options.url, ", ");
    std::vector<const char*> servers;
    servers.reserve(urls.size());
    for (const std::string& url : urls) {
        servers.push_back(url.c_str());
    }
    require_nats(natsOptions_SetServers(settings, servers.data(), static_cast<int>(servers.size())),
                 "read the URL");
    natsOptions_SetName(settings, "judge");
    natsOptions_SetMaxReconnect(settings, -1);
    natsOptions_SetReconnectWait(settings, 250);
    // A link that is cut says nothing, so it is found by pings.
    natsOptions_SetPingInterval(settings, 1500);
    natsOptions_SetMaxPingsOut(settings, 3);
    natsOptions_SetWriteDeadline(settings, 5000);
    natsOptions_SetSendAsap(settings, true);
    natsOptions_SetErrorHandler(
        settings, [](natsConnection*, natsSubscription*, natsStatus, void*) {}, nullptr);
    secure(settings, options);
    return owned;
}

}  // namespace

void require_nats(natsStatus status, std::string_view action) {
    if (status != NATS_OK) {
        throw JudgeError(
            {.code = "nats-failure",
             .message = fmt::format("NATS: cannot {}: {}", action, last_nats_error(status)),
             .hint = "Start the broker with `nats-server -js`, and check the URL, the credentials and "
                     "the certificates."});
    }
}

std::string_view data_of(const NatsOwned<natsMsg>& message) {
    return {natsMsg_GetData(message.get()), static_cast<std::size_t>(natsMsg_GetDataLength(message.get()))};
}

NatsConnection::NatsConnection(const NatsOptions& options, const std::stop_token& stop)
    : token_(options.token), contest_key_(Digest().add("subjects").add(options.token).hex().substr(0, 16)) {
    const NatsOwned<natsOptions> settings = settings_for(options);
    const auto deadline = std::chrono::steady_clock::now() + wait_for_broker;
    natsConnection* connection = nullptr;
    natsStatus status = natsConnection_Connect(&connection, settings.get());
    while (status == NATS_NO_SERVER && std::chrono::steady_clock::now() < deadline) {
        if (stop.stop_requested()) {
            throw Cancelled();
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(100));
        status = natsConnection_Connect(&connection, settings.get());
    }
    connection_.reset(connection);
    require_nats(status, "connect");
    jsOptions waits;
    jsOptions_Init(&waits);
    waits.Wait = 2000;
    jsCtx* jetstream = nullptr;
    require_nats(natsConnection_JetStream(&jetstream, connection, &waits), "use JetStream");
    jetstream_.reset(jetstream);
}

void require_broker(const NatsOptions& options, const std::stop_token& stop) {
    const NatsConnection nats(options, stop);
    jsAccountInfo* account = nullptr;
    const natsStatus status = js_GetAccountInfo(&account, nats.jetstream(), nullptr, nullptr);
    const NatsOwned<jsAccountInfo> owned(account, jsAccountInfo_Destroy);
    require_nats(status, "use JetStream");
}

bool NatsConnection::is_up() const {
    return natsConnection_Status(get()) == NATS_CONN_STATUS_CONNECTED;
}

}  // namespace judge::worker
