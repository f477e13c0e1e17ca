#pragma once

#include "judge/model/problem.hpp"
#include "judge/package/polygon/polygon_xml.hpp"

namespace judge::package {

// A <test>, before it has its place among the groups.
struct PolygonTest {
    TestCase test;  // its name is only its number so far
    bool sample = false;
    std::string group{};
    double points = 0;
};

// In Polygon's order. A test that the package lacks gets its generator, from among `executables`.
std::vector<PolygonTest> read_polygon_tests(const Xml& testset, const std::vector<Xml>& executables);

// Names the tests and gives them to the problem, with its `scoring` if there are points.
void arrange_polygon_tests(Problem& problem, const Xml& testset, std::vector<PolygonTest> tests,
                           bool checker_gives_points);

}  // namespace judge::package
