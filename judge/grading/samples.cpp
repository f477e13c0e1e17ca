#include "judge/grading/samples.hpp"

#include "judge/base/encoding.hpp"

namespace judge::grading {
namespace {

// The format lets a package show other files than those that it judges with.
std::string displayed(const fs::path& judged, std::initializer_list<const char*> stand_ins) {
    fs::path shown = judged;
    for (const char* extension : stand_ins) {
        if (const fs::path stand_in = fs::path(judged).replace_extension(extension);
            fs::is_regular_file(stand_in)) {
            shown = stand_in;
        }
    }
    return plain_text(read_file(shown, mebibytes(1)));
}

}  // namespace

std::vector<Sample> shown_samples(const Problem& problem, std::span<const TestCase> tests) {
    std::vector<Sample> samples;
    for (const TestCase& test : tests) {
        // What an interactor reads may be a secret, and is not what a solution gets.
        if (!test.is_sample() ||
            (problem.interactive && !fs::exists(fs::path(test.input).replace_extension(".in.statement")))) {
            continue;
        }
        samples.push_back({.name = test.name,
                           .input = displayed(test.input, {".in.statement"}),
                           .answer = displayed(test.answer, {".out", ".ans.statement"})});
    }
    return samples;
}

std::vector<std::string> shown_interactions(const Problem& problem) {
    const fs::path folder = problem.directory / "data/sample";
    std::vector<std::string> dialogues;
    for (const fs::path& file : fs::is_directory(folder) ? sorted_entries(folder) : std::vector<fs::path>()) {
        if (file.extension() == ".interaction") {
            dialogues.push_back(plain_text(read_file(file, mebibytes(1))));
        }
    }
    return dialogues;
}

}  // namespace judge::grading
