#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "judge/base/text/text.hpp"
#include "judge/package/names.hpp"
#include "judge/package/polygon/polygon_tests.hpp"

namespace judge::package {
namespace {

// Puts each group after those that it depends on, and otherwise in the order of their first tests.
class GroupArranger {
public:
    GroupArranger(Problem& problem, const Xml& testset, bool checker_gives_points)
        : problem_(problem), checker_gives_points_(checker_gives_points) {
        for (const Xml& group : testset.all("groups/group")) {
            if (!elements_.emplace(group.attribute("name"), group).second) {
                group.refuse(fmt::format("the group \"{}\" is given twice", group.attribute("name")),
                             "Remove one of them.");
            }
        }
    }

    TestGroup arrange(std::vector<PolygonTest> tests) {
        std::vector<std::string> order;
        for (PolygonTest& test : tests) {
            if (!members_.contains(test.group)) {
                order.push_back(test.group);
            }
            members_[test.group].push_back(std::move(test));
        }
        for (const std::string& name : order) {
            place(name, 0);
        }
        whole_.max_score = 0;
        for (const TestGroup& group : whole_.groups) {
            whole_.max_score += group.max_score;
        }
        return std::move(whole_);
    }

private:
    void place(const std::string& name, int depth) {
        if (placed_.contains(name)) {
            return;
        }
        TestGroup group;
        const auto element = elements_.find(name);
        if (element != elements_.end()) {
            group.required = place_dependencies(element->second, depth);
        }
        group.name = unused_name(name);
        placed_[name] = group.name;
        std::vector<double> points;
        for (PolygonTest& member : members_.at(name)) {
            const std::string folder = name.empty() ? "secret" : group.name;
            member.test.name = fmt::format("{}/{}", member.sample ? "sample" : folder, member.test.name);
            group.tests.push_back(problem_.tests.size());
            points.push_back(member.points);
            problem_.tests.push_back(std::move(member.test));
        }
        if (element != elements_.end() && is_all_or_nothing(element->second)) {
            score_as_whole(group, element->second, points);
        } else {
            score_each_test(group, points);
        }
        whole_.groups.push_back(std::move(group));
    }

    std::vector<std::string> place_dependencies(const Xml& element, int depth) {
        constexpr int longest_chain = 200;
        std::vector<std::string> required;
        for (const Xml& dependency : element.all("dependencies/dependency")) {
            const std::string other = dependency.attribute("group");
            if (!members_.contains(other) && !elements_.contains(other)) {
                dependency.refuse(fmt::format("there is no group \"{}\"", other),
                                  "Name one of the <groups>.");
            }
            if (depth > longest_chain) {
                dependency.refuse("the groups depend on each other in a circle", "Remove a dependency.");
            }
            if (members_.contains(other)) {
                place(other, depth + 1);
                required.push_back(placed_.at(other));
            }
        }
        return required;
    }

    std::string unused_name(const std::string& name) {
        const std::string stem = name.empty() ? "secret/tests" : "secret/" + plain_file_name(name);
        std::string chosen =
            first_free_name(stem, "-", [&](const std::string& it) { return names_.contains(it); });
        names_.insert(chosen);
        return chosen;
    }

    static bool is_all_or_nothing(const Xml& element) {
        const std::string policy = element.attribute("points-policy");
        if (!policy.empty() && policy != "each-test" && policy != "complete-group") {
            element.refuse_feature(fmt::format("the points-policy \"{}\"", policy));
        }
        return policy == "complete-group";
    }

    // Where the tests state no points, only the checker knows how many there are.
    double most_for(double points) const {
        return checker_gives_points_ && !problem_.points_are_percent && points == 0 ? unbounded_score
                                                                                    : points;
    }

    void score_as_whole(TestGroup& group, const Xml& element, const std::vector<double>& points) const {
        double total = 0;
        for (const double one : points) {
            total += one;
        }
        total = element.number_attribute("points", 0, 1e9).value_or(total);
        group.score_rule = checker_gives_points_ ? ScoreRule::least : ScoreRule::pass_fail;
        group.stops_at_failure = true;
        group.accept_score = total;
        group.max_score = most_for(total);
    }

    void score_each_test(TestGroup& group, const std::vector<double>& points) const {
        group.accept_score = points.front();
        group.max_score = 0;
        for (const double one : points) {
            group.max_score += most_for(one);
        }
        if (std::ranges::count(points, points.front()) == std::ssize(points)) {
            return;
        }
        // A group has one score for all its tests.
        for (std::size_t i = 0; i < points.size(); ++i) {
            const std::size_t test = group.tests[i];
            group.groups.push_back(
                {.name = fmt::format("{}/test-{}", group.name,
                                     fs::path(problem_.tests[test].name).filename().native()),
                 .tests = {test},
                 .max_score = most_for(points[i]),
                 .accept_score = points[i]});
        }
        group.tests.clear();
    }

    Problem& problem_;
    bool checker_gives_points_;
    std::map<std::string, Xml> elements_;
    std::map<std::string, std::vector<PolygonTest>> members_;
    std::map<std::string, std::string> placed_;  // Polygon's name to ours
    std::set<std::string> names_;
    TestGroup whole_;
};

}  // namespace

void arrange_polygon_tests(Problem& problem, const Xml& testset, std::vector<PolygonTest> tests,
                           bool checker_gives_points) {
    const bool has_points =
        std::ranges::any_of(tests, [](const PolygonTest& test) { return test.points > 0; }) ||
        std::ranges::any_of(testset.all("groups/group"),
                            [](const Xml& group) { return group.number_attribute("points", 0, 1e9) > 0; });
    problem.tests.reserve(tests.size());
    if (has_points || (checker_gives_points && !problem.points_are_percent)) {
        problem.scoring = GroupArranger(problem, testset, checker_gives_points).arrange(std::move(tests));
        return;
    }
    for (PolygonTest& entry : tests) {
        entry.test.name.insert(0, entry.sample ? "sample/" : "secret/");
        problem.tests.push_back(std::move(entry.test));
    }
}

}  // namespace judge::package
