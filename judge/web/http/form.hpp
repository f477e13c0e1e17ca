#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// How browsers write addresses and forms. What is malformed is a RequestError.
namespace judge::web {

std::string percent_decoded(std::string_view text);
std::string percent_encoded(std::string_view text);

// From a query, or a form without files.
std::vector<std::pair<std::string, std::string>> url_fields(std::string_view text);

struct Part {
    std::string name;
    std::optional<std::string> filename;
    std::string_view content;  // within the body
};

std::vector<Part> multipart_fields(std::string_view body, std::string_view content_type);

// Of a header such as `form-data; name="a"`, or of a cookie.
std::optional<std::string> header_parameter(std::string_view header, std::string_view name);

}  // namespace judge::web
