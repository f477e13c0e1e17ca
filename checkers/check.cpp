#include "check.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <variant>

#include "detail/compare.hpp"
#include "detail/encoding.hpp"
#include "detail/quote.hpp"

namespace checkers {
namespace {

std::variant<Rules, std::string> rules_for(std::string_view checker, std::span<const std::string> arguments) {
    if (checker == "tokens") {
        return parse_token_rules(arguments);
    }
    if (checker == "lines") {
        return parse_line_rules(arguments);
    }
    if (checker != "exact" && checker != "count") {
        return "unknown checker " + quote_start(checker) + "; use exact, count, tokens or lines";
    }
    if (!arguments.empty()) {
        return std::string(checker) + " takes no arguments; remove " + quote_start(arguments.front()) +
               ", or use the checker tokens";
    }
    return Rules{.case_sensitive = true, .space_sensitive = true, .tolerance = std::nullopt};
}

bool are_at_same_place_in_one_file(int one, int other) {
    struct stat first{};
    struct stat second{};
    return ::fstat(one, &first) == 0 && ::fstat(other, &second) == 0 && S_ISREG(first.st_mode) &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino &&
           first.st_size == second.st_size && ::lseek(one, 0, SEEK_CUR) == ::lseek(other, 0, SEEK_CUR);
}

Result run_checker(std::string_view checker, Reader& answer, Reader& output, const Rules& rules) {
    if (checker == "count") {
        return check_counts(answer, output);
    }
    if (checker == "lines") {
        const std::optional<Difference> difference = compare_tokens(answer, output, rules);
        return {.outcome = difference ? Outcome::wrong_answer : Outcome::accepted,
                .message = difference ? describe(*difference) : ""};
    }
    return check_with_hints(checker == "exact" ? compare_lines : compare_tokens, answer, output, rules);
}

}  // namespace

std::vector<std::string> names() {
    return {"exact", "count", "tokens", "lines"};
}

std::optional<std::string> argument_error(std::string_view checker, std::span<const std::string> arguments) {
    const std::variant<Rules, std::string> rules = rules_for(checker, arguments);
    if (const auto* error = std::get_if<std::string>(&rules)) {
        return *error;
    }
    return std::nullopt;
}

Result check(std::string_view checker, int answer_fd, int output_fd, std::span<const std::string> arguments) {
    const std::variant<Rules, std::string> rules = rules_for(checker, arguments);
    if (const auto* error = std::get_if<std::string>(&rules)) {
        return {.outcome = Outcome::judge_error, .message = *error};
    }
    const bool is_answer_itself = are_at_same_place_in_one_file(answer_fd, output_fd);
    Reader answer(answer_fd);
    Reader output(output_fd);
    if (looks_like_utf16(answer)) {
        return {.outcome = Outcome::judge_error,
                .message = "line 1 of the answer file: the text is UTF-16; save the file as UTF-8"};
    }
    // Only `count` can find fault with an answer.
    if (is_answer_itself && checker != "count") {
        return {.outcome = Outcome::accepted, .message = {}};
    }
    const bool output_is_utf16 = looks_like_utf16(output);
    if (drop_byte_order_mark(answer)) {
        drop_byte_order_mark(output);
    }
    Result result = run_checker(checker, answer, output, std::get<Rules>(rules));
    if (result.outcome == Outcome::wrong_answer && output_is_utf16) {
        result.message += "; the output looks like UTF-16, not UTF-8";
    }
    return result;
}

}  // namespace checkers
