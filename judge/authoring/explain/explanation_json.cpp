#include "judge/authoring/explain/explanation_json.hpp"

#include <nlohmann/json.hpp>

namespace judge::authoring {

nlohmann::ordered_json explanation_json(const Explanation& explanation) {
    using Json = nlohmann::ordered_json;
    const bool is_placed = explanation.line > 0;
    return {{"test", explanation.test},
            {"secret", explanation.is_secret},
            {"cause", explanation.cause},
            {"message", explanation.message},
            {"file", is_placed ? Json(explanation.file) : Json()},
            {"line", is_placed ? Json(explanation.line) : Json()},
            {"source_line", is_placed ? Json(explanation.source_line) : Json()},
            {"input", explanation.input},
            {"shrunk", explanation.is_shrunk},
            {"expected", explanation.expected ? Json(*explanation.expected) : Json()},
            {"output", explanation.output ? Json(*explanation.output) : Json()}};
}

}  // namespace judge::authoring
