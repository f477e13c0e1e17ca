#include "judge/cli/console.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <fmt/format.h>

#include <array>
#include <cstdio>
#include <nlohmann/json.hpp>

#include "judge/base/diagnostic.hpp"
#include "judge/base/environment.hpp"
#include "judge/base/files/descriptor.hpp"
#include "judge/base/text/text.hpp"

namespace judge::cli {
namespace {

bool is_terminal(int fd) {
    return ::isatty(fd) == 1 && environment_variable("TERM") != "dumb";
}

std::size_t terminal_columns() {
    winsize size{};
    return ::ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 2 ? size.ws_col : 80;
}

// With stderr gone there is nobody left to tell.
void write_to_stderr(std::string_view text) noexcept {
    static_cast<void>(std::fwrite(text.data(), 1, text.size(), stderr));
}

}  // namespace

Console::Console(bool json)
    : json_(json),
      colour_(is_terminal(STDOUT_FILENO) && !environment_variable("NO_COLOR")),
      live_(is_terminal(STDERR_FILENO)) {}

Console::~Console() {
    erase_progress();
}

void Console::erase_progress() {
    if (!activity_.empty()) {
        write_to_stderr("\r\033[K");
        activity_.clear();
    }
}

void Console::print(std::string_view text) {
    const std::scoped_lock lock(mutex_);
    erase_progress();
    if (shown_paths_.empty()) {
        write_all(STDOUT_FILENO, text);
    } else {
        write_all(STDOUT_FILENO, replace_each(std::string(text), shown_paths_));
    }
}

void Console::show_path_as(const std::string& path, const std::string& name) {
    const auto spelt = [&](const std::string& text) {
        const std::string quoted = Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
        return json_ ? quoted.substr(1, quoted.size() - 2) : printable_line(text);
    };
    const std::scoped_lock lock(mutex_);
    shown_paths_[spelt(path)] = spelt(name);
}

void Console::print_json(const Json& fields) {
    // Spliced as text, since a copy of a report on 10,000 tests would take 10 MB.
    std::string line = fields.dump(-1, ' ', false, Json::error_handler_t::replace);
    line.insert(1, fields.empty() ? R"("schema":1)" : R"("schema":1,)");
    print(line += '\n');
}

void Console::note(std::string_view line) {
    const std::scoped_lock lock(mutex_);
    erase_progress();
    write_to_stderr(replace_each(printable(line), shown_paths_) + "\n");
}

ExitCode Console::report(const std::exception& error) {
    const Diagnostic diagnostic = diagnose(error);
    if (json_) {
        Json fields{
            {"code", diagnostic.code}, {"message", diagnostic.located_message()}, {"hint", diagnostic.hint}};
        if (!diagnostic.file.empty()) {
            fields["file"] = diagnostic.file;
        }
        if (diagnostic.line > 0) {
            fields["line"] = diagnostic.line;
        }
        print_json({{"error", fields}});
    } else {
        note(fmt::format("judge: {}\n  {}", diagnostic.located_message(), diagnostic.hint));
    }
    return dynamic_cast<const InputError*>(&error) != nullptr ? ExitCode::bad_input : ExitCode::judge_error;
}

std::string Console::styled(Style style, std::string_view text) const {
    constexpr std::array codes{"1", "2", "1;32", "1;31", "1;33"};
    return colour_ ? fmt::format("\033[{}m{}\033[0m", codes.at(static_cast<std::size_t>(style)), text)
                   : std::string(text);
}

std::string Console::styled(Verdict verdict, std::string_view text) const {
    if (verdict == Verdict::judge_error) {
        return styled(Style::odd, text);
    }
    return styled(verdict == Verdict::accepted ? Style::good : Style::bad, text);
}

void Console::show(std::string_view activity, std::size_t done, std::size_t total) {
    if (!live_) {
        return;
    }
    const std::scoped_lock lock(mutex_);
    const auto now = std::chrono::steady_clock::now();
    if (activity == activity_ && now - shown_at_ < std::chrono::milliseconds(30)) {
        return;
    }
    std::string line = printable_line(activity) + "…";
    if (total > 0) {
        constexpr std::size_t width = 20;
        line = fmt::format("[{:<{}}] {}/{} {}", std::string(width * done / total, '#'), width, done, total,
                           line);
    }
    // A line that wraps could not be erased.
    write_to_stderr("\r\033[K" + excerpt(line, Bytes{terminal_columns() - 2}));
    activity_ = activity;
    shown_at_ = now;
}

void Console::record(std::string_view line) {
    if (!live_) {
        note(line);
    }
}

ExitCode exit_code_of(Verdict verdict) {
    if (verdict == Verdict::judge_error) {
        return ExitCode::judge_error;
    }
    return verdict == Verdict::accepted ? ExitCode::success : ExitCode::rejected;
}

}  // namespace judge::cli
