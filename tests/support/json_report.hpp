#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

namespace judge::test {

// A tolerant reader takes the schema as it is: any kind of document, with any further fields.
enum class Reader { strict, tolerant };

// What docs/schema.json has against a document of this kind ("grade", "error"); empty if nothing.
std::string schema_violations(const nlohmann::json& document, std::string_view kind,
                              Reader reader = Reader::strict);

// What docs/openapi.json has against a reply of success. `method` and `path` are spelt as it does.
std::string reply_violations(const nlohmann::json& reply, const std::string& method, const std::string& path);

// Parses one line of a command's stdout, and fails the test unless it is a valid document of this kind.
nlohmann::json valid_report(std::string_view line, std::string_view kind);

}  // namespace judge::test
