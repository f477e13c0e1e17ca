#include "judge/web/handlers/submission_form.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "judge/base/codecs/crypto.hpp"
#include "judge/base/text/text.hpp"
#include "judge/package/archive/file_bundle.hpp"
#include "judge/toolchain/source/source.hpp"

namespace judge::web {
namespace {

package::Files files_in_json(const Json& files, Bytes most) {
    const Json* data =
        files.is_array() && files.size() == 1 && files[0].contains("data") ? &files[0]["data"] : nullptr;
    const std::optional<std::string> zip = data != nullptr && data->is_string()
                                               ? from_base64(data->get_ref<const std::string&>())
                                               : std::nullopt;
    if (!zip || (files[0].contains("mime") && files[0]["mime"] != "application/zip")) {
        throw RequestError(ErrorKind::invalid, "files must be one ZIP archive in base64",
                           R"(Send "files": [{"data": "…"}].)");
    }
    return package::unzipped(*zip, most);
}

package::Files files_sent(const RequestContext& call, const contest::Language& language, Bytes most) {
    std::vector<Part> uploads = call.uploads();
    if (call.request.path.ends_with("/trials")) {
        std::erase_if(uploads, [](const Part& upload) { return upload.name == own_input_field; });
    }
    if (uploads.size() == 1 && uploads.front().content.starts_with("PK\3\4")) {
        return package::unzipped(uploads.front().content, most);
    }
    package::Files files;
    for (const Part& upload : uploads) {
        const std::string path = upload.filename.value_or("");
        const std::string name = package::safe_file_name(path.substr(path.find_last_of("/\\") + 1));
        if (!files.try_emplace(name, upload.content).second) {
            throw RequestError(ErrorKind::invalid, fmt::format("two files are called \"{}\"", name),
                               "Send them in a ZIP archive.");
        }
    }
    if (files.empty() && call.has("files")) {
        return files_in_json(call.fields().at("files"), most);
    }
    if (const std::string typed = call.text("source"); files.empty() && !trimmed(typed).empty()) {
        files["submission." + language.extensions.at(0)] = replace_all(typed, "\r\n", "\n");
    }
    return files;
}

// Which of several files are sources depends on the language, as only a worker knows it.
void require_source(const package::Files& files, const contest::ContestProblem& problem) {
    using Kind = toolchain::SourceText::Kind;
    Bytes size;
    for (const auto& [name, content] : files) {
        const toolchain::SourceText text(content);
        if (files.size() == 1 && text.kind == Kind::unmarked_wide_text) {
            throw RequestError(ErrorKind::invalid,
                               name + " looks like UTF-16 or UTF-32 with no byte-order mark",
                               "Save it as UTF-8.");
        }
        if (files.size() == 1 && text.kind != Kind::source) {
            throw RequestError(ErrorKind::invalid, name + " is not source code",
                               "Send the source itself, saved as plain text; the judge compiles it.");
        }
        size += Bytes{text.plain.size()};
    }
    if (size > problem.package.code_limit) {
        throw RequestError(ErrorKind::too_large,
                           fmt::format("the source has {}, and problem {} allows {}", to_text(size),
                                       problem.label, to_text(problem.package.code_limit)),
                           "Shorten it.");
    }
}

}  // namespace

contest::SubmissionRequest read_submission_form(const RequestContext& call) {
    for (const char* field : {"id", "time", "contest_time"}) {
        if (!call.text(field).empty()) {
            throw RequestError(ErrorKind::invalid,
                               fmt::format("a submission's {} is set by the server", field), "Leave it out.");
        }
    }
    contest::SubmissionRequest request{
        .team_id = call.text("team_id"),
        .problem_id = call.required(call.has("problem") ? "problem" : "problem_id"),
        .language = call.required(call.has("language") ? "language" : "language_id"),
        .entry_point = call.text("entry_point"),
        .time = call.request.received};
    const auto [problem, language] = call.read([&](const contest::View& view) {
        for (const contest::ContestProblem& labelled : view.problems()) {
            const bool is_meant = labelled.label == request.problem_id &&
                                  view.state.problems.find(request.problem_id) == nullptr;
            request.problem_id = is_meant ? labelled.id : request.problem_id;
        }
        contest::validate_submission(view, request);
        return std::pair(view.state.problems.at(request.problem_id),
                         view.state.languages.at(request.language));
    });
    const Bytes widest_source{toolchain::widest_encoding * problem.package.code_limit.count};
    const Bytes most = problem.package.submit_answer ? largest_unpacked_submission
                                                     : std::min(largest_unpacked_submission, widest_source);
    const package::Files files = files_sent(call, language, most);
    if (files.empty()) {
        throw RequestError(ErrorKind::invalid, "there is no program to judge",
                           "Write or paste one, or choose a file.");
    }
    package::require_tree(files);
    if (!problem.package.submit_answer) {
        require_source(files, problem);
    }
    request.zip = package::zipped(files);
    return request;
}

}  // namespace judge::web
