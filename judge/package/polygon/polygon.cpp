#include "judge/package/polygon/polygon.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/package/names.hpp"
#include "judge/package/polygon/polygon_programs.hpp"
#include "judge/package/polygon/polygon_tests.hpp"

namespace judge::package {
namespace {

std::vector<Xml> english_first(std::vector<Xml> elements) {
    std::ranges::stable_sort(elements, {},
                             [](const Xml& one) { return one.attribute("language") != "english"; });
    return elements;
}

void read_polygon_texts(Problem& problem, const Xml& root) {
    const std::vector<Xml> names = english_first(root.all("names/name"));
    problem.name = names.empty() ? root.attribute("short-name") : names.front().attribute("value");
    problem.name = problem.name.empty() ? problem.id : problem.name;
    for (const char* type : {"application/x-tex", "application/pdf"}) {
        for (const Xml& statement : english_first(root.all("statements/statement"))) {
            const fs::path path = statement.package_path(statement.attribute("path"));
            if (problem.statement.empty() && statement.attribute("type") == type &&
                fs::is_regular_file(path)) {
                problem.statement = path;
            }
        }
    }
}

Xml choose_testset(Problem& problem, const Xml& judging) {
    const std::vector<Xml> testsets = judging.all("testset");
    const auto is_final = [&](const Xml& one) {
        return testsets.size() == 1 || one.attribute("name") == "tests";
    };
    if (std::ranges::count_if(testsets, is_final) != 1) {
        judging.refuse("there must be one <testset> named \"tests\"", "Give that name to the final tests.");
    }
    for (const Xml& testset : testsets) {
        if (!is_final(testset)) {
            problem.remarks.push_back(
                testset.remark(fmt::format("the testset \"{}\" is not run", testset.attribute("name")),
                               "Only \"tests\" decides a verdict; add there what should count."));
        }
    }
    return *std::ranges::find_if(testsets, is_final);
}

// Empty for the standard stream.
std::string named_stream(const Xml& judging, const char* attribute, std::string_view standard) {
    std::string name = judging.attribute(attribute);
    if (name.empty() || name == standard) {
        return {};
    }
    if (is_ignored_name(name)) {
        judging.refuse(fmt::format("{}=\"{}\" is not a plain file name", attribute, name),
                       "Write it like input.txt, or leave it empty for the standard stream.");
    }
    return name;
}

void read_polygon_judging(Problem& problem, const Xml& judging, const Xml& testset) {
    if (judging.number_attribute("run-count", 1, 1000).value_or(1) > 1) {
        judging.refuse_feature("running a submission more than once on a test");
    }
    problem.input_file = named_stream(judging, "input-file", "stdin");
    problem.output_file = named_stream(judging, "output-file", "stdout");
    if (problem.interactive && !(problem.input_file.empty() && problem.output_file.empty())) {
        judging.refuse_feature("an interactor together with a named input or output file");
    }
    problem.timing = {.accepted_to_limit = 2, .limit_to_too_slow = 1, .has_steps = false};
    Limits& limits = problem.limits;
    limits.time = Seconds(testset.at("time-limit")
                              .number(shortest_time_limit.count() * 1000, longest_time_limit.count() * 1000) /
                          1000);
    limits.memory = Bytes{
        static_cast<std::uint64_t>(testset.at("memory-limit")
                                       .number(static_cast<double>(mebibytes(1).count),
                                               static_cast<double>(mebibytes(largest_size_limit).count)))};
    // The format states no such limits, so these only stop a program that runs away.
    limits.output = mebibytes(256);
    limits.validation_output = limits.output;
}

}  // namespace

Problem read_polygon(const fs::path& directory) {
    Problem problem;
    problem.format = PackageFormat::polygon;
    problem.checker_protocol = Protocol::testlib;
    problem.directory = fs::canonical(directory);
    problem.id = problem.directory.filename();
    problem.generators = problem.directory / "files";
    problem.submissions = problem.directory / "solutions";
    const Xml root = Xml::load(problem.directory / "problem.xml");
    if (root.name() != "problem") {
        root.refuse(fmt::format("the file holds <{}>, and a Polygon package's holds <problem>", root.name()),
                    "Give the directory of one problem.");
    }
    read_polygon_texts(problem, root);
    read_polygon_tools(problem, root);
    const fs::path main_solution = read_polygon_solutions(problem, root);
    const Xml judging = root.at("judging");
    const Xml testset = choose_testset(problem, judging);
    read_polygon_judging(problem, judging, testset);

    const auto has_points = [](const Xml& one) { return one.number_attribute("points", 0, 1e9) > 0; };
    const bool gives_points =
        may_give_points(problem, std::ranges::any_of(testset.all("tests/test"), has_points) ||
                                     std::ranges::any_of(testset.all("groups/group"), has_points));
    problem.points_are_percent = judging.flag("treat-points-from-checker-as-percent");
    if (gives_points && !testset.all("groups/group/dependencies/dependency").empty()) {
        problem.remarks.push_back(testset.remark(
            "a test that earns part of its points counts as passed for the groups that depend on it",
            "Polygon may lower those groups' points too, so such a score can be higher here."));
    }
    arrange_polygon_tests(problem, testset,
                          read_polygon_tests(testset, root.all("files/executables/executable/source")),
                          gives_points);
    for (const TestCase& test : problem.tests) {
        if (test.answer.empty() && main_solution.empty()) {
            testset.refuse(
                fmt::format("{} has no answer, and there is no main solution to write it", test.name),
                "Download the full package, or tag a solution \"main\".");
        }
        if (!test.is_complete() && !problem.generation) {
            problem.generation = Generation{.reference = main_solution, .hashes_file = {}, .hashes = {}};
        }
    }
    return problem;
}

}  // namespace judge::package
