#include "judge/audit/audit.hpp"

#include "judge/audit/block_count.hpp"
#include "judge/audit/planting.hpp"

namespace judge::audit {
namespace {

std::optional<TableEvidence> find_evidence(const Audited& audited) {
    const std::optional<LookupTableRule>& rule = audited.problem.lookup_table_rule;
    if (!rule) {
        return std::nullopt;
    }
    // Planting comes first, since its evidence is the easier to check.
    std::optional<TableEvidence> planted = plant_false_answers(audited);
    if ((planted && planted->is_proof) || !rule->floor) {
        return planted;
    }
    std::optional<TableEvidence> counted = count_blocks(audited, *rule->floor);
    if (planted && counted) {
        counted->message += "; also, " + planted->message;
    }
    return counted ? counted : planted;
}

}  // namespace

std::optional<grading::AuditResult> LookupTableAuditor::audit(const Audited& audited) const {
    const std::optional<TableEvidence> evidence = find_evidence(audited);
    if (!evidence) {
        return std::nullopt;
    }
    return grading::AuditResult{
        .flag = {.code = "lookup-table", .message = evidence->message},
        .test = evidence->test,
        .rejection = evidence->is_proof ? "the answers must be computed, and this program looks them up: " +
                                              evidence->message
                                        : ""};
}

}  // namespace judge::audit
