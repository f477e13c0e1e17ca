#include "judge/package/polygon/polygon_programs.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/text/text.hpp"
#include "judge/base/text/text_file.hpp"
#include "judge/package/polygon/polygon_languages.hpp"
#include "judge/package/testlib.hpp"

namespace judge::package {
namespace {

std::string label_of_tag(const Xml& solution) {
    static const std::map<std::string, std::string> labels{
        {"main", "accepted"},
        {"accepted", "accepted"},
        {"rejected", "rejected"},
        {"wrong-answer", "wrong_answer"},
        {"presentation-error", "wrong_answer"},
        {"time-limit-exceeded", "time_limit_exceeded"},
        {"memory-limit-exceeded", "run_time_error"},
        {"runtime-error", "run_time_error"},
        {"time-limit-exceeded-or-accepted", "time_limit_exceeded_or_accepted"},
        {"time-limit-exceeded-or-memory-limit-exceeded", "time_limit_exceeded_or_memory_limit_exceeded"}};
    const auto found = labels.find(solution.attribute("tag"));
    return found == labels.end() ? "" : found->second;
}

// A grader: files that are compiled with each submission.
void include_with_submissions(Problem& problem, const Xml& resource) {
    problem.languages = {"c", "cpp"};
    const std::string types = resource.attribute("for-types");
    bool included = false;
    for (const std::string& type : split(types, ";, ")) {
        const std::string language = type.substr(0, type.find('.'));
        if (language == "c" || language == "cpp") {
            const fs::path file = resource.file();
            problem.included_files[language][file.filename()] = read_text_file(file);
            included = true;
        }
    }
    if (!included) {
        problem.remarks.push_back(resource.remark(
            fmt::format("this file is for submissions of the types \"{}\", which are not allowed here",
                        types),
            "Graders work for C and C++ only."));
    }
}

void read_polygon_resources(Problem& problem, const Xml& root) {
    const auto is_for_solutions = [](const Xml& asset) { return asset.attribute("name") == "solution"; };
    for (const Xml& resource : root.all("files/resources/file")) {
        const fs::path folder = resource.package_path(resource.attribute("path")).parent_path();
        if (fs::is_directory(folder) && std::ranges::count(problem.header_folders, folder) == 0) {
            problem.header_folders.push_back(folder);
        }
        if (std::ranges::any_of(resource.all("assets/asset"), is_for_solutions)) {
            include_with_submissions(problem, resource);
        }
    }
    std::erase_if(problem.languages,
                  [&](const std::string& language) { return !problem.included_files.contains(language); });
    for (const Xml& asset : root.all("files/resources/file/assets/asset")) {
        if (is_for_solutions(asset) && problem.languages.empty()) {
            asset.refuse_feature("a grader for neither C nor C++");
        }
    }
}

void remark_on_own_tests(Problem& problem, const Xml& tool) {
    if (!tool.all("testset/tests/test").empty()) {
        problem.remarks.push_back(tool.remark(fmt::format("the tests of this {} are not run", tool.name()),
                                              "They change no verdict; Polygon runs them."));
    }
}

}  // namespace

void read_polygon_tools(Problem& problem, const Xml& root) {
    const Xml assets = root.at("assets");
    const Xml checker = assets.at("checker");
    if (const std::string type = checker.attribute("type"); !type.empty() && type != "testlib") {
        checker.refuse_feature(fmt::format("a checker of the type \"{}\"", type));
    }
    problem.checker = "custom";
    problem.output_validators = {checker.at("source").file()};
    remark_on_own_tests(problem, checker);
    if (const std::optional<Xml> interactor = assets.find("interactor")) {
        if (interactor->all("runs/run").size() > 1) {
            interactor->refuse_feature("running a submission more than once on a test");
        }
        problem.interactor = interactor->at("source").file();
        problem.interactive = true;
    }
    if (const std::optional<Xml> scorer = assets.find("scorer")) {
        scorer->refuse_feature("a scorer");
    }
    for (const char* place : {"validator", "validators/validator"}) {
        for (const Xml& validator : assets.all(place)) {
            problem.input_validators.push_back(validator.at("source").file());
            remark_on_own_tests(problem, validator);
        }
    }
    read_polygon_resources(problem, root);
}

bool may_give_points(const Problem& problem, bool tests_have_points) {
    return std::ranges::any_of(
        std::array{problem.checker_place(), problem.interactor}, [&](const auto& path) {
            const std::string own = own_source_of(path);
            return contains(own, "quitp(") || contains(own, "quitp (") || contains(own, "(_points") ||
                   (tests_have_points && contains(own, "_pc("));
        });
}

fs::path read_polygon_solutions(Problem& problem, const Xml& root) {
    fs::path main;
    for (const Xml& solution : root.all("assets/solutions/solution")) {
        const Xml source = solution.at("source");
        const std::string label = label_of_tag(solution);
        const fs::path path = source.package_path(source.attribute("path"));
        if (label.empty() || !fs::is_regular_file(path)) {
            problem.remarks.push_back(solution.remark(
                fmt::format("{} is not run, since {}", source.attribute("path"),
                            label.empty() ? fmt::format("its tag is \"{}\"", solution.attribute("tag"))
                                          : "the package lacks it"),
                label.empty() ? "Give it a tag that names a verdict." : "Add the file."));
            continue;
        }
        if (!solution.all("extra-tags/extra-tag").empty()) {
            problem.remarks.push_back(
                solution.remark("this solution's tags for single groups are not checked",
                                "Its own tag is checked over all the tests."));
        }
        problem.solutions.push_back(
            {.label = label, .path = path, .language = language_of_polygon_type(source.attribute("type"))});
        main = solution.attribute("tag") == "main" ? path : main;
    }
    return main;
}

}  // namespace judge::package
