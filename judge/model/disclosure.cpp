#include "judge/model/disclosure.hpp"

#include "judge/base/text/text.hpp"

namespace judge {
namespace {

// A stand-in for either use means that the judged file is not for teams.
SharedFile shared_file(const fs::path& shown, const fs::path& download, bool is_private) {
    return {.is_judged_file = !is_private && shown.empty() && download.empty(),
            .shown = shown.empty() && !is_private ? download : shown,
            .download = download.empty() ? shown : download};
}

std::string team_message_or_verdict(const TestResult& result) {
    return result.team_message.empty() ? lower_case(name_of(result.verdict))
                                       : printable_line(replace_all(result.team_message, "\n", " "));
}

}  // namespace

Disclosure disclosure_of(const Problem& problem, const TestCase& test) {
    Disclosure disclosure{.in_statement = test.is_sample(),
                          .full_feedback = test.full_feedback.value_or(test.is_sample())};
    if (disclosure.in_statement || disclosure.full_feedback) {
        const StandIns& files = test.stand_ins;
        // An interactor's files are its own, and so is the answer that a validator keeps between passes.
        const bool is_dialogue = problem.interactive || !files.interaction.empty();
        disclosure.input = shared_file(files.shown_input, files.input_download, is_dialogue);
        disclosure.answer =
            shared_file(files.shown_answer, files.answer_download, is_dialogue || problem.most_passes > 1);
    }
    return disclosure;
}

std::map<std::string, fs::path> attachments_of(const Problem& problem) {
    constexpr std::size_t most_attachments = 1000;
    std::map<std::string, fs::path> files = problem.attachments;
    if (const fs::path folder = problem.directory / "attachments"; fs::is_directory(folder)) {
        for (const fs::path& file : list_files(folder, is_hidden, most_attachments)) {
            files[file] = folder / file;
        }
    }
    return files;
}

std::optional<TeamView> team_view_of(const Problem& problem, const TestCase& test, const TestResult& result) {
    const Disclosure disclosure = disclosure_of(problem, test);
    if (result.verdict == Verdict::accepted || result.verdict == Verdict::judge_error ||
        !disclosure.full_feedback) {
        const std::string message =
            result.verdict == Verdict::accepted ? "" : lower_case(name_of(result.verdict));
        return disclosure.in_statement ? std::optional(TeamView{.message = message}) : std::nullopt;
    }
    const bool message_is_harmless =
        result.message_source == MessageSource::run ||
        (result.message_source == MessageSource::built_in_checker && disclosure.answer.is_judged_file);
    return TeamView{.message = message_is_harmless ? result.message : team_message_or_verdict(result),
                    .has_details = true,
                    // With these, the output is what the interactor or the manager wrote.
                    .has_output = problem.interactor.empty() && !problem.manager,
                    // What a later pass is told is the validator's secret.
                    .has_transcript = problem.most_passes == 1};
}

std::optional<TeamView> team_view_of_static(const TestResult& result) {
    if (result.verdict != Verdict::wrong_answer) {
        return std::nullopt;
    }
    return TeamView{.message = team_message_or_verdict(result), .has_details = true};
}

}  // namespace judge
