#include "judge/package/dmoj/dmoj_tests.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/text/text.hpp"
#include "judge/package/archive/archive.hpp"
#include "judge/package/dmoj/dmoj_names.hpp"
#include "judge/package/empty_answer.hpp"
#include "judge/package/names.hpp"
#include "judge/package/olympiad/subtasks.hpp"

namespace judge::package {
namespace {

// A case, the batch that it is in if any, and the whole file. Each inherits the keys that it lacks from the
// next.
using DmojScopes = std::vector<Yaml>;

std::optional<Yaml> inherited(const DmojScopes& scopes, std::string_view key) {
    for (const Yaml& scope : scopes) {
        if (std::optional<Yaml> value = scope.find(key)) {
            return value;
        }
    }
    return std::nullopt;
}

double dmoj_points(const DmojScopes& scopes) {
    const std::optional<Yaml> points = inherited(scopes, "points");
    return points ? points->number(0, most_task_points) : 1;
}

class DmojCaseReader {
public:
    DmojCaseReader(Problem& problem, Yaml init) : problem_(problem), init_(std::move(init)) {
        if (const std::optional<Yaml> archive = init_.find("archive")) {
            const fs::path file = task_file(problem.directory, archive->text(), line_of(*archive));
            unpack_archive(file, derived_folder(problem), {.needs_package = false});
            unpacked_ = unpacked_root(derived_folder(problem));
        }
    }

    void read() {
        const std::optional<Yaml> pretests = init_.find("pretest_test_cases");
        for (const Yaml& item : pretests ? pretests->items() : std::vector<Yaml>()) {
            read_item(item, true);
        }
        const std::optional<Yaml> cases = init_.find("test_cases");
        if (cases && cases->is_list()) {
            for (const Yaml& item : cases->items()) {
                read_item(item, false);
            }
        } else {
            read_by_name(cases);
        }
        arrange_subtasks(problem_, std::move(tests_), subtasks_);
    }

private:
    fs::path file_named(const std::string& name, const TaskLine& place) const {
        const bool is_packed = !unpacked_.empty() && !fs::exists(task_path(problem_.directory, name, place));
        return task_file(is_packed ? unpacked_ : problem_.directory, name, place);
    }

    GeneratorCall generator_call(const Yaml& generator, const DmojScopes& scopes) const {
        if (const std::optional<Yaml> input = inherited(scopes, "generator_in")) {
            line_of(*input).refuse_feature("a generator that reads generator_in",
                                           "Write this case's input out.");
        }
        if (const std::optional<Yaml> flags = generator.is_map() ? generator.find("flags") : std::nullopt) {
            line_of(*flags).refuse_feature("a generator with its own compiler flags",
                                           "Remove them, or write the tests out.");
        }
        const std::vector<Yaml> files =
            (generator.is_map() ? generator.at("source") : generator).one_or_more();
        std::optional<Yaml> arguments = inherited(scopes, "generator_args");
        if (!arguments && generator.is_map()) {
            arguments = generator.find("args");
        }
        return {.source = task_source(problem_.directory, files.empty() ? "" : files.front().text(),
                                      line_of(generator)),
                .arguments = arguments ? arguments->texts() : std::vector<std::string>(),
                .answers_on_stderr = true};
    }

    std::size_t add_test(TestCase test) {
        test.checker_arguments = problem_.checker_arguments;
        test.verbatim_input = test.verbatim_answer = flag_or(init_, "binary_data", false);
        if (test.generator) {
            problem_.generation = Generation{};
        } else if (const auto [entry, is_new] =
                       indices_.try_emplace({test.input, test.answer}, tests_.size());
                   !is_new) {
            return entry->second;
        }
        tests_.push_back(std::move(test));
        return tests_.size() - 1;
    }

    std::size_t read_case(const DmojScopes& scopes) {
        TestCase test{
            .name = std::to_string(tests_.size() + 1), .input = empty_answer(), .answer = empty_answer()};
        if (const std::optional<Yaml> input = inherited(scopes, "in")) {
            test.input = file_named(input->text(), line_of(*input));
            test.name = test.input.extension() == ".in" || test.input.extension() == ".txt"
                            ? test.input.stem()
                            : test.input.filename();
        } else if (const std::optional<Yaml> generator = inherited(scopes, "generator")) {
            test.generator = generator_call(*generator, scopes);
            test.input = test.answer = fs::path();
        }
        if (const std::optional<Yaml> answer = inherited(scopes, "out")) {
            test.answer = file_named(answer->text(), line_of(*answer));
        } else if (!test.generator && problem_.checker != "custom") {
            scopes.front().refuse("this case has no answer", "Add \"out: FILE\".");
        }
        return add_test(std::move(test));
    }

    void check_case_keys(const Yaml& item) const {
        for (const char* key : {"checker", "symlinks", "binary_data", "output_limit_length"}) {
            if (const std::optional<Yaml> own = item.find(key)) {
                line_of(*own).refuse_feature(fmt::format("a case's or a batch's own {}", key),
                                             "Give one for the whole problem.");
            }
        }
        check_task_keys(problem_, item,
                        "in out points batched dependencies generator generator_args generator_in "
                        "output_prefix_length wall_time_factor");
    }

