#include "judge/cli/testing/missing_file.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/text/text.hpp"
#include "judge/toolchain/source/source.hpp"

namespace judge::cli {
namespace {

constexpr std::string_view file_name_letters =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.-";

// Without comment lines. What stands under an #if is left out too, unless the user has defined something.
std::string live_code(const Program& program) {
    std::string code;
    int depth = 0;
    for (const std::string_view whole_line : lines_of(program.files.at(toolchain::lone_file_of(program)))) {
        const std::string_view line = trimmed(whole_line.substr(0, whole_line.find("//")));
        depth += line.starts_with("#if") ? 1 : 0;
        depth -= line.starts_with("#endif") ? 1 : 0;
        if ((depth <= 0 || !program.defines.empty()) &&
            (!line.starts_with('#') || line.starts_with("#define"))) {
            code.append(line).append("\n");
        }
    }
    return code;
}

// The texts between quotes that could be a file's name, or a part of one.
std::vector<std::string> quoted_names(std::string_view code) {
    std::vector<std::string> names;
    for (std::size_t quote = code.find_first_of("\"'"); quote != std::string_view::npos;
         quote = code.find_first_of("\"'", quote + 1)) {
        const std::size_t end = code.find_first_not_of(file_name_letters, quote + 1);
        if (end != std::string_view::npos && code[end] == code[quote] && end > quote + 2 &&
            end - quote < 100) {
            names.emplace_back(code.substr(quote + 1, end - quote - 1));
            quote = end;
        }
    }
    return names;
}

struct OpenedFiles {
    std::string input;
    std::string output;
};

// USACO's habit is setIO("word"), which adds ".in" and ".out".
std::string task_name_in(std::string_view code, const std::vector<std::string>& names) {
    for (const std::string_view line : lines_of(code)) {
        const std::string lower = lower_case(line);
        const auto says = [&](const std::string& word) { return contains(lower, word); };
        for (const std::string& name : quoted_names(line)) {
            if (!contains(name, ".") &&
                std::ranges::any_of(split("io( file task name prob usaco", " "), says)) {
                return name;
            }
        }
    }
    const auto plain =
        std::ranges::find_if(names, [](const std::string& name) { return !contains(name, "."); });
    return plain == names.end() ? "NAME" : *plain;
}

OpenedFiles files_opened_by(std::string_view code) {
    const std::vector<std::string> names = quoted_names(code);
    OpenedFiles files;
    for (const std::string& name : names) {
        const std::string lower = lower_case(name);
        const bool is_text = lower.ends_with(".txt");
        const bool is_output =
            lower.ends_with(".out") || lower.ends_with(".ans") || (is_text && contains(lower, "out"));
        std::string& side = is_output ? files.output : files.input;
        if (side.empty() && (is_output || is_text || lower.ends_with(".in") || lower.ends_with(".inp"))) {
            side = name.starts_with('.') ? task_name_in(code, names) + name : name;
        }
    }
    return files;
}

std::string flags_for(const OpenedFiles& files) {
    const std::string stem = fs::path(files.input).stem();
    if (files.input == stem + ".in" && files.output == stem + ".out") {
        return "--io " + stem;
    }
    return std::string(trimmed((files.input.empty() ? "" : "--input-file " + files.input) +
                               (files.output.empty() ? "" : " --output-file " + files.output)));
}

bool shows_lack_of(const MissingFile& missing, const TestResult& test) {
    return test.excerpts && (missing.loses_stdin || test.excerpts->output.empty() ||
                             contains(test.excerpts->errors, missing.name));
}

}  // namespace

std::optional<MissingFile> find_missing_file(const Problem& problem, const Program& program) {
    const std::string code = live_code(program);
    const OpenedFiles files = files_opened_by(code);
    const bool lacks_input = !files.input.empty() && files.input != problem.input_file;
    if (!lacks_input && (files.output.empty() || files.output == problem.output_file)) {
        return std::nullopt;
    }
    const std::string& file = lacks_input ? files.input : files.output;
    return MissingFile{
        .name = file,
        .advice = fmt::format("the source opens {}, which {}. If the task uses files, add {}", file,
                              lacks_input ? "is not there" : "it may not write", flags_for(files)),
        // `if (fopen(name, "r")) freopen(name, …)` is harmless.
        .loses_stdin = lacks_input && contains(code, "freopen") && !contains(code, "fopen")};
}

void advise_on_missing_files(const Problem& problem, const Program& program, GradeReport& report) {
    if (report.tests.empty() || problem.interactive || problem.allow_file_writing) {
        return;
    }
    const std::optional<MissingFile> found = find_missing_file(problem, program);
    if (!found) {
        return;
    }
    const MissingFile& missing = *found;
    const std::string advice = "; " + missing.advice;
    for (TestResult& test : report.tests) {
        const auto given = std::ranges::find(problem.tests, test.name, &TestCase::name);
        const bool has_passed = test.verdict == Verdict::accepted && test.state == TestState::judged;
        if (!has_passed && test.verdict != Verdict::judge_error &&
            (given == problem.tests.end() || given->files.empty()) && shows_lack_of(missing, test)) {
            report.message += report.message == test.name + ": " + test.message ? advice : "";
            test.message += test.message.empty() ? missing.advice : advice;
        }
    }
}

}  // namespace judge::cli
