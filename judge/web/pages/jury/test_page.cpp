#include <fcntl.h>

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "judge/base/text/text.hpp"
#include "judge/web/handlers/test_files.hpp"
#include "judge/web/pages/difference_part.hpp"
#include "judge/web/pages/page.hpp"
#include "judge/web/pages/page_parts.hpp"
#include "judge/web/pages/pages.hpp"

namespace judge::web {
namespace {

constexpr Bytes most_compared = mebibytes(64);
constexpr Bytes most_shown_input = kibibytes(16);

std::string start_of_test_file(const fs::path& file, Bytes most) {
    return read_range(open_file(file, O_RDONLY).get(), {}, std::min(most, Bytes{fs::file_size(file)}));
}

// From `line`, or with 0 from just before the first difference.
Json comparison_part(const fs::path& answer_file, const fs::path& output_file, const OpenedTest& test,
                     std::size_t line) {
    constexpr std::size_t lines_before = 3;
    const std::string answer = start_of_test_file(answer_file, most_compared);
    const std::string output = start_of_test_file(output_file, most_compared);
    Difference difference = grading::difference_of(answer, output, test.rules);
    // If it found no line that differs by the test's rules, it has compared the bytes.
    const auto differing = std::ranges::find_if(difference.rows, &DifferenceRow::differs);
    const std::size_t first_difference = differing != difference.rows.end() ? differing->line : 0;
    const bool is_by_rules =
        first_difference == 0 ||
        grading::rows_from(answer, output, test.rules, first_difference, 1).front().differs;
    const std::size_t first = std::clamp<std::size_t>(
        line != 0 ? line : first_difference - std::min(first_difference, lines_before), 1,
        std::max<std::size_t>(difference.lines, 1));
    difference.rows = grading::rows_from(answer, output, is_by_rules ? test.rules : grading::LineRules(),
                                         first, rows_per_page);
    return {
        {"difference", difference_part(difference)},
        {"first_difference", first_difference != 0 ? Json(first_difference) : Json()},
        {"is_only_spelling", !is_by_rules},
        {"is_cut", std::max(fs::file_size(answer_file), fs::file_size(output_file)) > most_compared.count},
        {"has_more_lines", difference.rows.size() < difference.lines},
        {"earlier_line", first > 1 ? Json(first - std::min(first - 1, rows_per_page)) : Json()},
        {"later_line", first + rows_per_page <= difference.lines ? Json(first + rows_per_page) : Json()}};
}

std::string provenance_of(const OpenedTest& test, const queue::TestFiles& files) {
    if (test.kept_output || (!files.output.empty() && files.output == test.output_hash)) {
        return "This is the output that was judged.";
    }
    if (!files.verdict) {
        return "There is no output: the program does not compile, or no file was submitted for this test.";
    }
    std::string why = "Judging did not run this test, so it was run now";
    if (test.result) {
        why = test.output_hash.empty()
                  ? "The output that was judged was not kept, so the program was run again"
                  : "The output that was judged is no longer kept, and a new run gave another";
    }
    return fmt::format("{}. Its verdict: {}.", why, name_of(*files.verdict));
}

Json test_files_part(const RequestContext& call, const OpenedTest& test, const queue::TestFiles& files) {
    const contest::TestFileStore& store = call.server.judging.test_files;
    const fs::path input = store.find(files.input).value_or("");
    const fs::path answer = store.find(files.answer).value_or("");
    const std::optional<fs::path> output = test.kept_output ? test.kept_output : store.find(files.output);
    Json links = Json::array();
    for (const auto& [kind, file] :
         {std::pair{"input", input}, {"answer", answer}, {"output", output.value_or("")}}) {
        if (!file.empty()) {
            links.push_back({{"kind", kind}, {"size", to_text(Bytes{fs::file_size(file)})}});
        }
    }
    const auto line = static_cast<std::size_t>(contest::number_in(call.text("line")));
    Json comparison;
    if (output) {
        // The page is asked for again every few seconds.
        const std::string version = fmt::format("{} {} {} {} {}", test.job.package.hash, test.job.ordinal,
                                                files.answer, output->native(), line);
        comparison =
            *call.services.cache.get("comparison/" + call.viewer.account_id, version, Cache::Age::exact,
                                     [&] { return comparison_part(answer, *output, test, line); });
    }
    return {{"links", links},
            {"provenance", provenance_of(test, files)},
            {"input",
             printable(excerpt(start_of_test_file(input, most_shown_input + Bytes{1}), most_shown_input))},
            {"input_is_cut", fs::file_size(input) > most_shown_input.count},
            {"comparison", comparison}};
}

}  // namespace

Response test_page(const RequestContext& call) {
    const OpenedTest test = open_test(call, call.text("ordinal"));
    const std::optional<contest::FetchedTest> fetched = call.services.judging.test_fetches.get(test.job, {});
    const std::size_t ordinal = test.job.ordinal;
    const Json data{
        {"id", call.path("id")},
        {"contest_id", call.read([](const contest::View& view) { return view.state.settings.id; })},
        {"judgement_id", test.judgement != 0 ? std::to_string(test.judgement) : ""},
        {"name", test.name},
        {"ordinal", ordinal},
        {"test_count", test.test_count},
        {"previous_test", ordinal > 1 ? Json(ordinal - 1) : Json()},
        {"next_test", ordinal < test.test_count ? Json(ordinal + 1) : Json()},
        {"verdict", test.result ? verdict_part(test.result->verdict) : Json()},
        {"message", test.result ? sentence(test.result->message) : "It was not run."},
        {"errors", test.result && test.result->excerpts ? test.result->excerpts->errors : ""},
        {"is_waiting", !fetched},
        {"failure", fetched ? sentence(fetched->failure) : ""},
        {"files",
         fetched && fetched->failure.empty() ? test_files_part(call, test, fetched->files) : Json()}};
    return page_reply(call, "jury/test", fmt::format("Test {} of submission {}", ordinal, call.path("id")),
                      data);
}

}  // namespace judge::web
