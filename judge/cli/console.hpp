#pragma once

#include <chrono>
#include <exception>
#include <map>
#include <mutex>
#include <string>
#include <string_view>

#include "judge/base/progress.hpp"
#include "judge/base/text/json.hpp"
#include "judge/cli/commands/commands.hpp"
#include "judge/model/verdict.hpp"

namespace judge::cli {

enum class Style { bold, dim, good, bad, odd };

// All that a command prints: results on stdout, and errors and a line of progress on stderr. Thread-safe.
class Console final : public Progress {
public:
    explicit Console(bool json);
    Console(const Console&) = delete;
    Console& operator=(const Console&) = delete;
    ~Console() override;

    bool wants_json() const { return json_; }
    bool has_colour() const { return colour_; }

    // The caller makes what came from users printable.
    void print(std::string_view text);
    // As one line, with "schema" in front.
    void print_json(const Json& fields);
    ExitCode report(const std::exception& error);
    void note(std::string_view line);
    // From now on all that is printed has `name` in place of `path`.
    void show_path_as(const std::string& path, const std::string& name);

    std::string styled(Style style, std::string_view text) const;
    std::string styled(Verdict verdict, std::string_view text) const;

    void show(std::string_view activity, std::size_t done, std::size_t total) override;
    void record(std::string_view line) override;

private:
    void erase_progress();

    bool json_;
    bool colour_;
    bool live_;
    std::mutex mutex_;
    std::map<std::string, std::string> shown_paths_;
    std::string activity_;  // empty while no progress line stands
    std::chrono::steady_clock::time_point shown_at_;
};

ExitCode exit_code_of(Verdict verdict);

}  // namespace judge::cli
