#include "judge/classroom/download/handouts.hpp"

#include <algorithm>

#include "judge/base/diagnostic.hpp"
#include "judge/base/files/files.hpp"
#include "judge/base/text/text.hpp"
#include "judge/model/disclosure.hpp"
#include "judge/toolchain/source/source.hpp"

namespace judge::classroom {
namespace {

// A header has no language of its own, and goes by the first that has such headers.
const toolchain::Language* language_of_handout(const fs::path& file) {
    const auto& all = toolchain::languages();
    const auto by_header =
        std::ranges::find_if(all, [&](const auto& it) { return toolchain::is_header(it, file); });
    const toolchain::Language* language = toolchain::language_of(file);
    return language != nullptr || by_header == all.end() ? language : &*by_header;
}

similarity::Submission read_handout(const fs::path& file, const std::string& language_id) {
    const toolchain::Language* language =
        language_id.empty() ? language_of_handout(file) : &toolchain::language_named(language_id);
    Program program = toolchain::read_program(file, language != nullptr ? language->id : "",
                                              similarity::largest_submission);
    if (program.over_size_limit) {
        throw InputError({.code = "too-large",
                          .message = "this is larger than " + to_text(similarity::largest_submission),
                          .hint = "Give --base only the code that was handed out.",
                          .file = file});
    }
    return {.name = file,
            .files = std::move(program.files),
            .syntax = &toolchain::language_named(program.language).syntax};
}

}  // namespace

std::vector<similarity::Submission> read_handouts(const std::vector<std::string>& paths,
                                                  const std::string& language) {
    std::vector<similarity::Submission> base;
    for (const std::string& path : paths) {
        const std::size_t before = base.size();
        for (const fs::path& file : fs::is_directory(path) ? list_files(path, toolchain::is_clutter, 1000)
                                                           : std::vector<fs::path>()) {
            if (language_of_handout(file) != nullptr) {
                base.push_back(read_handout(path / file, language));
            }
        }
        if (base.size() == before) {
            base.push_back(read_handout(path, language));
        }
    }
    return base;
}

std::vector<similarity::Submission> attached_handouts(const Problem& problem) {
    std::vector<similarity::Submission> base;
    for (const auto& [name, file] : attachments_of(problem)) {
        const toolchain::Language* language = language_of_handout(name);
        if (language != nullptr && fs::file_size(file) <= similarity::largest_submission.count) {
            base.push_back({.name = name,
                            .files = similarity::plain_files({{name, read_file(file)}}),
                            .syntax = &language->syntax});
        }
    }
    return base;
}

}  // namespace judge::classroom
