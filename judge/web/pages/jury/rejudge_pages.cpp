#include <algorithm>
#include <nlohmann/json.hpp>

#include "judge/web/handlers/form_facts.hpp"
#include "judge/web/handlers/handlers.hpp"
#include "judge/web/handlers/reports.hpp"
#include "judge/web/pages/jury/state_parts.hpp"
#include "judge/web/pages/page.hpp"
#include "judge/web/pages/page_parts.hpp"
#include "judge/web/pages/pages.hpp"

namespace judge::web {
namespace {

Json newest_first(Json rows, const Pager& pager) {
    std::reverse(rows.begin(), rows.end());  // NOLINT(modernize-use-ranges): its iterators are not for ranges
    return with_parts(Json(rows.begin() + static_cast<std::ptrdiff_t>(pager.first),
                           rows.begin() + static_cast<std::ptrdiff_t>(pager.end)));
}

Json outcome_part(Json outcome) {
    if (outcome.is_null()) {
        return {{"verdict", verdict_part(std::nullopt)}, {"score", ""}, {"overridden_by", ""}, {"flags", ""}};
    }
    outcome["verdict"] = verdict_part(verdict_with_code(outcome["verdict"].get<std::string>()));
    outcome["score"] = outcome["score"].is_number() ? score_text(outcome["score"]) : "";
    return outcome;
}

// Each report is read from the disk, so only the first rows say why.
void add_outcome_parts(const RequestContext& call, Json& rows) {
    constexpr std::size_t most_explained = 20;
    for (std::size_t place = 0; Json & row : rows) {
        const contest::Number judgement = contest::number_in(row["after"]["judgement_id"].get<std::string>());
        row["message"] =
            place++ < most_explained ? sentence(judgement_report(call, judgement).value("message", "")) : "";
        row["before"] = outcome_part(row["before"]);
        row["after"] = outcome_part(row["after"]);
    }
}

void add_skipping_parts(Json& rows) {
    static const std::map<std::string, const char*> reasons{
        {"overridden-since", "It was overridden after this rejudge began, and the override stays."},
        {"overridden", "Its override stays. Rejudge it alone to replace that."},
        {"in-another-rejudge", "It was in another open rejudge."},
        {"unjudged", "It had no verdict yet."}};
    for (Json& row : rows) {
        row["reason"] = reasons.at(row["reason"]);
        row["current"] = outcome_part(row["current"]);
    }
}

}  // namespace

Response rejudges_page(const RequestContext& call) {
    const Json all = handlers::list_rejudges(call);
    const Pager pager(call, all.size());
    return page_reply(
        call, "jury/rejudges", "Rejudges",
        {{"has_rejudges", !all.empty()}, {"rejudges", newest_first(all, pager)}, {"pager", pager.part({})}});
}

Response rejudge_page(const RequestContext& call) {
    constexpr std::size_t most_rows = 500;
    Json data = with_parts(Json::array({handlers::show_rejudge(call)})).front();
    std::size_t kept_overrides = 0;
    for (const Json& row : data["skipped"]) {
        kept_overrides += row["reason"] == "overridden-since" ? 1U : 0U;
    }
    data["seen"] = seen_part(rejudge_facts(data["changes"].size(), kept_overrides));
    for (const std::string list : {"changes", "unchanged", "skipped", "ranks"}) {
        Json& rows = data[list];
        const std::size_t count = rows.size();
        rows.erase(rows.begin() + static_cast<std::ptrdiff_t>(std::min(count, most_rows)), rows.end());
        data[list + "_count"] = count > 0 ? Json(count) : Json();
        data[list + "_cut"] = count > most_rows ? Json(most_rows) : Json();
    }
    add_outcome_parts(call, data["changes"]);
    add_outcome_parts(call, data["unchanged"]);
    add_skipping_parts(data["skipped"]);
    data.update({{"is_open", data["state"] == "open"},
                 {"is_single", data["submissions"] == 1},
                 {"is_done", data["judged"] == data["submissions"]}});
    return page_reply(call, "jury/rejudge", "Rejudge " + call.path("id"), std::move(data));
}

}  // namespace judge::web
