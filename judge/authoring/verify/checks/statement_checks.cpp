#include "judge/authoring/verify/checks/statement_checks.hpp"

#include "judge/statement/print/pictures.hpp"
#include "judge/statement/read/markdown.hpp"

namespace judge::authoring {

void check_statement(grading::JudgeContext& context, const Problem& problem, Findings& findings) {
    const statement::PrintTools tools(context.runner, context.cache.scratch(), context.stop);
    for (const fs::path& file : {problem.statement, problem.editorial}) {
        for (Diagnostic& loss : statement::prepare_for_pages(tools, problem, file).losses) {
            findings.warn(std::move(loss));
        }
    }
    for (const Hint& hint : problem.hints) {
        std::vector<Diagnostic> losses;
        try {
            losses = statement::read_markdown_text(hint.text).losses;
        } catch (const InputError& error) {
            losses = {error.diagnostic()};
        }
        for (const Diagnostic& loss : losses) {
            findings.warn(
                statement::loss("in a hint, " + loss.message, loss.hint, problem.directory / "judge.yaml"));
        }
    }
}

}  // namespace judge::authoring
