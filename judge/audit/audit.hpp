#pragma once

#include "judge/grading/auditor.hpp"

// The rule that a problem's answers must be computed, and not looked up in a table.
//
// There are two ways to find a table. Planting changes the literals in the source that equal the answers,
// and sees whether the output follows. Counting builds the program again with counters, and compares its
// work with the least that a search needs. Either gives evidence: a proof rejects the submission, and
// anything less is a flag for the jury. Grading knows this layer only as a grading::Auditor.
namespace judge::audit {

using grading::Audited;

// A sign that a program looks its answers up, worded so that a person can check it.
struct TableEvidence {
    bool is_proof = false;
    std::string test;
    std::string message;
};

class LookupTableAuditor final : public grading::Auditor {
public:
    // Nothing for a problem without the rule.
    std::optional<grading::AuditResult> audit(const Audited& audited) const override;
};

inline const LookupTableAuditor lookup_tables;

}  // namespace judge::audit
