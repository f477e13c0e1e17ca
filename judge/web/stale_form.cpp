#include "judge/web/stale_form.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "judge/base/text/text.hpp"

namespace judge::web {
namespace {

std::string quoted_fact(const std::string& value) {
    return value.empty() ? "none" : "“" + excerpt(value, Bytes{200}) + "”";
}

}  // namespace

StaleForm::StaleForm(std::string message, std::string seen)
    : RequestError(ErrorKind::conflict, std::move(message),
                   "Nothing was saved, and what you typed is kept. Send it again if you still mean it."),
      seen_(std::make_shared<const std::string>(std::move(seen))) {}

std::string seen_part(const FormFacts& facts) {
    Json seen = Json::object();
    for (const FormFact& fact : facts) {
        seen[fact.label] = fact.value;
    }
    return json_text(seen);
}

void require_fresh(const RequestFields& call, const FormFacts& facts) {
    if (!call.has("seen")) {
        return;
    }
    const Json seen = parse_json(call.text("seen"));
    // Through JSON as well, which mends bytes that are not UTF-8.
    const Json current = parse_json(seen_part(facts));
    std::vector<std::string> changes;
    for (const FormFact& fact : facts) {
        const bool was_seen = seen.contains(fact.label) && seen[fact.label].is_string();
        const std::string was = was_seen ? seen[fact.label].get<std::string>() : "";
        if (current[fact.label] != was) {
            changes.push_back(fmt::format("{} changed from {} to {}", fact.label, quoted_fact(was),
                                          quoted_fact(fact.value)));
        }
    }
    if (!changes.empty()) {
        throw StaleForm(fmt::format("since this form was opened, {}", fmt::join(changes, ", and ")),
                        seen_part(facts));
    }
}

}  // namespace judge::web
