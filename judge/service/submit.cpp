#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <thread>

#include "judge/base/codecs/crypto.hpp"
#include "judge/base/text/text.hpp"
#include "judge/package/archive/file_bundle.hpp"
#include "judge/service/commands.hpp"
#include "judge/service/contest_client.hpp"
#include "judge/web/handlers/submission_form.hpp"

namespace judge::service {
namespace {

package::Files files_to_submit(const std::vector<std::string>& sources) {
    package::Files files;
    Bytes size;
    const auto add = [&](const fs::path& path, const fs::path& name) {
        const std::string& content = files[package::safe_file_name(name.native())] =
            read_up_to(open_input(path, "source file").get(), web::largest_unpacked_submission + Bytes{1});
        size += Bytes{content.size()};
        if (size > web::largest_unpacked_submission) {
            throw InputError({.code = "too-large",
                              .message = "the files exceed " + to_text(web::largest_unpacked_submission),
                              .hint = "Send only the sources.",
                              .file = path});
        }
    };
    for (const fs::path source : sources) {
        if (!fs::is_directory(source)) {
            add(source, source.filename());
            continue;
        }
        for (const fs::path& name : list_files(source, is_hidden, package::most_bundled_files)) {
            add(source / name, name);
        }
    }
    return files;
}

Json problem_meant(const Json& problems, const std::string& name) {
    std::vector<std::string> known;
    for (const char* key : {"id", "label"}) {
        for (const Json& problem : problems) {
            if (lower_case(known.emplace_back(problem.at(key))) == lower_case(name)) {
                return problem;
            }
        }
    }
    throw InputError({.code = "unknown-problem",
                      .message = fmt::format("the contest shows no problem \"{}\"", name),
                      .hint = known.empty() ? "It may not have started." : suggest(name, known)});
}

bool has_ending_of(const Json& language, const std::string& name) {
    // Notepad adds ".txt" to whatever name it is given, and only a capital tells ".C" from ".c".
    const std::string plain = lower_case(name.ends_with(".C") ? name + "pp" : name);
    return std::ranges::any_of(language.at("extensions"), [&](const Json& extension) {
        const std::string ending = "." + extension.get<std::string>();
        return plain.ends_with(ending) || plain.ends_with(ending + ".txt");
    });
}

// The first of those that have the most files, so that a stray script does not outvote a program.
std::string language_meant(const Json& languages, const package::Files& files) {
    std::vector<std::string> ids;
    std::string commonest;
    std::ptrdiff_t most = 0;
    for (const Json& language : languages) {
        ids.push_back(language.at("id"));
        const std::ptrdiff_t count = std::ranges::count_if(
            files, [&](const auto& file) { return has_ending_of(language, file.first); });
        if (count > most) {
            most = count;
            commonest = ids.back();
        }
    }
    if (most > 0) {
        return commonest;
    }
    throw InputError({.code = "unknown-language",
                      .message = "the name has the ending of none of the contest's languages",
                      .hint = "Name it with --language. " + suggest({}, ids)});
}

// The server may be restarted meanwhile, and loses nothing by it.
Json await_judgement(const Invocation& invocation, ContestClient& client, const std::string& id) {
    invocation.console.show("Waiting for the verdict", 0, 0);
    for (int asked = 0, unanswered = 0; !invocation.stop.stop_requested(); ++asked) {
        try {
            for (const Json& judgement : client.get("/judgements?submission_id=" + id)) {
                if (judgement.value("current", Json()) != false &&
                    judgement.value("judgement_type_id", Json()).is_string()) {
                    return judgement;
                }
            }
            unanswered = 0;
        } catch (const JudgeError& error) {
            if (++unanswered == 120) {
                throw JudgeError({.code = error.diagnostic().code,
                                  .message = error.diagnostic().message,
                                  .hint = "Submission " + id + " is stored; do not send it again."});
            }
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(asked < 50 && unanswered == 0 ? 100 : 500));
    }
    throw JudgeError({.code = "interrupted",
                      .message = "interrupted",
                      .hint = "Submission " + id + " is stored, and will be judged."});
}

// Only our own server has it.
Json details_of(ContestClient& client, const std::string& id) {
    try {
        return client.get("/submissions/" + id + "/report").at("report");
    } catch (const DiagnosedError&) {
        return Json::object();
    }
}

}  // namespace

ExitCode run(const Invocation& invocation, const cli::SubmitArguments& arguments) {
    cli::Console& console = invocation.console;
    const package::Files files = files_to_submit(arguments.sources);
    ContestClient client(arguments, invocation.stop);
    const Json problem = problem_meant(client.get("/problems"), arguments.problem);
    const std::string language =
        arguments.language.empty() ? language_meant(client.get("/languages"), files) : arguments.language;
    const Json archive{{"data", to_base64(package::zipped(files))}};
    const std::string id = client
                               .post("/submissions", {{"problem_id", problem["id"]},
                                                      {"language_id", language},
                                                      {"files", Json::array({archive})}})
                               .at("id");
    const std::string url = fmt::format("{}/team/submission/{}", client.pages(), id);
    Json result{{"submission_id", id}, {"problem_id", problem["id"]}, {"language", language},
                {"url", url},          {"verdict", nullptr},          {"score", nullptr},
                {"message", ""}};
    if (!console.wants_json()) {
        console.print(printable(
            fmt::format("Submission {} for problem {}{} is stored: {}\n", id, problem.value("label", ""),
                        client.site_contest().empty() ? "" : " of " + client.site_contest(), url)));
    }
    if (arguments.no_wait) {
        if (console.wants_json()) {
            console.print_json(result);
        }
        return ExitCode::success;
    }
    const Json judgement = await_judgement(invocation, client, id);
    const Json details = details_of(client, id);
    const std::string code = judgement["judgement_type_id"];
    const Verdict verdict = verdict_with_code(code).value_or(Verdict::wrong_answer);
    const std::string message = details.value("message", "");
    result.update({{"verdict", code}, {"score", judgement.value("score", Json())}, {"message", message}});
    // Where groups are combined, the judgement may have the team's total; the report has this submission's.
    if (result["score"].is_number() && details.value("score", Json()).is_number()) {
        result["score"] = details["score"];
    }
    if (console.wants_json()) {
        console.print_json(result);
    } else {
        const bool has_log = verdict == Verdict::compile_error && details.contains("compile");
        console.print(fmt::format(
            "{}{}{}{}\n", has_log ? printable(details["compile"].value("log", "")) : "",
            console.styled(verdict, fmt::format("{} ({})", name_of(verdict), printable_line(code))),
            result["score"].is_number() ? fmt::format(", {} points", result["score"].get<double>()) : "",
            message.empty() ? "" : ": " + printable_line(message)));
    }
    return cli::exit_code_of(verdict);
}

}  // namespace judge::service
