#include "judge/web/request_fields.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "judge/base/codecs/sha256.hpp"
#include "judge/base/text/text.hpp"
#include "judge/contest/time_parsing.hpp"

namespace judge::web {
namespace {

constexpr std::size_t most_values_in_body = 40'000;

std::string text_of_field(const Json& value, const std::string& name) {
    if (value.is_structured()) {
        throw RequestError(ErrorKind::invalid, name + " must be a single value",
                           "See the API's description.");
    }
    if (value.is_null()) {
        return {};
    }
    return value.is_string() ? value.get<std::string>() : value.dump();
}

}  // namespace

RequestFields::RequestFields(ServerServices& the_server, const Request& the_request,
                             std::map<std::string, std::string> path_values)
    : server(the_server),
      request(the_request),
      path_(std::move(path_values)),
      fields_(std::make_unique<Json>(Json::object())) {
    for (auto& [name, value] : url_fields(request.query)) {
        (*fields_)[name] = std::move(value);
    }
}

RequestFields::~RequestFields() = default;

void RequestFields::read_body(bool may_be_raw) {
    const std::string type = request.header("content-type");
    if (lower_case(type).starts_with("multipart/form-data")) {
        for (Part& part : multipart_fields(request.body, type)) {
            if (!part.filename) {
                (*fields_)[part.name] = part.content;
            } else if (!part.filename->empty()) {
                uploads_.push_back(std::move(part));
            }
        }
    } else if (may_be_raw || request.body.empty()) {
        return;
    } else if (contains(lower_case(type), "json") || trimmed(request.body).starts_with('{')) {
        const Json body = parse_json(request.body, most_values_in_body);
        if (!body.is_object()) {
            throw RequestError(ErrorKind::invalid, "the body is not a JSON object", "Send one, in braces.");
        }
        fields_->update(body);
    } else {
        for (auto& [name, value] : url_fields(request.body)) {
            (*fields_)[name] = std::move(value);
        }
    }
}

contest::Number RequestFields::number() const {
    const contest::Number number = contest::number_in(path("id"));
    if (number == 0) {
        contest::refuse_missing("record", path("id"));
    }
    return number;
}

bool RequestFields::has(const std::string& name) const {
    return fields_->contains(name);
}

std::string RequestFields::text(const std::string& name) const {
    return has(name) ? text_of_field(fields_->at(name), name) : "";
}

std::string RequestFields::required(const std::string& name) const {
    std::string value = text(name);
    if (value.empty()) {
        throw RequestError(ErrorKind::invalid, name + " is missing", "Give it, and send the request again.");
    }
    return value;
}

bool RequestFields::flag(const std::string& name) const {
    const std::string value = text(name);
    if (!value.empty() && value != "true" && value != "false") {
        throw RequestError(ErrorKind::invalid, name + " must be true or false", "Send one of them.");
    }
    return value == "true";
}

std::optional<Time> RequestFields::time(const std::string& name) const {
    return trimmed(text(name)).empty() ? std::nullopt : std::optional(contest::parse_time(text(name), name));
}

std::optional<Millis> RequestFields::span(const std::string& name) const {
    return trimmed(text(name)).empty() ? std::nullopt : std::optional(contest::parse_span(text(name), name));
}

std::vector<std::string> RequestFields::list(const std::string& name) const {
    if (!has(name) || !fields_->at(name).is_array()) {
        return split(text(name), ",");
    }
    std::set<std::string> values;
    for (const Json& value : fields_->at(name)) {
        values.insert(text_of_field(value, name));
    }
    return {values.begin(), values.end()};
}

void RequestFields::allow_only(const std::vector<std::string>& names) const {
    for (const auto& [name, value] : fields_->items()) {
        if (name != "csrf" && name != "seen" && std::ranges::count(names, name) == 0) {
            throw RequestError(ErrorKind::invalid,
                               "there is no field \"" + excerpt(name, Bytes{60}) + "\" here",
                               suggest(name, names));
        }
    }
}

std::string_view RequestFields::upload() const {
    const bool is_form = lower_case(request.header("content-type")).starts_with("multipart/");
    if (is_form ? uploads_.size() != 1 : request.body.empty()) {
        throw RequestError(ErrorKind::invalid, "no file was sent, or several", "Choose one file.");
    }
    return is_form ? uploads_.front().content : request.body;
}

std::string RequestFields::csrf_token() const {
    return Digest().add("forms").add(session).hex();
}

std::string RequestFields::client_address() const {
    // Only the last entry is the proxy's own word.
    const std::vector<std::string> hops = split(request.header("x-forwarded-for"), ", ");
    return server.options.behind_proxy && !hops.empty() ? hops.back() : request.address;
}

}  // namespace judge::web
