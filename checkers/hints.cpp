#include "detail/bytes.hpp"
#include "detail/compare.hpp"
#include "detail/line_order.hpp"

namespace checkers {
namespace {

// Hashing lines is slow, and files that keep agreeing in all but case or spacing are hardly reordered.
constexpr std::uint64_t agreement_that_rules_out_order = 4 << 20;

bool is_in_letter_case(const Difference& difference) {
    const std::string& expected = difference.expected.after;
    const std::string& got = difference.got.after;
    return !expected.empty() && !got.empty() && to_lower(expected.front()) == to_lower(got.front());
}

// Puts both readers where a looser comparison can take over.
bool back_up(Reader& answer, Reader& output, const Difference& difference) {
    return difference.unit == Unit::spaces ||
           (answer.rewind(difference.expected.position.offset - difference.lead_in) &&
            output.rewind(difference.got.position.offset - difference.lead_in));
}

// What is true of the whole output, or nothing. The first difference tells which looser rule could excuse it,
// so one pass is enough.
std::string_view find_hint(Comparison compare, Reader& answer, Reader& output, Rules rules,
                           const Difference& difference) {
    if (difference.ended != Ended::neither) {
        return {};
    }
    LineOrderWatch order(answer, output, difference);
    order.give_up_after(agreement_that_rules_out_order);
    if (rules.case_sensitive && is_in_letter_case(difference)) {
        rules.case_sensitive = false;
        if (back_up(answer, output, difference) && !compare(answer, output, rules)) {
            return "only letter case differs";
        }
    } else if (difference.unit != Unit::token) {
        rules.space_sensitive = false;
        if (back_up(answer, output, difference) && !compare_tokens(answer, output, rules)) {
            return "only spacing differs";
        }
    }
    return order.only_order_differs() ? line_order_hint : std::string_view();
}

}  // namespace

Result check_with_hints(Comparison compare, Reader& answer, Reader& output, const Rules& rules) {
    std::optional<Difference> difference = compare(answer, output, rules);
    if (!difference) {
        return {.outcome = Outcome::accepted, .message = {}};
    }
    if (const std::string_view hint = find_hint(compare, answer, output, rules, *difference); !hint.empty()) {
        difference->remark = hint;
    }
    return {.outcome = Outcome::wrong_answer, .message = describe(*difference)};
}

}  // namespace checkers
