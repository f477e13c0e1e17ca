#include "judge/web/http/form.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/url/encode.hpp>
#include <boost/url/params_encoded_view.hpp>
#include <boost/url/rfc/pchars.hpp>
#include <boost/url/rfc/unreserved_chars.hpp>
#include <cstring>

#include "judge/base/text/text.hpp"
#include "judge/web/http/http.hpp"

namespace judge::web {
namespace {

constexpr std::size_t most_fields = 1100;

[[noreturn]] void refuse_form(std::string message) {
    throw RequestError(ErrorKind::invalid, std::move(message),
                       "Send the form again, as a browser or `curl -F` does.");
}

void require_few_fields(std::size_t count) {
    if (count > most_fields) {
        refuse_form(fmt::format("the form has over {} fields", most_fields));
    }
}

// In linear time, whatever the sender chose for a boundary.
std::size_t find_boundary(std::string_view body, std::string_view boundary) {
    const void* found =
        body.empty() ? nullptr : ::memmem(body.data(), body.size(), boundary.data(), boundary.size());
    if (found == nullptr) {
        refuse_form("the form is cut short");
    }
    return static_cast<std::size_t>(static_cast<const char*>(found) - body.data());
}

Part read_part(std::string_view text) {
    const std::size_t end = text.substr(0, largest_head.count).find("\r\n\r\n");
    for (const std::string& line : split(text.substr(0, end == std::string_view::npos ? 0 : end), "\r\n")) {
        if (lower_case(line).starts_with("content-disposition:")) {
            return {.name = header_parameter(line, "name").value_or(""),
                    .filename = header_parameter(line, "filename"),
                    .content = text.substr(end + 4)};
        }
    }
    refuse_form("a part of the form has no name");
}

// Browsers and curl leave brackets, bars, UTF-8 and stray percent signs as they are, which RFC 3986 forbids.
std::string strictly_encoded(std::string_view text) {
    std::string strict;
    for (std::size_t place = 0; place < text.size(); ++place) {
        const std::string_view next = text.substr(place, 3);
        if (boost::urls::pchars(static_cast<unsigned char>(next[0])) ||
            (next[0] == '%' && boost::urls::make_pct_string_view(next).has_value())) {
            strict += next[0];
        } else {
            strict += percent_encoded(next.substr(0, 1));
        }
    }
    return strict;
}

}  // namespace

std::string percent_decoded(std::string_view text) {
    const std::string strict = strictly_encoded(text);
    return boost::urls::pct_string_view(strict).decode();
}

std::string percent_encoded(std::string_view text) {
    return boost::urls::encode(text, boost::urls::unreserved_chars);
}

std::vector<std::pair<std::string, std::string>> url_fields(std::string_view text) {
    text.remove_suffix(text.ends_with('&') ? 1 : 0);
    std::vector<std::pair<std::string, std::string>> fields;
    if (text.empty()) {
        return fields;
    }
    require_few_fields(static_cast<std::size_t>(std::ranges::count(text, '&')) + 1);
    const std::string strict = strictly_encoded(text);
    const boost::urls::params_encoded_view query(strict);
    boost::urls::encoding_opts as_in_forms;
    as_in_forms.space_as_plus = true;
    for (const auto& field : query) {
        fields.emplace_back(field.key.decode(as_in_forms), field.value.decode(as_in_forms));
    }
    return fields;
}

std::vector<Part> multipart_fields(std::string_view body, std::string_view content_type) {
    const std::string boundary = "\r\n--" + header_parameter(content_type, "boundary").value_or("");
    if (boundary.size() == 4) {
        refuse_form("the form's Content-Type has no boundary");
    }
    body.remove_prefix(find_boundary(body, boundary.substr(2)) + boundary.size() - 2);
    std::vector<Part> parts;
    while (!body.starts_with("--")) {
        const std::size_t end = find_boundary(body, boundary);
        parts.push_back(read_part(body.substr(0, end)));
        require_few_fields(parts.size());
        body.remove_prefix(end + boundary.size());
    }
    return parts;
}

std::optional<std::string> header_parameter(std::string_view header, std::string_view name) {
    while (!header.empty()) {
        const std::size_t end = std::min(header.find_first_of("=;"), header.size());
        const std::string key = lower_case(trimmed(header.substr(0, end)));
        header.remove_prefix(end);
        const bool is_quoted = header.starts_with("=\"");
        header.remove_prefix(is_quoted ? 2 : header.substr(0, 1).find('=') + 1);
        const std::string_view value = header.substr(0, header.find(is_quoted ? '"' : ';'));
        if (key == name) {
            return std::string(is_quoted ? value : trimmed(value));
        }
        header.remove_prefix(std::min(value.size() + 1, header.size()));
    }
    return std::nullopt;
}

}  // namespace judge::web
