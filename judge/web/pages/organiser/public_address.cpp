#include "judge/web/pages/organiser/public_address.hpp"

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>

#include <array>
#include <memory>

#include "judge/base/text/text.hpp"

namespace judge::web {
namespace {

std::string host_in(const std::string& url) {
    return url.substr(url.find("://") + 3);
}

bool is_wildcard_url(const std::string& url) {
    return host_in(url).starts_with("0.0.0.0") || host_in(url).starts_with("[::]");
}

bool is_local_url(const std::string& url) {
    const std::string host = lower_case(host_in(url));
    return host.starts_with("127.") || host.starts_with("[::1]") || host == "localhost" ||
           host.starts_with("localhost:") || is_wildcard_url(url);
}

// Empty if it has none.
std::string own_network_address() {
    ifaddrs* first = nullptr;
    if (::getifaddrs(&first) != 0) {
        return {};
    }
    const std::unique_ptr<ifaddrs, void (*)(ifaddrs*)> owner(first, ::freeifaddrs);
    for (const ifaddrs* it = first; it != nullptr; it = it->ifa_next) {
        if (it->ifa_addr != nullptr && it->ifa_addr->sa_family == AF_INET &&
            (it->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) == IFF_RUNNING) {
            std::array<char, INET_ADDRSTRLEN> text{};
            return ::inet_ntop(AF_INET, &reinterpret_cast<const sockaddr_in*>(it->ifa_addr)->sin_addr,
                               text.data(), text.size());
        }
    }
    return {};
}

std::string requested_origin(const Request& request) {
    // A browser's own word is right even behind a proxy that passes nothing on.
    if (std::string origin = request.header("origin");
        origin.starts_with("http://") || origin.starts_with("https://")) {
        return origin;
    }
    const std::vector<std::string> hosts = split(request.header("x-forwarded-host"), ", ");
    return (request.header("x-forwarded-proto").starts_with("https") ? "https://" : "http://") +
           (hosts.empty() ? request.header("host") : hosts.front());
}

}  // namespace

PublicAddress public_address(const RequestFields& call) {
    std::string origin = requested_origin(call.request);
    const bool is_doubtful = is_local_url(origin);
    if (const std::string& listening = call.server.options.listening_url; is_doubtful && !listening.empty()) {
        const std::string own = is_wildcard_url(listening) ? own_network_address() : "";
        if (!own.empty()) {
            origin = "http://" + own + listening.substr(listening.rfind(':'));
        } else if (!is_local_url(listening)) {
            origin = listening;
        }
    }
    return {.url = origin, .is_doubtful = is_doubtful};
}

}  // namespace judge::web
