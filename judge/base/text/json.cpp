#include "judge/base/text/json.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <vector>

#include "judge/base/diagnostic.hpp"
#include "judge/base/text/text.hpp"

namespace judge {
namespace {

constexpr std::size_t deepest_json = 32;
constexpr std::size_t most_json_keys = 256;

[[noreturn]] void refuse_json(std::string message) {
    throw InputError(
        {.code = "bad-json", .message = std::move(message), .hint = "Give valid JSON in UTF-8."});
}

// Copying a value recurses, and an ordered object takes quadratic time to fill.
void require_modest_shape(std::string_view text, std::size_t most_values) {
    std::vector<std::size_t> keys{0};
    std::size_t values = 1;
    bool quoted = false;
    for (std::size_t place = 0; place < text.size(); ++place) {
        const char letter = text[place];
        if (quoted) {
            place += letter == '\\' ? 1 : 0;
            quoted = letter != '"';
        } else if (letter == '"') {
            quoted = true;
        } else if (letter == '{' || letter == '[') {
            keys.push_back(0);
            ++values;
        } else if (letter == ',') {
            ++values;
        } else if ((letter == '}' || letter == ']') && keys.size() > 1) {
            keys.pop_back();
        } else if (letter == ':') {
            ++keys.back();
        }
        if (keys.size() > deepest_json || keys.back() > most_json_keys) {
            refuse_json(fmt::format("the JSON is nested over {} deep, or has an object of over {} keys",
                                    deepest_json, most_json_keys));
        }
    }
    if (values > most_values) {
        refuse_json(fmt::format("the JSON has more than {} values", most_values));
    }
}

}  // namespace

std::string json_text(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json parse_json(std::string_view text) {
    return parse_json(text, text.size() + 1);
}

Json parse_json(std::string_view text, std::size_t most_values) {
    require_modest_shape(text, most_values);
    try {
        return Json::parse(text);
    } catch (const Json::exception& error) {
        const std::string_view why = error.what();
        refuse_json("this is not valid JSON: " +
                    printable_line(excerpt(why.substr(why.find("] ") + 2), Bytes{200})));
    }
}

}  // namespace judge
