#include "judge/audit/audit.hpp"

#include "judge/audit/block_count.hpp"
#include "judge/audit/planting.hpp"

namespace judge::grading {

std::optional<TableEvidence> audit_for_lookup_table(const Audited& audited) {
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

std::string rejection_message(const TableEvidence& proof) {
    return "the answers must be computed, and this program looks them up: " + proof.message;
}

void forfeit(const Problem& problem, std::optional<double>& score, std::vector<GroupResult>& groups,
             const std::string& why) {
    // Where the lower score is the better, no number stands for a failure.
    score = score && !problem.lower_score_is_better ? std::optional(0.0) : std::nullopt;
    for (GroupResult& group : groups) {
        group.verdict = Verdict::wrong_answer;
        group.score = 0;
        group.message = why;
    }
}

}  // namespace judge::grading
