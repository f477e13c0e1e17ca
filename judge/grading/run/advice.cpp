#include "judge/grading/run/advice.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <array>
#include <set>

#include "judge/base/text/text.hpp"
#include "judge/grading/run/other_versions.hpp"
#include "judge/grading/run/package_program.hpp"
#include "judge/toolchain/source/cpp_tokens.hpp"

namespace judge::grading {
namespace {

bool problem_allows(const Problem& problem, const toolchain::Language& language) {
    const auto names_it = [&](const std::string& name) {
        return name == language.id || name == language.code;
    };
    return problem.languages.empty() || std::ranges::any_of(problem.languages, names_it);
}

bool compiles_as(JudgeContext& context, const Problem& problem, Program submission,
                 std::string_view language) {
    submission.language = language;
    // Advice is not worth holding a slot for long.
    Limits limits = problem.limits;
    limits.compile_time = std::min(limits.compile_time, Seconds(10));
    try {
        return context.compiler.build(with_included_files(problem, std::move(submission)), limits)
            .compilation.ok;
    } catch (const std::exception& error) {
        spdlog::debug("could not try {}: {}", language, error.what());
        return false;
    }
}

// The words of C or C++ outside every #if, such as the usual test of ONLINE_JUDGE.
std::set<std::string, std::less<>> unconditional_words(const Program& program) {
    std::set<std::string, std::less<>> words;
    for (const auto& [name, source] : program.files) {
        int depth = 0;
        for (const toolchain::Token& token : toolchain::cpp_tokens(source)) {
            if (token.kind == toolchain::TokenKind::inert && trimmed(token.text).starts_with('#')) {
                const std::string_view directive = trimmed(trimmed(token.text).substr(1));
                depth += directive.starts_with("if") ? 1 : 0;
                depth -= directive.starts_with("endif") ? 1 : 0;
            } else if (token.kind == toolchain::TokenKind::word && depth == 0) {
                words.emplace(token.text);
            }
        }
    }
    return words;
}

bool repeats_drivers_main(const Problem& problem, const Program& submission, std::string_view log) {
    if (!contains(log, "multiple definition of `main'") && !contains(log, "multiple definition of 'main'")) {
        return false;
    }
    Program included = with_included_files(problem, submission);
    std::erase_if(included.files,
                  [&](const auto& file) { return !is_included_file(problem, file.first, file.second); });
    return unconditional_words(included).contains("main");
}

std::string opened_file_advice(const Program& submission, bool printed_nothing) {
    if (!toolchain::language_named(submission.language).gcc_shortcuts) {
        return {};
    }
    const auto words = unconditional_words(submission);
    // `if (fopen(name, "r")) freopen(name, …)` is harmless.
    const bool reopens = words.contains("freopen") && (printed_nothing || !words.contains("fopen"));
    for (const std::string_view call : {"freopen", "ofstream", "ifstream", "fopen"}) {
        if (words.contains(call) && (call == "freopen" ? reopens : printed_nothing)) {
            return fmt::format(
                "; the source uses {}, but this problem has standard input and output, and no files", call);
        }
    }
    return {};
}

// "java.lang.IllegalStateException" or "IndexError", at the start of `text`.
std::string exception_type(std::string_view text) {
    constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.$";
    const std::string_view type = text.substr(0, text.find(':'));
    return type.size() <= 100 && type.find_first_not_of(letters) == std::string_view::npos ? std::string(type)
                                                                                           : "";
}

// Java and Python exit with 0 after a crash in a thread, which is where deep recursion is usually put.
std::string uncaught_exception(std::string_view errors) {
    std::string type;
    bool in_traceback = false;
    for (const std::string_view line : lines_of(errors)) {
        const std::size_t thread_end = line.find("\" ");
        if (line.starts_with("Exception in thread \"") && thread_end != std::string_view::npos) {
            type = exception_type(line.substr(thread_end + 2));
        } else if (in_traceback && !line.starts_with(' ')) {
            type = exception_type(line);
        }
        in_traceback = line.starts_with("  File \"") || (in_traceback && line.starts_with(' '));
    }
    return type;
}

bool needs_newer_python(const Program& submission, std::string_view errors) {
    const auto is_there = [&](std::string_view sign) { return contains(errors, sign); };
    return submission.language == "pypy3" &&
           std::ranges::any_of(
               std::array{"for |: 'type'", "no attribute 'bit_count'", "'pairwise'", "keyword argument 'key'",
                          "keyword argument 'strict'", "keyword argument 'slots'"},
               is_there);
}

}  // namespace

std::string advise_on_compilation(JudgeContext& context, const Problem& problem, const Program& submission,
                                  const Compilation& compilation) {
    if (repeats_drivers_main(problem, submission, compilation.log)) {
        return "the problem supplies the main function; remove yours, and submit only what the statement "
               "asks for";
    }
    for (const std::string& id : versions_worth_trying(submission, compilation.log)) {
        const toolchain::Language& other = toolchain::language_named(id);
        if (problem_allows(problem, other) && compiles_as(context, problem, submission, id)) {
            return fmt::format("{}; it compiles as {}, so choose that language (--language {})",
                               compilation.failure, other.name, id);
        }
    }
    return compilation.failure;
}

void advise_on_test(const Problem& problem, const Program& submission, const TestCase& test,
                    TestResult& result) {
    if (!result.excerpts || result.verdict == Verdict::judge_error || result.verdict == Verdict::accepted) {
        return;
    }
    const Excerpts& excerpts = *result.excerpts;
    if (const std::string type = uncaught_exception(excerpts.errors); !type.empty()) {
        result.message +=
            fmt::format("; {} did not catch {}", result.exit_code == 0 ? "a thread" : "it", type);
    }
    if (needs_newer_python(submission, excerpts.errors)) {
        result.message += "; PyPy may be too old for this, so try CPython (--language python3)";
    }
    // Loose tests do not tell whether their task has files.
    if (problem.format != PackageFormat::loose && problem.input_file.empty() && problem.output_file.empty() &&
        !problem.allow_file_writing && test.files.empty()) {
        result.message += opened_file_advice(submission, excerpts.output.empty());
    }
}

}  // namespace judge::grading
