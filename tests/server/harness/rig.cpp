#include "tests/server/harness/rig.hpp"

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <fmt/format.h>

#include <csignal>
#include <system_error>
#include <thread>

#include "judge/base/files/system_call.hpp"
#include "judge/base/text/text.hpp"
#include "judge/package/archive/archive_writer.hpp"

namespace judge::test {
namespace {

sockaddr_in loopback_address(int port) {
    return {.sin_family = AF_INET,
            .sin_port = htons(static_cast<std::uint16_t>(port)),
            .sin_addr = {htonl(INADDR_LOOPBACK)},
            .sin_zero = {}};
}

nlohmann::json successful(const Reply& reply, const std::string& path) {
    if (reply.status / 100 != 2) {
        throw std::runtime_error(fmt::format("{}: {} {}", path, reply.status, reply.body));
    }
    return nlohmann::json::parse(reply.body);
}

}  // namespace

int free_port() {
    const Descriptor probe(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
    if (probe.get() < 0) {
        throw std::system_error(errno, std::generic_category(), "socket");
    }
    // Below those that the kernel gives to clients, so that a port stays free while its server restarts.
    static int next = 10'000 + ::getpid() % 1000 * 20;
    for (;;) {
        const sockaddr_in address = loopback_address(++next);
        if (::bind(probe.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0) {
            return next;
        }
    }
}

std::string output_of(const std::vector<std::string>& words) {
    const CommandResult result = Command(words).wait();
    if (result.exit_code != 0) {
        throw std::runtime_error(words.front() + " failed: " + result.out + result.err);
    }
    return result.out;
}

void wait_until(const std::function<bool()>& condition, const std::string& what) {
    if (!eventually([&] { return condition() || (std::this_thread::sleep_for(15ms), false); })) {
        throw std::runtime_error("waited in vain for " + what);
    }
}

Rig::Rig(int teams) {
    write_contest(1h);
    scratch.write_sum_package("cup/problems/sum");
    scratch.write("cup/problems.yaml", "- {id: sum, label: A}\n");
    std::string listed;
    std::string accounts;
    for (const char* role : {"admin", "judge", "staff"}) {
        accounts += fmt::format("- {{username: {0}, password: password-{0}, type: {0}}}\n", role);
    }
    for (int team = 1; team <= teams; ++team) {
        listed += fmt::format(R"({0}{{"id": "t{1}", "name": "Team {1}"}})", team == 1 ? "" : ",\n", team);
        accounts += fmt::format(
            "- {{username: team{0}, password: password-team{0}, type: team, team_id: t{0}}}\n", team);
    }
    scratch.write("cup/teams.json", "[" + listed + "]");
    scratch.write("cup/accounts.yaml", accounts);
}

void Rig::write_contest(Millis since_start, const std::string& more_yaml) const {
    scratch.write("cup/contest.yaml", fmt::format("id: cup\nname: Spring Cup\nstart_time: {}\nduration: "
                                                  "5:00:00\nscoreboard_freeze_duration: 1:00:00\n{}",
                                                  time_text(wall_clock() - since_start), more_yaml));
}

nlohmann::json Rig::start(const std::vector<std::string>& options) {
    port = port == 0 ? free_port() : port;
    std::vector<std::string> words{program,  "serve",    directory,
                                   "--json", "--listen", fmt::format("{}:{}", host, port)};
    words.insert(words.begin(), launcher.begin(), launcher.end());
    words.insert(words.end(), options.begin(), options.end());
    server = std::make_unique<Command>(words, CommandOptions{.directory = scratch.path()});
    while (!server->out().ends_with('\n') && is_running(server->id())) {
        std::this_thread::sleep_for(2ms);
    }
    if (!contains(server->out(), "\"url\"")) {
        throw std::runtime_error("the server did not start: " + server->out() + server->err());
    }
    return nlohmann::json::parse(server->out());
}

CommandResult Rig::stop(int signal) {
    ::kill(server->id(), signal);
    return std::exchange(server, nullptr)->wait();
}

Reply Rig::send(const std::string& user, const std::string& method, const std::string& path,
                const std::string& body, const std::vector<std::string>& headers) const {
    thread_local worker::HttpClient client;
    return client.send(
        {.url = url() + (path.starts_with('~') ? "/api/contests/" + contest_id + path.substr(1) : path),
         .method = method,
         .headers = headers,
         .body = body,
         .username = user,
         .password = user.empty() ? "" : "password-" + user});
}

Reply Rig::send_form(const std::string& user, const std::string& path, const std::vector<FormPart>& parts,
                     std::vector<std::string> headers) const {
    std::string body;
    for (const FormPart& part : parts) {
        body +=
            fmt::format("--edge\r\nContent-Disposition: form-data; name=\"{}\"{}\r\n\r\n{}\r\n", part.name,
                        part.filename.empty() ? "" : "; filename=\"" + part.filename + '"', part.content);
    }
    headers.emplace_back("Content-Type: multipart/form-data; boundary=edge");
    return send(user, "POST", path, body + "--edge--\r\n", headers);
}

nlohmann::json Rig::get(const std::string& user, const std::string& path) const {
    return successful(send(user, "GET", path), path);
}

nlohmann::json Rig::call(const std::string& user, const std::string& method, const std::string& path,
                         const nlohmann::json& body) const {
    return successful(send(user, method, path, body.dump(), {"Content-Type: application/json"}), path);
}

std::string Rig::log_in(const std::string& user) const {
    const std::string cookie =
        send("", "POST", "/login", fmt::format("username={0}&password=password-{0}", user))
            .headers.at("set-cookie");
    return "Cookie: " + cookie.substr(0, cookie.find(';'));
}

std::vector<nlohmann::json> Rig::feed(const std::string& user, const std::string& query) const {
    std::vector<nlohmann::json> events;
    for (const std::string& line : split(send(user, "GET", "~/event-feed?stream=false" + query).body, "\n")) {
        events.push_back(nlohmann::json::parse(line));
    }
    return events;
}

std::string Rig::submit(const std::string& user, std::string_view source, const std::string& problem) const {
    return successful(send_form(user, "~/submissions",
                                {{.name = "problem", .content = problem},
                                 {.name = "language", .content = "cpp"},
                                 {.name = "code[]", .content = std::string(source), .filename = "a.cpp"}}),
                      "submit")
        .at("id");
}

std::string Rig::verdict(const std::string& submission) const {
    nlohmann::json report;
    wait_until(
        [&] {
            return !(report = get("admin", "~/submissions/" + submission + "/report")["report"]).is_null();
        },
        "submission " + submission);
    return report["verdict"];
}

void Rig::wait_for_empty_queue() const {
    wait_until(
        [&] {
            const nlohmann::json queue = get("admin", "~/status")["queue"];
            return queue["waiting"].empty() && queue["running"] == 0;
        },
        "an empty queue");
}

std::string Rig::archive_of(const std::string& folder) const {
    fs::remove(scratch / "package.zip");
    package::write_archive(scratch / folder, scratch / "package.zip");
    return read_file(scratch / "package.zip");
}

RawSocket::RawSocket(int port)
    : socket_(checked(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0), "socket")) {
    const sockaddr_in address = loopback_address(port);
    const timeval patience{.tv_sec = 60, .tv_usec = 0};
    ::setsockopt(get(), SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    checked(::connect(get(), reinterpret_cast<const sockaddr*>(&address), sizeof address), "connect");
}

void RawSocket::send(std::string_view bytes) const {
    checked(::send(get(), bytes.data(), bytes.size(), MSG_NOSIGNAL), "send");
}

std::string RawSocket::read_until(std::string_view text) const {
    std::string all;
    std::array<char, 4096> buffer{};
    for (std::size_t size = 1; size > 0 && !contains(all, text);) {
        size = read_some(get(), buffer);
        all.append(buffer.data(), size);
    }
    return all;
}

}  // namespace judge::test
