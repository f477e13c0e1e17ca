#include "judge/worker/nats/nats_connection.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <condition_variable>

#include "judge/base/codecs/sha256.hpp"
#include "judge/base/diagnostic.hpp"
#include "judge/base/text/text.hpp"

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
    : token_(options.token),
      contest_key_(Digest().add("subjects").add(options.token).hex().substr(0, 16)),
      settings_(settings_for(options)) {
    const auto deadline = std::chrono::steady_clock::now() + wait_for_broker;
    natsStatus status = connect();
    while (status == NATS_NO_SERVER && std::chrono::steady_clock::now() < deadline) {
        if (stop.stop_requested()) {
            throw Cancelled();
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(100));
        status = connect();
    }
    require_nats(status, "connect");
    keeper_ = std::jthread([this](const std::stop_token& own_stop) { keep_up(own_stop); });
}

natsStatus NatsConnection::connect() {
    const auto fresh = std::make_shared<NatsSession>();
    natsConnection* connection = nullptr;
    natsStatus status = natsConnection_Connect(&connection, settings_.get());
    fresh->connection.reset(connection);
    if (status == NATS_OK) {
        jsOptions waits;
        jsOptions_Init(&waits);
        waits.Wait = 2000;
        jsCtx* jetstream = nullptr;
        status = natsConnection_JetStream(&jetstream, connection, &waits);
        fresh->jetstream.reset(jetstream);
    }
    if (status == NATS_OK) {
        const std::scoped_lock lock(mutex_);
        session_ = fresh;
    }
    return status;
}

std::optional<queue::Outage> NatsConnection::mend() {
    if (natsConnection_IsClosed(session()->get())) {
        const natsStatus status = connect();
        if (status != NATS_OK && status != NATS_NO_SERVER && status != NATS_TIMEOUT &&
            status != NATS_IO_ERROR && status != NATS_CONNECTION_CLOSED) {
            return queue::Outage{.cause = "the broker refuses the connection: " + last_nats_error(status),
                                 .is_refusal = true};
        }
    }
    return session()->is_up() ? std::nullopt
                              : std::optional(queue::Outage{.cause = "the broker does not answer"});
}

void NatsConnection::keep_up(const std::stop_token& stop) {
    std::condition_variable_any never_notified;
    std::unique_lock lock(mutex_);
    while (!never_notified.wait_for(lock, stop, std::chrono::milliseconds(500),
                                    [&] { return stop.stop_requested(); })) {
        lock.unlock();
        const std::optional<queue::Outage> found = mend();
        lock.lock();
        if (found && (!outage_ || outage_->is_refusal != found->is_refusal)) {
            spdlog::error("{}; still trying", found->cause);
        } else if (!found && outage_) {
            spdlog::info("the broker is back");
        }
        outage_ = found;
    }
}

std::shared_ptr<const NatsSession> NatsConnection::session() const {
    const std::scoped_lock lock(mutex_);
    return session_;
}

std::optional<queue::Outage> NatsConnection::outage() const {
    const std::scoped_lock lock(mutex_);
    return outage_;
}

void require_broker(const NatsOptions& options, const std::stop_token& stop) {
    const std::shared_ptr<const NatsSession> session = NatsConnection(options, stop).session();
    jsAccountInfo* account = nullptr;
    const natsStatus status = js_GetAccountInfo(&account, session->jetstream.get(), nullptr, nullptr);
    const NatsOwned<jsAccountInfo> owned(account, jsAccountInfo_Destroy);
    require_nats(status, "use JetStream");
}

}  // namespace judge::worker
