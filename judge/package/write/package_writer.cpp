#include "judge/package/write/package_writer.hpp"

#include <fcntl.h>

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>

#include "judge/base/text/text.hpp"
#include "judge/model/disclosure.hpp"
#include "judge/package/names.hpp"
#include "judge/package/polygon/polygon_programs.hpp"

namespace judge::package {
namespace {

// The legacy format has no stand-ins, so there a sample shows the files that are judged.
void require_no_exposed_sample(const Problem& problem, const TestCase& sample) {
    TestCase bare = sample;
    bare.stand_ins = {.interaction = sample.stand_ins.interaction};
    const Disclosure before = disclosure_of(problem, sample);
    const Disclosure after = disclosure_of(problem, bare);
    if (before.input.is_judged_file != after.input.is_judged_file ||
        before.answer.is_judged_file != after.answer.is_judged_file) {
        throw InputError(
            {.code = "cannot-export",
             .message = fmt::format(
                 "the legacy format cannot express the files that teams see in place of {}", sample.name),
             .hint =
                 "Nothing was written, as teams would see the judged files. Try --format 2025-09, or remove "
                 "the sample's .statement, .download and .out files if its own are no secret.",
             .file = problem.manifest()});
    }
}

}  // namespace

void PackageWriter::write(const fs::path& name, std::string_view content, bool executable) const {
    write_file(directory / name, content, executable ? 0755 : 0644);
}

void PackageWriter::copy(const fs::path& from, const fs::path& name) const {
    if (fs::is_directory(from)) {
        for (const fs::path& file : list_files(from, is_hidden, most_package_files)) {
            copy(from / file, name / file);
        }
    } else if (fs::is_regular_file(from) && !fs::exists(directory / name)) {
        copy_rest(open_file(from, O_RDONLY).get(), create_file(directory / name, 0644).get());
    }
}

void PackageWriter::refuse(std::string_view feature) const {
    throw InputError(
        {.code = "cannot-export",
         .message = fmt::format("the {} format cannot express {}", legacy ? "legacy" : "2025-09", feature),
         .hint =
             fmt::format("Nothing was written, as it would grade differently. Try --format {}, or keep the "
                         "package as it is.",
                         legacy ? "2025-09" : "legacy"),
         .file = problem.manifest()});
}

std::string PackageWriter::with_constants(std::string text) const {
    return legacy ? replace_each(std::move(text), problem.constants) : text;
}

void require_expressible(const PackageWriter& writer) {
    const Problem& problem = writer.problem;
    const auto needs_more_than_input = [](const TestCase& test) {
        return !test.arguments.empty() || !test.files.empty();
    };
    const bool legacy = writer.legacy;
    for (const TestCase& test : problem.tests) {
        if (!legacy && !is_package_path(test.name)) {
            writer.refuse(
                fmt::format("the name of the test {}; use letters, digits, '_', '-' and '.'", test.name));
        }
        if (legacy && test.is_sample()) {
            require_no_exposed_sample(problem, test);
        }
    }
    for (const auto& [is_lacking, feature] : {
             std::pair{!problem.input_file.empty() || !problem.output_file.empty(),
                       "named input and output files"},
             {problem.checker_protocol == Protocol::testlib &&
                  may_give_points(problem, problem.scoring.has_value()),
              "a testlib checker's points"},
             {!legacy && problem.output_validators.size() > 1, "several output validators"},
             {legacy && problem.most_passes > 1, "a multi-pass problem"},
             {legacy && problem.submit_answer, "a submit-answer problem"},
             {legacy && !problem.static_tests.empty(), "static validation"},
             {legacy && std::ranges::any_of(problem.tests, needs_more_than_input),
              "a test's arguments or files"},
         }) {
        if (is_lacking) {
            writer.refuse(feature);
        }
    }
}

std::string quoted_yaml(const std::string& text) {
    YAML::Emitter emitter;
    emitter << YAML::DoubleQuoted << text;
    return emitter.c_str();
}

}  // namespace judge::package
