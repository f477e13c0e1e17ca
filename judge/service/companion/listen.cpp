#include <unistd.h>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "judge/base/text/text.hpp"
#include "judge/cli/machine.hpp"
#include "judge/service/commands.hpp"
#include "judge/service/companion/received_problem.hpp"
#include "judge/service/daemon.hpp"
#include "judge/web/http/http_server.hpp"
#include "judge/web/http/replies.hpp"

namespace judge::service {
namespace {

// The extension posts each problem to all of these. Those of the most used editors come last.
constexpr std::array<std::uint16_t, 7> companion_ports{1327, 4244, 6174, 10042, 10043, 10045, 27121};
constexpr Bytes largest_received_problem = mebibytes(32);

// A page can post here too, but cannot choose these headers: its Origin is its own or "null", a name that it
// has pointed at this machine shows in Host, and for JSON it must first ask a permission that we never give.
void require_extension(const web::Request& request) {
    const std::string origin = request.header("origin");
    const bool is_from_extension = origin.starts_with("chrome-extension://") ||
                                   origin.starts_with("moz-extension://") ||
                                   origin.starts_with("safari-web-extension://");
    const std::string address = lower_case(request.header("host"));
    const std::string host = address.substr(0, address.find(':'));
    if ((request.headers.contains("origin") && !is_from_extension) ||
        (host != "localhost" && host != "127.0.0.1")) {
        throw web::RequestError(web::ErrorKind::forbidden,
                                fmt::format("it came from a web page ({})",
                                            excerpt(origin.empty() ? address : origin, Bytes{100})),
                                "Only a browser extension or a program on this machine may send problems.");
    }
    if (request.method != "POST" || request.path != "/") {
        throw web::RequestError(web::ErrorKind::wrong_method, "this is judge listen, which has no pages",
                                "Open a problem's page, and click Competitive Companion's green plus.");
    }
    const std::string type = lower_case(request.header("content-type"));
    if (trimmed(std::string_view(type).substr(0, type.find(';'))) != web::json_type) {
        throw web::RequestError(web::ErrorKind::invalid, "its Content-Type is not application/json",
                                "Send the problem as JSON, with that header.");
    }
}

class ProblemReceiver final : public web::Handler {
public:
    ProblemReceiver(cli::Console& console, fs::path directory)
        : console_(console), directory_(std::move(directory)) {}

    web::ThreadPool pool_of(const web::Request& /*request*/) override { return web::ThreadPool::writing; }

    Bytes admit(const web::Request& request) override {
        require_extension(request);
        return largest_received_problem;
    }

    web::Response respond(const web::Request& request) override {
        require_extension(request);
        const ReceivedProblem problem = parse_received_problem(request.body);
        const std::scoped_lock lock(mutex_);
        const SavedProblem saved = save_problem(problem, directory_);
        announce(problem, saved, count_in_batch(problem));
        return web::json_reply(Json::object());
    }

    web::Response refusal(const web::Request& request, const std::exception& error) override {
        const auto* refused = dynamic_cast<const web::RequestError*>(&error);
        int status = dynamic_cast<const InputError*>(&error) != nullptr ? 400 : 500;
        status = refused != nullptr ? static_cast<int>(refused->kind()) : status;
        // The extension ignores the reply, so the user learns of it here. A page must not fill the screen.
        constexpr int most_told_of_pages = 5;
        if (request.method == "POST" && (status != 403 || ++refused_pages_ <= most_told_of_pages)) {
            console_.note("Nothing was saved: " + printable_line(cause_and_remedy(error)));
        }
        return web::reply(cause_and_remedy(error) + "\n", "text/plain; charset=utf-8", status)
            .set("X-Content-Type-Options", "nosniff");
    }

private:
    std::size_t count_in_batch(const ReceivedProblem& problem) {
        const std::size_t count = ++open_batches_[problem.batch_id];
        if (count >= problem.batch_size) {
            open_batches_.erase(problem.batch_id);
        }
        return count;
    }

    void announce(const ReceivedProblem& problem, const SavedProblem& saved, std::size_t number) {
        if (console_.wants_json()) {
            console_.print_json({{"name", problem.name},
                                 {"directory", saved.folder.native()},
                                 {"samples", problem.samples},
                                 {"new", saved.is_new},
                                 {"batch", {{"number", number}, {"size", problem.batch_size}}}});
            return;
        }
        console_.print(
            fmt::format("{}{}: {} {} {}\n",
                        problem.batch_size > 1 ? fmt::format("[{}/{}] ", number, problem.batch_size) : "",
                        problem.name, counted(problem.samples, "sample"), saved.is_new ? "in" : "already in",
                        console_.styled(cli::Style::bold, printable_line(saved.folder.native()))));
    }

    cli::Console& console_;
    fs::path directory_;
    std::atomic<std::int64_t> refused_pages_ = 0;
    std::mutex mutex_;
    std::map<std::string, std::size_t> open_batches_;  // how many of each have come
};

std::unique_ptr<web::HttpServer> take_first_free(const std::vector<std::uint16_t>& ports) {
    std::string reason;
    for (const std::uint16_t port : ports) {
        try {
            return std::make_unique<web::HttpServer>(fmt::format("127.0.0.1:{}", port));
        } catch (const InputError& error) {
            reason = error.diagnostic().message;
        }
    }
    throw InputError({.code = "cannot-listen",
                      .message = ports.size() == 1
                                     ? reason
                                     : fmt::format("all of Competitive Companion's ports are taken: {}",
                                                   fmt::join(ports, ", ")),
                      .hint = "Stop the other `judge listen` or the editor that listens there, or choose "
                              "another --port and add "
                              "it to the custom ports in the extension's options."});
}

void require_writable_folder(const fs::path& directory) {
    std::error_code reason;
    fs::create_directories(directory, reason);
    if (!reason && ::access(directory.c_str(), W_OK | X_OK) != 0) {
        reason = {errno, std::generic_category()};
    }
    if (reason) {
        throw InputError({.code = "cannot-write",
                          .message = "cannot save problems here: " + reason.message(),
                          .hint = "Name a folder that you can write to.",
                          .file = directory});
    }
}

}  // namespace

ExitCode run(const Invocation& invocation, const cli::ListenArguments& arguments) {
    cli::Console& console = invocation.console;
    const std::unique_ptr<web::HttpServer> server =
        take_first_free(arguments.port ? std::vector{*arguments.port}
                                       : std::vector(companion_ports.begin(), companion_ports.end()));
    require_writable_folder(arguments.directory);
    const toolchain::Cache cache = cli::open_cache();
    if (console.wants_json()) {
        console.print_json({{"listening", server->url()}, {"directory", arguments.directory}});
    } else {
        console.print(
            fmt::format("Listening on {}, and saving into {}\n"
                        "Click Competitive Companion's green plus on a problem or a contest. Ctrl-C stops.\n",
                        server->url(), printable_line(fs::canonical(arguments.directory).native())));
    }
    if (arguments.port && std::ranges::count(companion_ports, *arguments.port) == 0) {
        console.note("Add this port to the custom ports in the extension's options.");
    }
    ProblemReceiver receiver(console, arguments.directory);
    web::HttpCounters counters;
    const auto serving = server->start(
        receiver, counters,
        {.scratch = cache.scratch(), .connections = 64, .idle_limit = std::chrono::seconds(10)});
    while (rest(invocation.stop, std::chrono::hours(1))) {
    }
    return ExitCode::success;
}

}  // namespace judge::service
