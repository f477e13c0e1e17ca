#include "judge/package/polygon/polygon_tests.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iomanip>
#include <sstream>

#include "judge/base/text/text.hpp"
#include "judge/package/names.hpp"

namespace judge::package {
namespace {

// "tests/%02d.a". It never reaches printf, since it comes from the package.
class PathPattern {
public:
    explicit PathPattern(Xml element) : element_(std::move(element)) {
        const std::string pattern = element_.text();
        const std::size_t start = pattern.find('%');
        const std::size_t end =
            start == std::string::npos ? start : pattern.find_first_not_of("0123456789", start + 1);
        const bool is_padded = end == start + 3 && pattern[start + 1] == '0';
        if (end == std::string::npos || pattern[end] != 'd' || (end != start + 1 && !is_padded) ||
            pattern.find('%', end) != std::string::npos) {
            element_.refuse(fmt::format("\"{}\" is not a pattern for the tests' files", pattern),
                            "Write it with one number, like tests/%02d.");
        }
        before_ = pattern.substr(0, start);
        after_ = pattern.substr(end + 1);
        width_ = is_padded ? pattern[start + 2] - '0' : 0;
    }

    std::string name(std::size_t number) const {
        return fmt::format("{}{:0{}}{}", before_, number, std::max(width_, 1), after_);
    }

    // Empty if the package lacks it.
    fs::path existing(std::size_t number) const {
        fs::path path = element_.package_path(name(number));
        if (!fs::exists(fs::symlink_status(path))) {
            return {};
        }
        if (!fs::is_regular_file(path)) {
            element_.refuse(name(number) + " is not an ordinary file", "Replace it with the test's file.");
        }
        return path;
    }

private:
    Xml element_;
    std::string before_;
    std::string after_;
    int width_ = 0;
};

GeneratorCall read_generator_call(const Xml& test, const std::vector<Xml>& executables) {
    std::vector<std::string> words;
    std::istringstream command(test.attribute("cmd"));
    // With a NUL for the escape, a backslash is an ordinary character.
    for (std::string word; command >> std::quoted(word, '"', '\0');) {
        words.push_back(word);
    }
    if (words.empty() || std::ranges::count(test.attribute("cmd"), '"') % 2 != 0) {
        test.refuse("this generated test has no cmd, or its quotes do not pair up",
                    "Write it like cmd=\"gen 100 1\".");
    }
    if (std::ranges::count(words, "|") + std::ranges::count(words, "<") + std::ranges::count(words, ">") >
        0) {
        test.refuse_feature("a generator's command with a pipe or a redirection");
    }
    std::vector<std::string> known;
    for (const Xml& source : executables) {
        const fs::path path = source.package_path(source.attribute("path"));
        known.push_back(path.stem());
        if (words.front() != path.stem() && words.front() != path.filename()) {
            continue;
        }
        const std::string output = test.attribute("from-file");
        if (!output.empty() && is_ignored_name(output)) {
            test.refuse(fmt::format("from-file=\"{}\" is not a plain file name", output),
                        "Give the name that the generator writes, like from-file=\"3\".");
        }
        return {
            .source = source.file(), .arguments = {words.begin() + 1, words.end()}, .output_file = output};
    }
    test.refuse(
        fmt::format("there is no generator \"{}\" among the <executables>", words.front()),
        known.empty() ? "Download the full package, which holds every test." : suggest(words.front(), known));
}

// Old packages give only the count.
std::size_t count_polygon_tests(const Xml& testset, std::size_t listed) {
    const std::optional<Xml> element = testset.find("test-count");
    const auto count = element ? static_cast<std::size_t>(element->number(0, most_package_files)) : listed;
    if (listed != 0 && count != listed) {
        element.value_or(testset).refuse(
            fmt::format("<test-count> is {}, but <tests> lists {}", count, listed), "Make the two agree.");
    }
    if (count == 0) {
        testset.refuse("there are no tests", "Add tests in Polygon, and build the package again.");
    }
    return count;
}

}  // namespace

std::vector<PolygonTest> read_polygon_tests(const Xml& testset, const std::vector<Xml>& executables) {
    const std::vector<Xml> listed = testset.all("tests/test");
    const PathPattern inputs(testset.at("input-path-pattern"));
    const PathPattern answers(testset.at("answer-path-pattern"));
    std::vector<PolygonTest> tests(count_polygon_tests(testset, listed.size()));
    const std::size_t width = std::max<std::size_t>(2, std::to_string(tests.size()).size());
    for (std::size_t number = 1; number <= tests.size(); ++number) {
        PolygonTest& entry = tests[number - 1];
        TestCase& test = entry.test;
        const Xml& element = listed.empty() ? testset : listed[number - 1];
        test.name = fmt::format("{:0{}}", number, width);
        test.input = inputs.existing(number);
        test.answer = answers.existing(number);
        if (test.input.empty() && element.attribute("method") != "generated") {
            element.refuse(fmt::format("test {} is not generated, and the package has no file {}", number,
                                       inputs.name(number)),
                           "Add it, or download the package from Polygon again.");
        }
        if (test.input.empty()) {
            test.generator = read_generator_call(element, executables);
        }
        entry.sample = element.flag("sample");
        entry.group = element.attribute("group");
        entry.points = element.number_attribute("points", 0, 1e9).value_or(0);
        std::vector<std::string>& arguments = test.validator_arguments[""];
        arguments = {"--testset", testset.attribute("name")};
        if (!entry.group.empty()) {
            arguments.insert(arguments.end(), {"--group", entry.group});
        }
    }
    return tests;
}

}  // namespace judge::package
