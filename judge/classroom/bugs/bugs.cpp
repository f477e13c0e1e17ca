#include "judge/classroom/bugs/bugs.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <tuple>

#include "judge/base/parallel.hpp"
#include "judge/base/text/text.hpp"
#include "judge/classroom/bugs/grouping.hpp"
#include "judge/classroom/bugs/input_search.hpp"
#include "judge/classroom/bugs/wording.hpp"
#include "judge/grading/run/execution.hpp"
#include "judge/grading/testdata/test_set.hpp"

namespace judge::classroom {
namespace {

// Of the time that judging took, for random inputs and again for shrinking. A small class gets more.
constexpr double share_of_judging = 0.1;
constexpr Seconds least_time_for_shrinking{8};
constexpr std::size_t most_random_inputs = 64;
constexpr Bytes largest_input_to_shrink = mebibytes(1);
constexpr Bytes longest_example = kibibytes(2);

// A handful of inputs seldom tells two mistakes apart, and a small class is judged soon anyway.
Seconds least_time_for_random_inputs(std::size_t students) {
    return Seconds(std::clamp(600 / static_cast<double>(students), 2.0, 10.0));
}

// A test, or one of the random inputs, which come after them.
struct Column {
    std::string test{};
    const TestCase* files = nullptr;  // null for a static test, and for a random input
    NewCase text{};                   // of a random input
    Bytes size{};

    NewCase read(Bytes most) const {
        return files == nullptr
                   ? text
                   : NewCase{.input = read_up_to(grading::open_test_input(*files).get(), most),
                             .answer = read_up_to(grading::open_test_answer(*files).get(), most)};
    }
};

struct WrongProgram {
    std::size_t student;
    std::vector<Run> runs{};  // one for each column
};

using Group = std::vector<const WrongProgram*>;

Example example_of(std::string test, const NewCase& text, Run run) {
    return {.test = std::move(test),
            .input = printable(excerpt(text.input, longest_example)),
            .expected = printable(excerpt(text.answer, longest_example)),
            .run = std::move(run)};
}

// Whether its members print the very same. Only then does a new input on which they differ show two mistakes:
// where a program crashes or overflows depends on more than the mistake.
bool has_exact_output(const Group& group) {
    return std::ranges::any_of(group.front()->runs, [](const Run& run) {
        return run.behaviour.symptom == Symptom::wrong_output || run.behaviour.symptom == Symptom::no_output;
    });
}

std::vector<Group> split_by_behaviour(const Group& group) {
    std::vector<Profile> profiles;
    for (const WrongProgram* program : group) {
        std::ranges::transform(program->runs, std::back_inserter(profiles.emplace_back()), &Run::behaviour);
    }
    std::vector<Group> parts;
    for (const std::vector<std::size_t>& members : group_profiles(profiles)) {
        std::ranges::transform(members, std::back_inserter(parts.emplace_back()),
                               [&](std::size_t member) { return group[member]; });
    }
    return parts;
}

class BugSorter {
public:
    BugSorter(MarkingContext& marking, const ClassReport& report, std::vector<WrongProgram> programs)
        : marking_(marking),
          report_(report),
          programs_(std::move(programs)),
          tests_(grading::build_tests(marking.judge, marking.problem, grading::Selection::all)),
          search_(marking) {
        for (const std::string& name : report.tests) {
            const auto test = std::ranges::find(tests_.tests, name,
                                                [](const TestCase& one) { return printable(one.name); });
            const bool is_static = test == tests_.tests.end();
            columns_.push_back(
                {.test = name,
                 .files = is_static ? nullptr : &*test,
                 .size = is_static ? largest_input_to_shrink + Bytes{1} : Bytes{fs::file_size(test->input)}});
        }
        Group all;
        for (const WrongProgram& program : programs_) {
            all.push_back(&program);
        }
        groups_ = split_by_behaviour(all);
    }

