#include "judge/service/daemon.hpp"

#include <spdlog/formatter.h>
#include <spdlog/spdlog.h>

#include <condition_variable>
#include <nlohmann/json.hpp>

#include "judge/base/codecs/crypto.hpp"
#include "judge/base/text/encoding.hpp"
#include "judge/base/text/json.hpp"
#include "judge/base/text/text.hpp"
#include "judge/sandbox/pool.hpp"

namespace judge::service {
namespace {

constexpr std::size_t shortest_token = 16;

class LogLine final : public spdlog::formatter {
public:
    explicit LogLine(bool json) : json_(json) {}

    void format(const spdlog::details::log_msg& entry, spdlog::memory_buf_t& line) override {
        const std::string time = time_text(std::chrono::floor<Millis>(entry.time));
        const auto name = spdlog::level::to_string_view(entry.level);
        const std::string level(name.data(), name.size());
        const std::string message = printable_line(trimmed({entry.payload.data(), entry.payload.size()}));
        const std::string text = json_ ? json_text({{"time", time}, {"level", level}, {"message", message}})
                                       : fmt::format("{} {}: {}", time, level, message);
        line.append(text.data(), text.data() + text.size());
    }

    std::unique_ptr<formatter> clone() const override { return std::make_unique<LogLine>(json_); }

private:
    bool json_;
};

// Whole or not at all, for a worker that is waiting for it.
void make_token(const fs::path& file) try {
    const fs::path draft = file.native() + ".new";
    fs::remove(draft);
    write_file(draft, random_token() + "\n", 0600);
    fs::rename(draft, file);
} catch (const std::system_error& error) {
    throw InputError({.code = "cannot-write",
                      .message = "cannot make this token file: " + error.code().message(),
                      .hint = "Name a file in a directory that you may write to.",
                      .file = file});
}

std::string read_token(const fs::path& file, MissingToken missing) {
    require_private_path(file);
    if (missing == MissingToken::make && !fs::exists(file)) {
        make_token(file);
    }
    std::string token(trimmed(plain_text(read_up_to(open_input(file, "token file").get(), kibibytes(1)))));
    if (token.size() < shortest_token || printable_line(token) != token) {
        throw InputError(
            {.code = "bad-token",
             .message = fmt::format("the token must be one line of at least {} characters", shortest_token),
             .hint = "Remove the server's file, and it makes a good one to copy to the workers.",
             .file = file});
    }
    return token;
}

}  // namespace

void require_private_path(const fs::path& path) try {
    sandbox::require_hidden(path);
} catch (const fs::filesystem_error& error) {
    throw InputError({.code = "unreadable-file",
                      .message = "cannot reach this path: " + error.code().message(),
                      .hint = "Check that you may enter each directory on the way to it.",
                      .file = path});
}

void log_as_service(const std::string& format) {
    spdlog::logger& logger = *spdlog::default_logger_raw();
    logger.set_formatter(std::make_unique<LogLine>(format == "json"));
    logger.set_level(std::min(logger.level(), spdlog::level::info));
}

bool rest(const std::stop_token& stop, Millis span) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_for(lock, stop, span, [] { return false; });
    return !stop.stop_requested();
}

worker::NatsOptions nats_options(const cli::BrokerArguments& arguments, MissingToken missing) {
    return {.url = arguments.url,
            .credentials = arguments.credentials,
            .authority = arguments.authority,
            .certificate = arguments.certificate,
            .key = arguments.key,
            .token = arguments.token_file.empty() ? "" : read_token(arguments.token_file, missing)};
}

}  // namespace judge::service
