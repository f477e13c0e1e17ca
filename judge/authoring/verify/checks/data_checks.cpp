#include <fmt/format.h>

#include "judge/authoring/verify/checks/package_checks.hpp"
#include "judge/authoring/wording.hpp"
#include "judge/base/codecs/sha256.hpp"
#include "judge/base/text/encoding.hpp"
#include "judge/base/text/text.hpp"
#include "judge/base/text/text_file.hpp"
#include "judge/package/digest.hpp"
#include "judge/toolchain/cache/file_facts.hpp"

namespace judge::authoring {
namespace {

void warn_of_duplicates(const ProblemContext& tools, const std::vector<TestCase>& tests, Findings& findings) {
    const Problem& problem = tools.problem;
    const toolchain::RememberingHasher hasher{tools.context.cache};
    std::map<std::string, const TestCase*> first_with;
    for (const TestCase& test : tests) {
        // A scoring problem repeats a test in each group that it fits.
        const std::string scope = problem.scoring ? fs::path(test.name).parent_path() : "";
        const auto [first, is_new] =
            first_with.emplace(scope + package::digest_of_input(problem, test, hasher), &test);
        if (!is_new) {
            findings.warn(
                {.code = "duplicate-test",
                 .message = fmt::format("{} has the same input as {}", test.name, first->second->name),
                 .hint = "Remove one of them, or give its generator another seed.",
                 .file = place_of(problem, test)});
        }
    }
}

// Counts values, and tells of one that makes up nine tenths of them.
class Tally {
public:
    void add(std::string_view value) {
        ++total_;
        ++counts_[value.size() <= longest_quote ? std::string(value) : sha256(value)];
    }

    std::optional<std::string> dominance(std::size_t fewest, std::string_view things) const {
        const auto top =
            std::ranges::max_element(counts_, {}, [](const auto& entry) { return entry.second; });
        if (total_ < fewest || top->second * 10 < total_ * 9) {
            return std::nullopt;
        }
        return fmt::format("{} of the {} {} are {}", top->second, total_, things,
                           top->first.size() <= longest_quote ? "\"" + top->first + "\"" : "the same");
    }

private:
    static constexpr std::size_t longest_quote = 40;
    std::map<std::string, std::size_t> counts_;
    std::size_t total_ = 0;
};

void warn_of_uniform_answers(const Problem& problem, const std::vector<TestCase>& tests, Findings& findings) {
    Tally files;
    Tally lines;
    bool one_value_a_line = true;  // so each line is likely to answer one case
    for (const TestCase& test : tests) {
        const std::string answer = read_text_file(test.answer, mebibytes(8));
        // A package's own checker may have no use for answers.
        if (!trimmed(answer).empty() || problem.output_validators.empty()) {
            files.add(trimmed(answer));
        }
        // Only the start, so that one huge test does not outvote the rest.
        const std::vector<std::string_view> start =
            lines_of(trimmed(std::string_view(answer).substr(0, 4096)));
        for (const std::string_view line : std::span(start).first(std::min<std::size_t>(start.size(), 100))) {
            one_value_a_line = one_value_a_line && !contains(trimmed(line), " ");
            lines.add(trimmed(line));
        }
    }
    std::optional<std::string> message = files.dominance(5, "answers");
    if (!message && one_value_a_line) {
        message = lines.dominance(50, "first lines of the answers");
    }
    if (message) {
        findings.warn(
            {.code = "uniform-answers",
             .message = *message,
             .hint = "A program that always prints this nearly passes. Choose inputs with other answers.",
             .file = problem.directory / "data"});
    }
}

std::optional<Diagnostic> encoding_fault(const fs::path& file) {
    const std::string bytes = read_file(file);
    const bool wide =
        (has_byte_order_mark(bytes) && marked_encoding(bytes) != "UTF-8") || is_unmarked_wide_text(bytes);
    if (wide) {
        return Diagnostic{.code = "wide-encoding",
                          .message = "is saved as UTF-16 or UTF-32",
                          .hint = "Save it as UTF-8 with no byte-order mark."};
    }
    if (has_byte_order_mark(bytes)) {
        return Diagnostic{.code = "byte-order-mark",
                          .message = "starts with a byte-order mark",
                          .hint = "Save it as UTF-8 without one; other judges pass it on to the program.",
                          .line = 1};
    }
    if (const std::size_t first = bytes.find("\r\n"); first != std::string::npos && !looks_binary(bytes)) {
        return Diagnostic{
            .code = "crlf",
            .message = "has CRLF line ends",
            .hint = "Convert them to LF, as dos2unix does; other judges pass them on to the program.",
            .line = 1 + static_cast<int>(std::ranges::count(std::string_view(bytes).substr(0, first), '\n'))};
    }
    return std::nullopt;
}

void warn_of_encodings(const ProblemContext& tools, const TestCase& test, Findings& findings) {
    const auto fault_of = [&](const fs::path& file) {
        std::optional<Diagnostic> fault;
        toolchain::check_unless_passed(tools.context.cache, "is soundly encoded", file, [&] {
            fault = encoding_fault(file);
            return !fault;
        });
        return fault;
    };
    for (const auto& [file, ending] : {std::pair{&test.input, ".in"}, {&test.answer, ".ans"}}) {
        if (std::optional<Diagnostic> fault = fault_of(*file)) {
            fault->message = fmt::format("{}{} {}", test.name, ending, fault->message);
            fault->file = place_of(tools.problem, test, ending);
            fault->line = fault->file == *file ? fault->line : 0;
            findings.warn(std::move(*fault));
        }
    }
}

}  // namespace

void check_data(const ProblemContext& tools, const std::vector<TestCase>& tests, Findings& findings) {
    const Problem& problem = tools.problem;
    warn_of_duplicates(tools, tests, findings);
    if (!problem.interactive && problem.most_passes == 1) {
        warn_of_uniform_answers(problem, tests, findings);
    }
    for (const TestCase& test : tests) {
        warn_of_encodings(tools, test, findings);
    }
}

}  // namespace judge::authoring
