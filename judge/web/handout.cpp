#include "judge/web/handout.hpp"

#include <fmt/format.h>

#include "judge/base/text/text.hpp"
#include "judge/base/text/text_file.hpp"
#include "judge/contest/rules/judging.hpp"
#include "judge/model/disclosure.hpp"
#include "judge/queue/stored_report.hpp"
#include "judge/statement/html.hpp"
#include "judge/statement/read/markdown.hpp"
#include "judge/statement/read/read.hpp"
#include "judge/web/http/form.hpp"
#include "judge/web/http/replies.hpp"

namespace judge::web {
namespace {

fs::path pdf_beside(const fs::path& file) {
    for (const fs::path& pdf : {fs::path(file).replace_extension(".pdf"), file.parent_path() / "problem.pdf",
                                file.parent_path().parent_path() / "problem.pdf"}) {
        if (fs::is_regular_file(pdf) &&
            (pdf.stem() == file.stem() || file.stem().native().starts_with("problem"))) {
            return pdf;
        }
    }
    return {};
}

// An earlier release had LaTeX converted, which serves if it cannot be read today.
statement::Document read_for_pages(const Problem& problem, const fs::path& file,
                                   const std::string& converted) {
    try {
        return statement::is_readable(file) ? statement::read_document(problem, file) : statement::Document();
    } catch (const InputError&) {
        if (converted.empty()) {
            throw;
        }
        return statement::read_markdown_text(converted);
    }
}

void fill(Document& document, const Problem& problem, const fs::path& file,
          const queue::PreparedDocument& prepared, const std::string& kind, const std::string& address) {
    if (file.empty()) {
        document.failure = "the package has no " + kind;
        return;
    }
    if (const fs::path pdf = pdf_beside(file); !pdf.empty() && is_beneath(pdf, problem.directory)) {
        document.files[document.pdf = kind + ".pdf"] = pdf;
    }
    try {
        const statement::Document read = read_for_pages(problem, file, prepared.markdown);
        const auto figure = [&](const std::string& name) -> statement::FigureAddress {
            if (const auto picture = prepared.pictures.find(name); picture != prepared.pictures.end()) {
                document.pictures[name + ".png"] = picture->second.png;
                return {.address = address + percent_encoded(name + ".png"),
                        .width_pixels = picture->second.width_pixels};
            }
            const statement::Figure& own = read.figures.at(name);
            if (own.file.empty()) {
                return {};
            }
            document.files[name] = own.file;
            return {.address = address + percent_encoded(name), .is_link = own.needs_picture()};
        };
        const auto link = [&](const std::string& target) {
            const std::string name = fs::path(target).filename();
            if (read.figures.contains(name)) {
                return figure(name).address;
            }
            return document.files.contains(name) ? address + percent_encoded(name) : "";
        };
        document.html = statement::html_of(read, {.figure = figure, .link = link});
    } catch (const InputError& error) {
        document.failure = cause_and_remedy(error);
    }
}

std::string hint_html(const Hint& hint) {
    try {
        return statement::html_of(statement::read_markdown_text(hint.text), {});
    } catch (const InputError& error) {
        return html_escaped(error.what());
    }
}

// The preparation has the judged files, which may be generated. Whether teams get them is decided here, since
// an earlier release may have made it.
void add_samples(Handout& handout, const Problem& problem, const queue::Preparation& preparation) {
    constexpr Bytes longest_shown = kibibytes(256);
    constexpr Bytes longest_download = mebibytes(8);
    std::map<std::string, queue::PreparedSample> prepared;
    for (const queue::PreparedSample& sample : preparation.samples) {
        prepared[sample.name] = sample;
    }
    bool is_whole = true;
    // Returns the text to show.
    const auto share = [&](const SharedFile& file, const std::string& test,
                           std::string queue::PreparedSample::* text, const char* ending) {
        std::string shown;
        if (file.is_judged_file && prepared.contains(test)) {
            shown = handout.sample_downloads[test + ending] = prepared[test].*text;
            is_whole = is_whole && !prepared[test].is_cut;
        }
        if (!file.shown.empty()) {
            shown = excerpt(read_text_file(file.shown, mebibytes(1)), longest_shown);
        }
        if (!file.download.empty()) {
            handout.sample_downloads[test + ending] = read_text_file(file.download, longest_download);
            is_whole = is_whole && fs::file_size(file.download) <= longest_download.count;
        }
        return shown;
    };
    for (const TestCase& test : problem.tests) {
        const Disclosure shared = disclosure_of(problem, test);
        if (!shared.in_statement) {
            continue;
        }
        ShownSample sample{.input = share(shared.input, test.name, &queue::PreparedSample::input, ".in"),
                           .answer = share(shared.answer, test.name, &queue::PreparedSample::answer, ".ans")};
        if (shared.input.is_shown() || shared.answer.is_shown()) {
            handout.samples.push_back(std::move(sample));
        }
    }
    if (!is_whole) {
        handout.sample_downloads.clear();
    }
    handout.interactions = preparation.interactions;
}

}  // namespace

std::shared_ptr<const Handout> handout_of(Services& services, const contest::ContestProblem& problem) {
    const contest::PreparationCheck check{.subject = problem.revision()};
    const auto prepared = [&](auto look) {
        return services.contest.read({}, [&](const contest::View& view) {
            const contest::CheckResult* result = contest::check_result_of(view.state, check);
            return result != nullptr ? look(*result) : "";
        });
    };
    const std::string when = prepared([](const contest::CheckResult& it) { return time_text(it.time); });
    return services.cache.get("handout/" + problem.id, check.subject + when, Cache::Age::exact, [&] {
        const Problem package = services.server.packages.get(problem.id, problem.package.hash);
        Handout handout{.is_prepared = !when.empty()};
        const std::string stored =
            prepared([](const contest::CheckResult& it) { return it.ok ? it.report : ""; });
        queue::Preparation preparation;
        if (!stored.empty()) {
            preparation = queue::read_stored<queue::Preparation>(stored);
            add_samples(handout, package, preparation);
        }
        for (const auto& [name, file] : attachments_of(package)) {
            handout.attachments.push_back(replace_all(name, "/", "-"));
            handout.statement.files[handout.attachments.back()] = file;
        }
        fill(handout.statement, package, package.statement, preparation.statement, "statement",
             services.base + fmt::format("/problems/{}/files/", problem.id));
        fill(handout.editorial, package, package.editorial, preparation.editorial, "editorial",
             services.base + fmt::format("/problems/{}/editorial/", problem.id));
        for (const Hint& hint : package.hints) {
            handout.hints.push_back({.text = hint_html(hint), .after_attempt = hint.after_attempt});
        }
        return handout;
    });
}

}  // namespace judge::web
