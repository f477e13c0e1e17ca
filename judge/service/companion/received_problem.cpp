#include "judge/service/companion/received_problem.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unicode/uchar.h>
#include <unicode/unistr.h>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <climits>
#include <cmath>
#include <nlohmann/json.hpp>

#include "judge/base/files/system_call.hpp"
#include "judge/base/text/encoding.hpp"
#include "judge/base/text/json.hpp"
#include "judge/base/text/text.hpp"
#include "judge/model/problem.hpp"

namespace judge::service {
namespace {

constexpr std::size_t most_received_samples = 1000;
constexpr std::size_t most_namesakes = 1000;
constexpr Bytes longest_folder_name{80};
constexpr Bytes longest_received_line{2000};

[[noreturn]] void refuse_received(std::string message) {
    throw InputError(
        {.code = "bad-problem",
         .message = std::move(message),
         .hint = "Send a problem's page with Competitive Companion, or save its samples by hand."});
}

// Null if it is missing, or if `object` is no object.
const Json& field_of(const Json& object, const char* key) {
    static const Json nothing;
    return object.contains(key) ? object.at(key) : nothing;
}

// A page's heading may run over several lines.
std::string line_in(const Json& value) {
    const std::string text =
        value.is_string() ? excerpt(value.get_ref<const std::string&>(), longest_received_line) : "";
    return printable_line(fmt::format("{}", fmt::join(split(text, " \t\r\n"), " ")));
}

// A JSON string is a YAML string too.
std::string yaml_line(std::string_view key, const std::string& text) {
    return text.empty() ? "" : fmt::format("{}: {}\n", key, json_text(text));
}

// Where a page states no limit that the extension can read, it sends null or 0.
std::string limit_line(std::string_view key, const Json& value, double unit, double most) {
    const double number = value.is_number() ? std::floor(value.get<double>()) / unit : 0;
    return number > 0 && number <= most ? fmt::format("{}: {:.10g}\n", key, number) : "";
}

std::string named_file(const Json& stream) {
    std::string name = field_of(stream, "type") == "file" ? line_in(field_of(stream, "fileName")) : "";
    if (name.find_first_of("/\\") != std::string::npos || name.starts_with('.') || name.size() > NAME_MAX) {
        refuse_received(fmt::format("\"{}\" cannot be a program's input or output file", name));
    }
    return name;
}

std::string settings_of(const Json& task, const std::string& name) {
    return "format: 1\n" + yaml_line("name", name) + yaml_line("url", line_in(field_of(task, "url"))) +
           limit_line("time_limit", field_of(task, "timeLimit"), 1000, longest_time_limit.count()) +
           limit_line("memory_limit", field_of(task, "memoryLimit"), 1, largest_size_limit) +
           yaml_line("input_file", named_file(field_of(task, "input"))) +
           yaml_line("output_file", named_file(field_of(task, "output"))) +
           (field_of(task, "interactive") == true ? "interactive: true\n" : "");
}

std::string sample_text(const Json& test, const char* side) {
    const Json& value = field_of(test, side);
    if (!value.is_string()) {
        refuse_received(fmt::format("a test has no \"{}\" text", side));
    }
    std::string text = replace_all(value.get_ref<const std::string&>(), "\r\n", "\n");
    return text.empty() || text.ends_with('\n') ? text : text + "\n";
}

// The letters and digits of any script, in lower case, with one dash for whatever stood between them.
std::string folder_name_for(std::string_view name) {
    std::string folder;
    bool after_gap = false;
    for (std::optional<CodePoint> next;
         (next = first_code_point(name)) && folder.size() < longest_folder_name.count;
         name.remove_prefix(next->length)) {
        const auto character = static_cast<UChar32>(next->value);
        if ((U_GET_GC_MASK(character) & (U_GC_L_MASK | U_GC_M_MASK | U_GC_N_MASK)) == 0 ||
            u_hasBinaryProperty(character, UCHAR_DEFAULT_IGNORABLE_CODE_POINT) != 0) {
            after_gap = !folder.empty();
            continue;
        }
        folder += std::exchange(after_gap, false) ? "-" : "";
        icu::UnicodeString(u_tolower(character)).toUTF8String(folder);
    }
    return folder.empty() ? "problem" : folder;
}

bool holds_problem(const fs::path& folder, const ReceivedProblem& problem) {
    std::error_code unreadable;
    return !fs::is_symlink(folder, unreadable) && std::ranges::all_of(problem.files, [&](const auto& file) {
        const fs::path path = folder / file.first;
        return fs::file_size(path, unreadable) == file.second.size() && read_file(path) == file.second;
    });
}

// Half a problem would pass for a whole one, so a failure leaves nothing.
void fill_new_folder(const fs::path& folder, const ReceivedProblem& problem) {
    try {
        for (const auto& [name, content] : problem.files) {
            write_all(open_file(folder / name, O_WRONLY | O_CREAT | O_EXCL, 0666).get(), content);
        }
    } catch (const std::system_error&) {
        std::error_code ignored;
        fs::remove_all(folder, ignored);
        throw;
    }
}

}  // namespace

ReceivedProblem parse_received_problem(std::string_view body) {
    const Json task = parse_json(body, 20 * most_received_samples);
    const Json& tests = field_of(task, "tests");
    if (!field_of(task, "name").is_string() || !tests.is_array()) {
        refuse_received(R"(this is no problem: it lacks "name" or "tests")");
    }
    if (tests.size() > most_received_samples) {
        refuse_received(fmt::format("the problem has more than {} tests", most_received_samples));
    }
    const Json& batch = field_of(task, "batch");
    const Json& batch_size = field_of(batch, "size");
    ReceivedProblem problem{.name = line_in(field_of(task, "name")),
                            .files = {},
                            .batch_id = line_in(field_of(batch, "id")),
                            .batch_size = batch_size.is_number_unsigned()
                                              ? std::max<std::size_t>(1, batch_size.get<std::size_t>())
                                              : 1};
    problem.files["judge.yaml"] = settings_of(task, problem.name);
    for (const Json& test : tests) {
        const std::string stem = fmt::format("sample-{}", ++problem.samples);
        problem.files[stem + ".in"] = sample_text(test, "input");
        problem.files[stem + ".out"] = sample_text(test, "output");
    }
    return problem;
}

SavedProblem save_problem(const ReceivedProblem& problem, const fs::path& directory) {
    const std::string name = folder_name_for(problem.name);
    for (std::size_t number = 1; number <= most_namesakes; ++number) {
        const fs::path folder = (directory == "." ? fs::path() : directory) /
                                (number == 1 ? name : fmt::format("{}-{}", name, number));
        if (::mkdir(folder.c_str(), 0777) == 0) {
            fill_new_folder(folder, problem);
            return {.folder = folder};
        }
        if (errno != EEXIST) {
            throw_errno("make " + folder.native());
        }
        if (holds_problem(folder, problem)) {
            return {.folder = folder, .is_new = false};
        }
    }
    refuse_received(fmt::format("there are already {} folders named {}", most_namesakes, name));
}

}  // namespace judge::service