    // A failed case that is worth nothing ends the judging, so all that follows requires it.
    Subtask& open_subtask(std::string name, double points, const TaskLine& place) {
        Subtask subtask{.name = std::move(name), .points = points, .place = place};
        if (last_pretest_) {
            subtask.required = {*last_pretest_};
        }
        last_pretest_ = points == 0 ? subtasks_.size() : last_pretest_;
        return subtasks_.emplace_back(std::move(subtask));
    }

    Subtask& open_batch(double points, const TaskLine& place) {
        batches_.push_back(subtasks_.size());
        return open_subtask(fmt::format("batch-{}", batches_.size()), points, place);
    }

    // Lone cases in a row make one group.
    void add_lone_case(std::size_t test, double points, const TaskLine& place) {
        const bool follows_its_like = !subtasks_.empty() &&
                                      (batches_.empty() || batches_.back() + 1 != subtasks_.size()) &&
                                      (subtasks_.back().points == 0) == (points == 0);
        if (!follows_its_like) {
            open_subtask(fmt::format("cases-{}", subtasks_.size() + 1 - batches_.size()), points, place)
                .rule = points == 0 ? ScoreRule::least : ScoreRule::sum;
        }
        subtasks_.back().tests.push_back(test);
        subtasks_.back().test_points.push_back(points);
    }

    void add_dependencies(const Yaml& list) {
        for (const Yaml& item : list.items()) {
            const std::size_t number = item.whole_number(1, most_task_tests);
            if (number >= batches_.size()) {
                item.refuse(fmt::format("batch {} depends on batch {}, which does not come before it",
                                        batches_.size(), number),
                            "A batch may depend only on earlier ones, so that they make no cycle. They count "
                            "from 1.");
            }
            subtasks_.back().required.push_back(batches_[number - 1]);
        }
    }

    void read_item(const Yaml& item, bool is_pretest) {
        check_case_keys(item);
        const std::optional<Yaml> cases = item.find("batched");
        const double points = is_pretest ? 0 : dmoj_points({item, init_});
        if (!cases) {
            add_lone_case(read_case({item, init_}), points, line_of(item));
            return;
        }
        Subtask& batch = open_batch(points, line_of(item));
        for (const Yaml& one : cases->items()) {
            check_case_keys(one);
            if (const std::optional<Yaml> nested = one.find("batched")) {
                nested->refuse("a batch cannot hold another", "List its cases here instead.");
            }
            // DMOJ scores a batch by its cases' points, which are usually inherited.
            if (const std::optional<Yaml> own = one.find("points");
                own && !is_pretest && dmoj_points({one}) != points) {
                line_of(*own).refuse_feature("a case with other points than its batch",
                                             "Give points to the batch alone.");
            }
            batch.tests.push_back(read_case({one, item, init_}));
        }
        if (const std::optional<Yaml> dependencies = item.find("dependencies")) {
            add_dependencies(*dependencies);
        }
    }

    void read_by_name(const std::optional<Yaml>& formats) {
        if (unpacked_.empty()) {
            refuse_package(problem_.manifest(), "there is neither a list of test_cases nor an archive",
                           "List the cases, like \"- {in: 1.in, out: 1.out, points: 10}\".");
        }
        const std::optional<Yaml> stated = formats ? formats->find("case_points") : std::nullopt;
        const std::vector<Yaml> listed = stated ? stated->items() : std::vector<Yaml>();
        const Yaml archive = init_.at("archive");
        const std::vector<MatchedCases> matched =
            dmoj_cases_by_name(list_files(unpacked_, is_hidden, most_package_files), formats, archive);
        if (stated && listed.size() < matched.size()) {
            stated->refuse(
                fmt::format("the archive has {} cases and batches, and these are fewer", matched.size()),
                "Give points to each.");
        }
        for (std::size_t index = 0; index < matched.size(); ++index) {
            add_matched(matched[index],
                        stated ? listed[index].number(0, most_task_points) : dmoj_points({init_}),
                        line_of(archive));
        }
    }

    void add_matched(const MatchedCases& matched, double points, const TaskLine& place) {
        if (matched.is_batch) {
            open_batch(points, place);
        }
        for (const auto& [input, answer] : matched.files) {
            const fs::path name = input;
            const std::size_t test =
                add_test({.name = name.extension() == ".in" ? name.stem() : name.filename(),
                          .input = unpacked_ / input,
                          .answer = unpacked_ / answer});
            if (matched.is_batch) {
                subtasks_.back().tests.push_back(test);
            } else {
                add_lone_case(test, points, place);
            }
        }
    }

    Problem& problem_;
    Yaml init_;
    fs::path unpacked_;  // empty without an archive
    std::vector<TestCase> tests_;
    std::map<std::pair<fs::path, fs::path>, std::size_t> indices_;
    std::vector<Subtask> subtasks_;
    std::vector<std::size_t> batches_;  // their places among the subtasks
    std::optional<std::size_t> last_pretest_;
};

}  // namespace

void read_dmoj_tests(Problem& problem, const Yaml& init) {
    DmojCaseReader(problem, init).read();
}

}  // namespace judge::package
