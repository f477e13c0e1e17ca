#include "judge/audit/planting.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <deque>
#include <set>

#include "judge/audit/source/table_sites.hpp"
#include "judge/audit/telling_answers.hpp"
#include "judge/base/text/text.hpp"
#include "judge/grading/run/execution.hpp"
#include "judge/grading/run/package_program.hpp"
#include "judge/grading/test_run.hpp"
#include "judge/toolchain/source/source.hpp"

namespace judge::audit {
namespace {

constexpr std::size_t most_guesses_tried = 8;

struct Suspect {
    std::string file;
    TableGuess guess;
    bool is_narrowed = false;
};

// What false answers did to the outputs.
struct Effect {
    bool disturbed = false;            // the build failed, or an output changed in some other way
    std::set<std::size_t> followed{};  // the answers in whose place the false one was printed
};

class Planter {
public:
    explicit Planter(const Audited& audited)
        : audited_(audited),
          telling_(telling_answers(audited.tests)),
          seed_(static_cast<std::uint32_t>(
              std::stoul(toolchain::digest_of(audited.program).substr(0, 8), nullptr, 16))) {}

    std::optional<TableEvidence> search() {
        std::deque<Suspect> waiting = suspects();
        std::optional<TableEvidence> weak;
        for (std::size_t tried = 0; tried < most_guesses_tried && !waiting.empty(); ++tried) {
            const Suspect suspect = std::move(waiting.front());
            waiting.pop_front();
            const Effect effect = effect_of(suspect, false_answers(telling_.values, seed_, 0));
            if (effect.disturbed && !suspect.is_narrowed) {
                queue_narrowed(suspect, waiting);
            } else if (!effect.disturbed && !effect.followed.empty()) {
                std::optional<TableEvidence> evidence = confirm(suspect, effect.followed);
                if (evidence && evidence->is_proof) {
                    return evidence;
                }
                weak = weak ? weak : evidence;
            }
        }
        return weak;
    }

private:
    static void queue_narrowed(const Suspect& suspect, std::deque<Suspect>& waiting) {
        std::vector<TableGuess> groups = narrowed(suspect.guess);
        groups.resize(std::min<std::size_t>(groups.size(), 2));
        for (; !groups.empty(); groups.pop_back()) {
            waiting.push_front(
                {.file = suspect.file, .guess = std::move(groups.back()), .is_narrowed = true});
        }
    }

    std::deque<Suspect> suspects() const {
        const CommentStyle comments = grading::language_code_of(audited_.program).starts_with("python")
                                          ? CommentStyle::hash
                                          : CommentStyle::slashes;
        std::deque<Suspect> all;
        for (const auto& [name, content] : audited_.program.files) {
            if (grading::is_included_file(audited_.problem, name, content)) {
                continue;
            }
            for (TableGuess& guess : guess_tables(content, comments, telling_.values)) {
                all.push_back({.file = name, .guess = std::move(guess)});
            }
        }
        return all;
    }

    void observe(const toolchain::Executable& program, const TestCase& test, std::span<const Wide> planted,
                 Effect& effect) const {
        const grading::JudgedRun run =
            grading::judge_run_once(audited_.context, audited_.problem, audited_.checker, program, test,
                                    grading::run_limits_for(audited_.problem.limits));
        if (run.result.verdict == Verdict::accepted) {
            return;
        }
        const std::vector<std::string> expected = words_of_answer(grading::open_test_file(test.answer).get());
        const std::vector<std::string> printed = words_of_answer(run.output.get());
        effect.disturbed = run.result.verdict != Verdict::wrong_answer || printed.size() != expected.size() ||
                           printed == expected;
        for (std::size_t word = 0; word < expected.size() && !effect.disturbed; ++word) {
            const auto found = std::ranges::find(telling_.values, expected[word],
                                                 [](Wide value) { return digits_of(value, 10); });
            const auto answer = static_cast<std::size_t>(found - telling_.values.begin());
            if (printed[word] != expected[word]) {
                effect.disturbed =
                    answer == planted.size() || printed[word] != digits_of(planted[answer], 10);
                effect.followed.insert(answer);
            }
        }
    }

    Effect effect_of(const Suspect& suspect, std::span<const Wide> planted) const {
        Program changed = audited_.program;
        std::string& source = changed.files.at(suspect.file);
        source = with_values(source, suspect.guess, planted);
        audited_.context.progress.show("Auditing " + changed.name, 0, 0);
        const toolchain::Build build = audited_.context.compiler.build(changed, audited_.problem.limits);
        if (!build.executable) {
            return {.disturbed = true};
        }
        Effect effect;
        const std::set<std::size_t> telling(telling_.tests.begin(), telling_.tests.end());
        for (const std::size_t test : telling) {
            if (!effect.disturbed) {
                observe(*build.executable, audited_.tests[test], planted, effect);
            }
        }
        // An honest program has been cleared by now, and is spared the other tests.
        for (std::size_t test = 0;
             test < audited_.tests.size() && !effect.disturbed && !effect.followed.empty(); ++test) {
            if (!telling.contains(test)) {
                observe(*build.executable, audited_.tests[test], planted, effect);
            }
        }
        return effect;
    }

    // "352 on line 4 changed to 419"
    std::string describe_changes(const Suspect& suspect, std::span<const Wide> planted) const {
        const std::string_view source = audited_.program.files.at(suspect.file);
        std::vector<std::string> changes;
        for (const TableSite& site : suspect.guess) {
            changes.push_back(fmt::format(
                "{} on line {}{} changed to {}", source.substr(site.offset, site.length),
                1 + std::ranges::count(source.substr(0, site.offset), '\n'),
                audited_.program.is_directory ? " of " + suspect.file : "", site.respelled(planted)));
        }
        return printable_line(fmt::to_string(fmt::join(changes, " and ")));
    }

    // The second round changes one answer alone, and to another value, so that a person can repeat it.
    std::optional<TableEvidence> confirm(Suspect suspect, const std::set<std::size_t>& followed) const {
        const std::size_t largest = *followed.begin();
        std::vector<Wide> planted = telling_.values;
        planted[largest] = false_answers(telling_.values, seed_, 1)[largest];
        std::erase_if(suspect.guess,
                      [&](const TableSite& site) { return std::ranges::count(site.answers, largest) == 0; });
        if (const Effect effect = effect_of(suspect, planted);
            effect.disturbed || effect.followed != std::set{largest}) {
            return std::nullopt;
        }
        std::vector<std::string> others;
        for (auto other = std::next(followed.begin()); other != followed.end(); ++other) {
            others.push_back(digits_of(telling_.values[*other], 10));
        }
        const std::string& test = audited_.tests[telling_.tests[largest]].name;
        return TableEvidence{
            // A single value may be one that the statement prescribes, and lesser ones a head start.
            .is_proof = largest == 0 && !others.empty(),
            .test = test,
            .message = fmt::format("with {}, the program printed {} on {}, whose answer is {}{}",
                                   describe_changes(suspect, planted), digits_of(planted[largest], 10), test,
                                   digits_of(telling_.values[largest], 10),
                                   others.empty() ? ""
                                                  : fmt::format("; {} could be changed in the same way",
                                                                fmt::join(others, " and ")))};
    }

    const Audited& audited_;
    TellingAnswers telling_;
    std::uint32_t seed_;  // from the source, so that grading it again gives the same evidence
};

}  // namespace

std::optional<TableEvidence> plant_false_answers(const Audited& audited) {
    return Planter(audited).search();
}

}  // namespace judge::audit
