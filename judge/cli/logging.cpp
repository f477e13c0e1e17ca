#include "judge/cli/logging.hpp"

#include <spdlog/sinks/base_sink.h>
#include <spdlog/spdlog.h>

#include "judge/base/text/text.hpp"

namespace judge::cli {
namespace {

class ConsoleSink final : public spdlog::sinks::base_sink<std::mutex> {
public:
    explicit ConsoleSink(Console& console) : console_(console) {}

protected:
    void sink_it_(const spdlog::details::log_msg& message) override {
        spdlog::memory_buf_t line;
        formatter_->format(message, line);
        console_.note(trimmed({line.data(), line.size()}));
    }

    void flush_() override {}

private:
    Console& console_;
};

}  // namespace

Logging::Logging(Console& console, bool verbose) {
    auto logger = std::make_shared<spdlog::logger>("judge", std::make_shared<ConsoleSink>(console));
    logger->set_pattern(verbose ? "%H:%M:%S.%f %l: %v" : "judge: %l: %v");
    logger->set_level(verbose ? spdlog::level::debug : spdlog::level::warn);
    spdlog::set_default_logger(std::move(logger));
}

Logging::~Logging() {
    spdlog::default_logger_raw()->sinks().clear();
}

}  // namespace judge::cli