    void split_by_random_inputs(Seconds time) {
        std::vector<WrongProgram*> tried;
        double seconds_for_one = 0;
        for (const Group& group : groups_) {
            for (const WrongProgram* program : has_exact_output(group) ? group : Group()) {
                tried.push_back(&programs_[static_cast<std::size_t>(program - programs_.data())]);
                seconds_for_one += marked(*program).judgement.value_or(Judgement{}).quickest_run_seconds;
            }
        }
        if (tried.empty()) {
            return;
        }
        // A power of two, so that a few late students do not change the inputs.
        const double affordable = std::min<double>(time.count() / seconds_for_one, most_random_inputs);
        const NewCases cases =
            search_.random_cases(std::bit_floor(static_cast<std::size_t>(affordable)), time);
        for (const NewCase& one : cases) {
            columns_.push_back({.text = one, .size = {one.input.size()}});
        }
        std::atomic<std::size_t> done = 0;
        parallel_for(tried.size(), marking_.jobs(), [&](std::size_t index) {
            std::ranges::move(search_.runs_of(marked(*tried[index]), cases),
                              std::back_inserter(tried[index]->runs));
            marking_.progress.show("Trying random inputs", ++done, tried.size());
        });
        for (WrongProgram& program : programs_) {
            program.runs.resize(columns_.size());
        }
        for (const Group& group : std::exchange(groups_, {})) {
            std::ranges::move(split_by_behaviour(group), std::back_inserter(groups_));
        }
        std::ranges::stable_sort(groups_, std::greater(), &Group::size);
    }

    // `time` is that of all jobs together, and goes to the commonest bugs first.
    std::vector<Bug> bugs(Seconds time, Seconds chosen_time) {
        std::vector<std::vector<Bug>> parts(groups_.size());
        std::atomic<double> seconds_left = time.count();
        std::atomic<std::size_t> done = 0;
        parallel_for(groups_.size(), marking_.jobs(), [&](std::size_t index) {
            const Group& group = groups_[index];
            const Run& run = group.front()->runs[smallest_column(group)];
            const Column& column = columns_[smallest_column(group)];
            std::optional<NewCase> smaller;
            if (time > Seconds{} && column.size <= largest_input_to_shrink &&
                (run.verdict == Verdict::wrong_answer || run.verdict == Verdict::run_time_error)) {
                const authoring::Stopwatch stopwatch;
                smaller = search_.shrunk(
                    marked(*group.front()),
                    column.read(marking_.problem.limits.output + largest_input_to_shrink),
                    group.front()->runs, chosen_time, std::min(Seconds(seconds_left.load()), time / 3));
                seconds_left -= stopwatch.elapsed().count();
            }
            parts[index] = smaller ? bugs_shown_by(*smaller, group) : std::vector{bug_of(group)};
            marking_.progress.show("Finding the smallest inputs", ++done, groups_.size());
        });
        std::vector<Bug> all;
        for (std::vector<Bug>& part : parts) {
            std::ranges::move(part, std::back_inserter(all));
        }
        std::ranges::stable_sort(all, std::greater(), [](const Bug& bug) { return bug.students.size(); });
        for (auto bug = all.begin(); bug != all.end(); ++bug) {
            add_contrast(*bug, {all.begin(), bug});
            bug->message = describe_bug(bug->students.size(), bug->smallest);
        }
        return all;
    }

    const std::string& obstacle() const { return search_.obstacle(); }

private:
    const MarkedStudent& marked(const WrongProgram& program) const {
        return report_.students[program.student];
    }

    Example example_in(std::size_t column, const WrongProgram& program) const {
        return example_of(columns_[column].test, columns_[column].read(longest_example + Bytes{1}),
                          program.runs[column]);
    }

    // The smallest input on which all fail alike, or else on which most do.
    std::size_t smallest_column(const Group& group) const {
        const auto rank = [&](std::size_t column) {
            const Behaviour& first = group.front()->runs[column].behaviour;
            const auto alike = std::ranges::count(
                group, first, [&](const WrongProgram* one) { return one->runs[column].behaviour; });
            return std::tuple(!first.is_failure(), -alike, columns_[column].size);
        };
        std::size_t best = 0;
        for (std::size_t column = 1; column < columns_.size(); ++column) {
            best = rank(column) < rank(best) ? column : best;
        }
        return best;
    }

    Bug bug_of(const Group& group) const {
        Bug bug{.smallest = example_in(smallest_column(group), *group.front())};
        for (const WrongProgram* program : group) {
            bug.students.push_back(program->student);
        }
        std::ranges::sort(bug.students);
        for (std::size_t test = 0; test < report_.tests.size(); ++test) {
            if (std::ranges::all_of(
                    group, [&](const WrongProgram* one) { return one->runs[test].behaviour.is_failure(); })) {
                bug.failed_tests.push_back(report_.tests[test]);
            }
        }
        return bug;
    }

