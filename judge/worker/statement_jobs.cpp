#include "judge/worker/statement_jobs.hpp"

#include <spdlog/spdlog.h>

#include "judge/authoring/export/sheet.hpp"
#include "judge/base/codecs/sha256.hpp"
#include "judge/base/text/text.hpp"
#include "judge/statement/print/pictures.hpp"
#include "judge/statement/print/print.hpp"

namespace judge::worker {
namespace {

// With base64, this fits in one message of the broker.
constexpr Bytes longest_part = kibibytes(640);
constexpr std::size_t most_statement_findings = 20;

statement::PrintTools print_tools(grading::JudgeContext& context) {
    return {context.runner, context.cache.scratch(), context.stop};
}

std::string printed_booklet(grading::JudgeContext& context, PackageCache& packages,
                            const queue::PrintBooklet& job) {
    statement::PrintTools::require("xelatex");
    statement::Booklet booklet{.title = job.title};
    std::vector<Problem> problems;
    problems.reserve(job.problems.size());
    for (const queue::BookletProblem& listed : job.problems) {
        const Problem& problem = problems.emplace_back(packages.problem(listed.package));
        statement::Sheet& sheet =
            booklet.sheets.emplace_back(authoring::sheet_with_samples(context, problem, problem.statement));
        sheet.label = listed.label;
        sheet.name = listed.name;
    }
    statement::Printed printed = statement::booklet_pdf(print_tools(context), booklet);
    for (const Diagnostic& loss : printed.losses) {
        spdlog::warn("in the booklet: {}", printable_line(loss.located_message()));
    }
    return std::move(printed.bytes);
}

}  // namespace

void prepare_documents(grading::JudgeContext& context, const Problem& problem,
                       queue::Preparation& preparation) {
    for (const auto& [file, document] : {std::pair{&problem.statement, &preparation.statement},
                                         {&problem.editorial, &preparation.editorial}}) {
        statement::PagePictures made = statement::prepare_for_pages(print_tools(context), problem, *file);
        for (auto& [name, picture] : made.pictures) {
            document->pictures[name] = {.png = std::move(picture.png), .width_pixels = picture.width_pixels};
        }
        for (const Diagnostic& loss : made.losses) {
            const std::string message =
                replace_all(loss.located_message(), (problem.directory / "").native(), "");
            spdlog::warn("in {}: {}", problem.id, printable_line(message));
            if (preparation.findings.size() < most_statement_findings) {
                preparation.findings.push_back({.message = message, .hint = excerpt(loss.hint, Bytes{300})});
            }
        }
    }
}

queue::BookletPart booklet_part(grading::JudgeContext& context, PackageCache& packages,
                                const queue::PrintBooklet& job) {
    const fs::path kept = context.cache.scratch() / ("booklet-" + sha256(job.identity()) + ".pdf");
    const std::string pdf = job.offset > 0 && fs::exists(kept) ? read_file(kept, mebibytes(256))
                                                               : printed_booklet(context, packages, job);
    if (std::error_code gone; job.offset + longest_part.count >= pdf.size()) {
        fs::remove(kept, gone);
    } else if (job.offset == 0 || !fs::exists(kept)) {
        replace_file(kept, pdf);
    }
    return {.bytes = pdf.substr(std::min(job.offset, pdf.size()), longest_part.count),
            .size = pdf.size(),
            .hash = sha256(pdf)};
}

}  // namespace judge::worker
