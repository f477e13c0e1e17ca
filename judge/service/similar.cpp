#include <fmt/format.h>

#include <algorithm>
#include <csignal>
#include <nlohmann/json.hpp>
#include <set>

#include "judge/base/diagnostic.hpp"
#include "judge/base/text/text.hpp"
#include "judge/classroom/download/download.hpp"
#include "judge/classroom/download/handouts.hpp"
#include "judge/sandbox/pool.hpp"
#include "judge/service/commands.hpp"
#include "judge/similarity/html.hpp"
#include "judge/toolchain/source/source.hpp"

namespace judge::service {
namespace {

constexpr std::size_t most_pairs_of_all = 5'000'000;
constexpr std::size_t most_printed_pairs = 50;

class StoppableProgress final : public Progress {
public:
    explicit StoppableProgress(const Invocation& invocation) : invocation_(invocation) {}

    void show(std::string_view activity, std::size_t done, std::size_t total) override {
        if (invocation_.stop.stop_requested()) {
            throw Cancelled();
        }
        invocation_.console.show(activity, done, total);
    }

private:
    const Invocation& invocation_;
};

// All that the directories hold. Those without a program have no files.
struct HandedIn {
    std::vector<similarity::Submission> submissions;
    std::vector<std::string> paths;
    std::vector<similarity::Skipped> unusable;
    std::size_t pairs = 0;
};

std::string as_clause(std::string sentence) {
    if (sentence.ends_with('.')) {
        sentence.pop_back();
    }
    return sentence;
}

void read_handed_in(const Invocation& invocation, const cli::SimilarArguments& arguments,
                    const std::string& directory, HandedIn& all) {
    classroom::DownloadOptions options{.source_limit = similarity::largest_submission,
                                       .language = arguments.language,
                                       .passed_over = {arguments.base.begin(), arguments.base.end()}};
    if (!arguments.html.empty()) {
        options.passed_over.emplace_back(arguments.html);
    }
    classroom::Download download = classroom::read_download(directory, options, invocation.stop);
    std::size_t programs = 0;
    for (classroom::Student& student : download.students) {
        all.paths.push_back(fs::path(directory) / (student.path.empty() ? student.id : student.path));
        const bool has_own_name = download.system != classroom::CourseSystem::none;
        const std::string place = arguments.directories.size() > 1 ? directory + ": " : "";
        similarity::Submission submission{
            .name =
                has_own_name ? fmt::format("{}{} ({})", place, student.name, student.id) : all.paths.back(),
            .files = {},
            .problem = directory};
        if (student.program) {
            submission.files = std::move(student.program->files);
            submission.syntax = &toolchain::language_named(student.program->language).syntax;
            ++programs;
        } else {
            all.unusable.push_back(
                {.submission = all.submissions.size(), .reason = as_clause(student.fault)});
        }
        all.submissions.push_back(std::move(submission));
    }
    all.pairs += programs * (programs - 1) / 2;
}

HandedIn read_directories(const Invocation& invocation, const cli::SimilarArguments& arguments) {
    HandedIn all;
    std::set<fs::path> seen;
    for (const std::string& directory : arguments.directories) {
        if (fs::is_regular_file(directory) && toolchain::language_of(directory) != nullptr) {
            throw InputError({.code = "not-a-folder",
                              .message = "this is one source, and not a folder of submissions",
                              .hint = "Put the submissions to one problem in a folder, and name that.",
                              .file = directory});
        }
        // A folder that is named twice would make all of its code look like a template.
        if (seen.insert(fs::weakly_canonical(fs::path(directory) / "")).second) {
            invocation.console.show("Reading " + printable_line(directory), 0, 0);
            read_handed_in(invocation, arguments, directory, all);
        }
    }
    if ((arguments.all || arguments.threshold == 0.0) && all.pairs > most_pairs_of_all) {
        throw InputError({.code = "too-many-pairs",
                          .message = fmt::format("there are {} pairs, and --all lists at most {}", all.pairs,
                                                 most_pairs_of_all),
                          .hint = "Give --threshold instead, such as --threshold 0.3."});
    }
    return all;
}

void write_similarity_page(const cli::SimilarArguments& arguments, const std::string& html) {
    try {
        replace_file(arguments.html, html);
    } catch (const std::system_error& error) {
        throw InputError({.code = "cannot-write",
                          .message = "cannot write the page: " + error.code().message(),
                          .hint = "Give --html a file in a folder that you may write to.",
                          .file = arguments.html});
    }
}

// The pairs are written as text, since there may be millions.
void print_similar_json(cli::Console& console, const HandedIn& all, const similarity::Options& options,
                        const similarity::Comparison& found) {
    std::vector<std::string> quoted(all.paths.size());
    std::ranges::transform(all.paths, quoted.begin(),
                           [](const std::string& path) { return json_text(path); });
    std::string text = R"({"schema":1,"pairs":[)";
    for (const char* comma = ""; const similarity::Pair& pair : found.pairs) {
        text += fmt::format(R"({}{{"a":{},"b":{},"score":{}}})", std::exchange(comma, ","), quoted[pair.a],
                            quoted[pair.b], pair.score);
        if (text.size() > mebibytes(1).count) {
            console.print(std::exchange(text, {}));
        }
    }
    Json rest{{"clusters", Json::array()},
              {"compared", all.submissions.size() - found.skipped.size()},
              {"threshold", options.threshold},
              {"skipped", Json::array()}};
    for (const similarity::Cluster& cluster : found.clusters) {
        Json members = Json::array();
        for (const std::size_t member : cluster.members) {
            members.push_back(all.paths[member]);
        }
        rest["clusters"].push_back(std::move(members));
    }
    for (const similarity::Skipped& skipped : found.skipped) {
        rest["skipped"].push_back({{"path", all.paths[skipped.submission]}, {"reason", skipped.reason}});
    }
    console.print(text + "]," + json_text(rest).substr(1) + "\n");
}

void print_similar_text(cli::Console& console, const cli::SimilarArguments& arguments, const HandedIn& all,
                        double threshold, const similarity::Comparison& found) {
    const auto name = [&](std::size_t submission) {
        return printable_line(all.submissions[submission].name);
    };
    const std::size_t pairs = found.pairs.size();
    const std::size_t shown =
        arguments.all || arguments.threshold ? pairs : std::min(pairs, most_printed_pairs);
    for (const similarity::Pair& pair : std::span(found.pairs).first(shown)) {
        console.print(fmt::format(
            "{}  {}  {}\n",
            console.styled(cli::Style::bold, fmt::format("{:>4}", similarity::percent_text(pair.score))),
            name(pair.a), name(pair.b)));
    }
    std::string text =
        shown < pairs ? fmt::format("… and {} more; --threshold {} lists them.\n", pairs - shown, threshold)
                      : "";
    for (const similarity::Skipped& skipped : found.skipped) {
        text += fmt::format("{} was not compared: {}.\n", name(skipped.submission),
                            printable_line(skipped.reason));
    }
    const std::string among = counted(all.submissions.size() - found.skipped.size(), "submission");
    if (arguments.all) {
        text += fmt::format("{} among {}.\n", counted(pairs, "pair"), among);
    } else if (pairs == 0) {
        text += fmt::format("Among {}, no pair is at least {} similar.\n", among,
                            similarity::percent_text(threshold));
    } else {
        text +=
            fmt::format("Among {}, {} at least {} similar, in {}. That is a reason to look, and no proof.\n",
                        among, counted(pairs, "pair") + (pairs == 1 ? " is" : " are"),
                        similarity::percent_text(threshold), counted(found.clusters.size(), "cluster"));
    }
    if (!arguments.html.empty()) {
        text += fmt::format("Wrote {}.\n", printable_line(arguments.html));
    } else if (pairs > 0) {
        text += console.styled(cli::Style::dim, "Add --html FILE to see them side by side.") + "\n";
    }
    console.print(text);
}

}  // namespace

ExitCode run(const Invocation& invocation, const cli::SimilarArguments& arguments) {
    static_cast<void>(std::signal(SIGPIPE, SIG_DFL));  // so that `| head` ends it quietly
    StoppableProgress progress(invocation);
    similarity::Options options{
        .base = classroom::read_handouts(arguments.base, arguments.language),
        .threshold = arguments.all ? 0 : arguments.threshold.value_or(similarity::default_threshold),
        .jobs = sandbox::available_cores(),
        .progress = &progress};
    options.marked_pairs = arguments.html.empty() ? 0 : options.marked_pairs;
    const HandedIn all = read_directories(invocation, arguments);
    similarity::Comparison found = similarity::compare(all.submissions, options);
    for (similarity::Skipped& skipped : found.skipped) {
        const auto own =
            std::ranges::lower_bound(all.unusable, skipped.submission, {}, &similarity::Skipped::submission);
        if (own != all.unusable.end() && own->submission == skipped.submission) {
            skipped.reason = own->reason;
        }
    }
    if (!arguments.html.empty()) {
        const std::string title = arguments.directories.size() == 1
                                      ? "Similar submissions in " + arguments.directories.front()
                                      : "Similar submissions";
        write_similarity_page(arguments, similarity::html_page(title, all.submissions, options, found));
    }
    if (invocation.console.wants_json()) {
        print_similar_json(invocation.console, all, options, found);
    } else {
        print_similar_text(invocation.console, arguments, all, options.threshold, found);
    }
    return ExitCode::success;
}

}  // namespace judge::service
