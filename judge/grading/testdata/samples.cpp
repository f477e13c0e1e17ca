#include "judge/grading/testdata/samples.hpp"

#include "judge/base/text/text_file.hpp"
#include "judge/model/disclosure.hpp"

namespace judge::grading {
namespace {

std::string displayed(const SharedFile& shared, const fs::path& judged) {
    return shared.is_shown() ? read_text_file(shared.is_judged_file ? judged : shared.shown, mebibytes(1))
                             : "";
}

}  // namespace

std::vector<Sample> shown_samples(const Problem& problem, std::span<const TestCase> tests) {
    std::vector<Sample> samples;
    for (const TestCase& test : tests) {
        const Disclosure shared = disclosure_of(problem, test);
        if (shared.in_statement && (shared.input.is_shown() || shared.answer.is_shown())) {
            samples.push_back({.name = test.name,
                               .input = displayed(shared.input, test.input),
                               .answer = displayed(shared.answer, test.answer)});
        }
    }
    return samples;
}

std::vector<std::string> shown_interactions(const Problem& problem) {
    const fs::path folder = problem.directory / "data/sample";
    std::map<fs::path, fs::path> by_name;
    for (const fs::path& file : fs::is_directory(folder) ? sorted_entries(folder) : std::vector<fs::path>()) {
        by_name[file.filename()] = file;
    }
    // generators.yaml may hold them too.
    for (const TestCase& test : problem.tests) {
        if (fs::path(test.name).parent_path() == "sample") {
            by_name.emplace(test.stand_ins.interaction.filename(), test.stand_ins.interaction);
        }
    }
    std::vector<std::string> dialogues;
    for (const auto& [name, file] : by_name) {
        if (name.extension() == ".interaction") {
            dialogues.push_back(read_text_file(file, mebibytes(1)));
        }
    }
    return dialogues;
}

}  // namespace judge::grading
