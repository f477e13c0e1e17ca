#include "tests/support/json_report.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#define VALIJSON_USE_EXCEPTIONS 1
#include <valijson/adapters/nlohmann_json_adapter.hpp>
#include <valijson/schema.hpp>
#include <valijson/schema_parser.hpp>
#include <valijson/validator.hpp>

#include "judge/base/files/files.hpp"

namespace judge::test {
namespace {

// Readers must put up with new fields, but we must not print one that is not documented.
void forbid_other_fields(nlohmann::json& schema) {
    if (schema.is_structured()) {
        for (nlohmann::json& part : schema) {
            forbid_other_fields(part);
        }
    }
    if (schema.contains("properties") && schema.contains("type")) {
        schema.emplace("additionalProperties", false);
    }
}

std::string violations_of(const nlohmann::json& whole, const nlohmann::json& document) {
    using Adapter = valijson::adapters::NlohmannJsonAdapter;
    valijson::Schema schema;
    valijson::SchemaParser().populateSchema(Adapter(whole), schema);
    valijson::ValidationResults results;
    std::string violations;
    if (!valijson::Validator().validate(schema, Adapter(document), &results)) {
        for (const valijson::ValidationResults::Error& error : results) {
            for (const std::string& step : error.context) {
                violations += step;
            }
            violations += ": " + error.description + "\n";
        }
    }
    return violations;
}

}  // namespace

std::string schema_violations(const nlohmann::json& document, std::string_view kind, Reader reader) {
    nlohmann::json whole = nlohmann::json::parse(read_file(JUDGE_SOURCE_DIR "/docs/schema.json"));
    nlohmann::json& kinds = whole.at("anyOf");
    const nlohmann::json wanted{{"$ref", "#/definitions/" + std::string(kind)}};
    if (std::ranges::count(kinds, wanted) == 0) {
        return "the schema does not list this kind of document";
    }
    if (reader == Reader::strict) {
        kinds = nlohmann::json::array({wanted});
        forbid_other_fields(whole.at("definitions"));
    }
    return violations_of(whole, document);
}

std::string reply_violations(const nlohmann::json& reply, const std::string& method,
                             const std::string& path) {
    nlohmann::json whole = nlohmann::json::parse(read_file(JUDGE_SOURCE_DIR "/docs/openapi.json"));
    const nlohmann::json& responses = whole.at("paths").at(path).at(method).at("responses");
    const nlohmann::json& success = responses.at(responses.contains("200") ? "200" : "201");
    return violations_of(
        {{"allOf", nlohmann::json::array({success.at("content").at("application/json").at("schema")})},
         {"components", whole.at("components")}},
        reply);
}

nlohmann::json valid_report(std::string_view line, std::string_view kind) {
    nlohmann::json document = nlohmann::json::parse(line);
    EXPECT_EQ(schema_violations(document, kind), "") << line;
    return document;
}

}  // namespace judge::test
