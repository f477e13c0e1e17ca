#pragma once

#include <nlohmann/json.hpp>

#include "judge/queue/codec.hpp"

// A report as the text that a database keeps.
namespace judge::queue {

template <typename Report>
std::string stored_text(const Report& report) {
    return json_text(encode(report));
}

template <typename Report>
Report read_stored(std::string_view text) {
    Report report;
    decode(Json::parse(text), report);
    return report;
}

}  // namespace judge::queue