    // An example must be true of everyone in its group, so the shrunk input is tried on them all.
    std::vector<Bug> bugs_shown_by(const NewCase& smaller, const Group& group) {
        std::map<Behaviour, std::pair<Group, Run>> parts;
        for (const WrongProgram* program : group) {
            Run run = search_.runs_of(marked(*program), {&smaller, 1}).front();
            parts.try_emplace(run.behaviour, Group(), run).first->second.first.push_back(program);
        }
        if (parts.size() > 1 && !has_exact_output(group)) {
            return {bug_of(group)};
        }
        std::vector<Bug> found;
        for (const auto& [behaviour, part] : parts) {
            Bug& bug = found.emplace_back(bug_of(part.first));
            if (behaviour.is_failure()) {
                bug.smallest = example_of({}, smaller, part.second);
            }
        }
        return found;
    }

    void add_contrast(Bug& bug, std::span<const Bug> earlier) const {
        const auto twin = std::ranges::find_if(earlier, [&](const Bug& other) {
            return other.smallest.input == bug.smallest.input &&
                   other.smallest.run.behaviour == bug.smallest.run.behaviour;
        });
        if (twin == earlier.end()) {
            return;
        }
        const WrongProgram& own = *std::ranges::find(programs_, bug.students.front(), &WrongProgram::student);
        const WrongProgram& other =
            *std::ranges::find(programs_, twin->students.front(), &WrongProgram::student);
        std::optional<std::size_t> best;
        for (std::size_t column = 0; column < columns_.size(); ++column) {
            const Behaviour& behaviour = own.runs[column].behaviour;
            if (behaviour.is_failure() && behaviour != other.runs[column].behaviour &&
                (!best || columns_[column].size < columns_[*best].size)) {
                best = column;
            }
        }
        if (best) {
            bug.contrast = example_in(*best, own);
        }
    }

    MarkingContext& marking_;
    const ClassReport& report_;
    std::vector<WrongProgram> programs_;
    grading::TestSet tests_;
    InputSearch search_;
    std::vector<Column> columns_;
    std::vector<Group> groups_;
};

std::vector<WrongProgram> wrong_programs_in(const ClassReport& report) {
    std::vector<WrongProgram> programs;
    for (std::size_t index = 0; index < report.students.size(); ++index) {
        const std::optional<Judgement>& judgement = report.students[index].judgement;
        if (!judgement || judgement->verdict == Verdict::judge_error ||
            judgement->tests_passed() == judgement->runs.size()) {
            continue;
        }
        WrongProgram& program = programs.emplace_back(WrongProgram{.student = index});
        for (const std::string& test : report.tests) {
            const Run* run = judgement->run_on(test);
            program.runs.push_back(run != nullptr ? *run : Run{});
        }
    }
    return programs;
}

}  // namespace

void sort_by_bug(MarkingContext& marking, std::optional<Seconds> search_time, ClassReport& report) {
    std::vector<WrongProgram> programs = wrong_programs_in(report);
    if (programs.empty()) {
        return;
    }
    Seconds share{};
    for (const MarkedStudent& marked : report.students) {
        share += Seconds(marked.judgement ? share_of_judging * marked.judgement->judging_seconds : 0);
    }
    marking.progress.show("Sorting by bug", 0, 0);
    BugSorter sorter(marking, report, std::move(programs));
    const auto time_for = [&](Seconds least) {
        return search_time ? *search_time / 2 : std::max(least, share);
    };
    sorter.split_by_random_inputs(time_for(least_time_for_random_inputs(report.students.size())));
    report.bugs = sorter.bugs(time_for(least_time_for_shrinking), search_time.value_or(Seconds{}));
    for (std::size_t index = 0; index < report.bugs.size(); ++index) {
        for (const std::size_t student : report.bugs[index].students) {
            report.students[student].bug = index;
        }
    }
    if (!sorter.obstacle().empty()) {
        report.notes.push_back("The search for small inputs was cut short: " +
                               printable_line(sorter.obstacle()));
    }
}

}  // namespace judge::classroom
