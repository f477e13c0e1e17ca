#include "judge/statement/read/read.hpp"

#include <algorithm>

#include "judge/base/text/text.hpp"
#include "judge/model/disclosure.hpp"
#include "judge/statement/read/latex.hpp"
#include "judge/statement/read/markdown.hpp"
#include "judge/statement/terms.hpp"

namespace judge::statement {

bool is_readable(const fs::path& file) {
    return file.extension() == ".md" || file.extension() == ".tex";
}

Document read_document(const Problem& problem, const fs::path& file) {
    const auto is_shown = [&](const TestCase& test) {
        const Disclosure shared = disclosure_of(problem, test);
        return shared.in_statement && (shared.input.is_shown() || !test.stand_ins.interaction.empty());
    };
    const Origin origin{.file = file,
                        .package = problem.directory,
                        .format = problem.format,
                        .constants = problem.constants,
                        .is_editorial = file == problem.editorial,
                        .has_samples = std::ranges::any_of(problem.tests, is_shown)};
    Document document = file.extension() == ".tex" ? read_latex(origin) : read_markdown(origin);
    // Whatever shows a document has put the problem's name above it already.
    if (Nodes& blocks = document.blocks;
        !blocks.empty() && blocks[0].kind == Kind::heading &&
        lower_case(words_of(blocks[0].children)) == lower_case(problem.name)) {
        blocks.erase(blocks.begin());
    }
    return document;
}

fs::path statement_in(const Problem& problem, const std::string& language) {
    if (problem.statement.empty() || language_of(problem.statement) == language) {
        return problem.statement;
    }
    const fs::path folder = problem.statement.parent_path();
    const std::string stem = problem.statement.stem().stem();
    for (const char* ending : {".md", ".tex", ".pdf"}) {
        if (const fs::path file = folder / fmt::format("{}.{}{}", stem, language, ending);
            fs::is_regular_file(file)) {
            return file;
        }
    }
    if (problem.format == PackageFormat::cms) {
        for (const fs::path& file : sorted_entries(folder)) {
            if (file.extension() == problem.statement.extension() && language != "en" &&
                language_of(file) == language) {
                return file;
            }
        }
    }
    if (problem.format == PackageFormat::polygon) {
        for (const fs::path& other : sorted_entries(folder.parent_path())) {
            const fs::path file = other / problem.statement.filename();
            if (language_of(file) == language && fs::is_regular_file(file)) {
                return file;
            }
        }
    }
    return {};
}

}  // namespace judge::statement
