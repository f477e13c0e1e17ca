#include "judge/package/write/group_conversion.hpp"

#include <algorithm>

namespace judge::package {
namespace {

TestGroup under_new_root(TestGroup secret) {
    const double max_score = secret.max_score;
    TestGroup sample{.name = "sample", .score_rule = ScoreRule::pass_fail, .max_score = 0, .accept_score = 0};
    return {.groups = {std::move(sample), std::move(secret)}, .max_score = max_score};
}

TestGroup from_polygon(const PackageWriter& writer, const TestGroup& root) {
    const auto is_sample = [&](std::size_t test) { return writer.problem.tests[test].is_sample(); };
    TestGroup secret{.name = "secret", .max_score = root.max_score};
    std::string of_samples;
    for (TestGroup group : root.groups) {
        if (!group.groups.empty()) {
            writer.refuse("tests of different points in one group");
        }
        if (group.max_score == 0 && std::ranges::all_of(group.tests, is_sample)) {
            of_samples = group.name;
            continue;
        }
        if (std::ranges::any_of(group.tests, is_sample) ||
            !writer.problem.tests[group.tests.front()].name.starts_with(group.name + "/")) {
            writer.refuse("points for a sample, or for a test outside the groups");
        }
        std::ranges::replace(group.required, of_samples, std::string("sample"));
        secret.groups.push_back(std::move(group));
    }
    return under_new_root(std::move(secret));
}

TestGroup from_legacy_group(const PackageWriter& writer, const TestGroup& old) {
    const bool is_sum = old.score_rule == ScoreRule::sum;
    if (old.grader_arguments || old.reject_score != 0 ||
        (is_sum ? old.stops_at_failure : old.score_rule != ScoreRule::least) ||
        (!old.groups.empty() && (old.name != "secret" || !old.tests.empty()))) {
        writer.refuse("the grading of data/" + old.name);
    }
    TestGroup group{.name = old.name, .score_rule = old.score_rule, .max_score = old.max_score};
    if (old.accept_score && old.groups.empty()) {
        group.score_rule = is_sum ? ScoreRule::sum : ScoreRule::pass_fail;
        group.max_score = *old.accept_score * (is_sum ? static_cast<double>(old.tests.size()) : 1);
    }
    for (const TestGroup& member : old.groups) {
        group.groups.push_back(from_legacy_group(writer, member));
        if (group.groups.back().max_score == unbounded_score) {
            group.max_score = unbounded_score;
        }
    }
    return group;
}

TestGroup from_legacy(const PackageWriter& writer, const TestGroup& root) {
    const Problem& problem = writer.problem;
    const TestGroup& old = root.groups.back();
    const bool sample_counts = root.groups.size() > 1 && root.groups.front().counts;
    const bool keeps_partial_score = old.accepted_if_any_is || old.verdict_rule == VerdictRule::always_accept;
    if (problem.has_no_score || problem.lower_score_is_better || root.grader_arguments ||
        old.name != "secret" || (!keeps_partial_score && old.score_rule != ScoreRule::least) ||
        (sample_counts && (root.groups.front().accept_score != 0.0 || root.score_rule != ScoreRule::sum))) {
        writer.refuse("the grading of data/");
    }
    TestGroup secret = from_legacy_group(writer, old);
    if (secret.score_rule == ScoreRule::least &&
        std::ranges::count(secret.groups, ScoreRule::sum, &TestGroup::score_rule) > 0) {
        writer.refuse("the grading of data/secret");
    }
    const bool forgives_sample = !root.stops_at_failure &&
                                 (root.accepted_if_any_is || root.verdict_rule == VerdictRule::always_accept);
    if (sample_counts && !forgives_sample) {
        secret.required = {"sample"};
    }
    return under_new_root(std::move(secret));
}

void make_legacy(const PackageWriter& writer, TestGroup& group) {
    if (!group.required.empty()) {
        writer.refuse("a group that requires another");
    }
    for (TestGroup& member : group.groups) {
        if (group.score_rule == ScoreRule::pass_fail) {
            member.score_rule = ScoreRule::pass_fail;
            member.accept_score = member.max_score = group.max_score;
        }
    }
    group.score_rule = group.score_rule == ScoreRule::pass_fail ? ScoreRule::least : group.score_rule;
    // There a score counts only with AC.
    group.accepted_if_any_is = group.score_rule == ScoreRule::sum;
    group.counts = group.name != "sample";
    for (TestGroup& member : group.groups) {
        make_legacy(writer, member);
    }
}

}  // namespace

TestGroup as_new_groups(const PackageWriter& writer, const TestGroup& root) {
    if (writer.problem.has_legacy_groups) {
        return from_legacy(writer, root);
    }
    return writer.problem.format == PackageFormat::polygon ? from_polygon(writer, root) : root;
}

TestGroup as_legacy_groups(const PackageWriter& writer, const TestGroup& root) {
    if (writer.problem.has_legacy_groups) {
        return root;
    }
    TestGroup converted = as_new_groups(writer, root);
    make_legacy(writer, converted);
    if (std::ranges::none_of(writer.problem.tests, &TestCase::is_sample)) {
        converted.groups.erase(converted.groups.begin());
    }
    return converted;
}

}  // namespace judge::package
