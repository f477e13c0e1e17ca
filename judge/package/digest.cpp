#include "judge/package/digest.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "judge/base/codecs/sha256.hpp"
#include "judge/base/text/yaml.hpp"
#include "judge/package/names.hpp"

namespace judge::package {
namespace {

void add_words(Digest& digest, const std::vector<std::string>& words) {
    digest.add(std::to_string(words.size()));
    for (const std::string& word : words) {
        digest.add(word);
    }
}

// A file that is still to be generated goes by its pinned hash.
std::string hash_of(const Problem& problem, const fs::path& path, const std::string& name,
                    const FileHasher& hasher = sha256_of_file) {
    if (path.empty()) {
        return problem.generation && problem.generation->hashes.contains(name)
                   ? problem.generation->hashes.at(name)
                   : "";
    }
    try {
        return hasher(path);
    } catch (const std::system_error& error) {
        refuse_package(path, "cannot read this file: " + error.code().message(),
                       "Check that you may read it.");
    }
}

void add_program(Digest& digest, const Problem& problem, const fs::path& program) {
    if (!fs::is_directory(program)) {
        digest.add(program.filename().native()).add(hash_of(problem, program, {}));
        return;
    }
    for (const fs::path& file : list_files(program, is_hidden, most_package_files)) {
        digest.add(file.native()).add(hash_of(problem, program / file, {}));
    }
}

void add_group(Digest& digest, const TestGroup& group) {
    digest.add(fmt::format(
        "{} {} {} {} {} {} {} {} {} {} {} {} {} {}", group.name, group.tests, group.groups.size(),
        static_cast<int>(group.score_rule), static_cast<int>(group.verdict_rule), group.stops_at_failure,
        group.accepted_if_any_is, group.counts, group.grader_arguments.value_or(std::vector<std::string>{""}),
        group.required, group.min_score, group.max_score, group.accept_score.value_or(unbounded_score),
        group.reject_score));
    if (!group.test_scores.empty() || group.rounds_down || !group.partial_score_passes) {
        digest.add(fmt::format("{} {} {}", group.test_scores, group.rounds_down, group.partial_score_passes));
    }
    for (const TestGroup& member : group.groups) {
        add_group(digest, member);
    }
}

void add_judging_programs(Digest& digest, const Problem& problem) {
    std::vector<fs::path> programs = problem.output_validators;
    programs.insert(programs.end(), {problem.interactor, problem.static_validator, problem.grader});
    std::erase(programs, fs::path());
    for (const fs::path& program : programs) {
        add_program(digest, problem, program);
    }
    if (problem.checker_protocol == Protocol::testlib && problem.format != PackageFormat::polygon) {
        digest.add("testlib");
    }
    if (!programs.empty()) {
        const Limits& limits = problem.limits;
        digest.add(fmt::format("{} {} {} {}", limits.validation_time.count(), limits.validation_memory.count,
                               limits.validation_output.count, problem.constants));
    }
}

// Their generated tests are not pinned by hashes, so what makes those counts instead.
void add_olympiad_parts(Digest& digest, const Problem& problem) {
    digest.add(fmt::format("{} {} {}", static_cast<int>(problem.checker_protocol), problem.has_two_steps,
                           problem.points_are_shares));
    std::set<fs::path> programs;
    if (const std::optional<Manager>& manager = problem.manager) {
        programs.insert(manager->source);
        digest.add(fmt::format("{} {} {} {}", manager->processes, manager->solution_opens_fifos,
                               manager->solution_gets_index, manager->time_is_summed));
    }
    digest.add(problem.submission_prelude);
    if (const std::optional<Generation>& generation = problem.generation) {
        programs.insert(generation->reference);
        digest.add(generation->input_header).add(generation->input_footer);
    }
    for (const TestCase& test : problem.tests) {
        digest.add(fmt::format("{} {}", test.time_share, test.memory_share));
        if (test.generator) {
            programs.insert(test.generator->source);
            digest.add(test.generator->source.filename().native());
            add_words(digest, test.generator->arguments);
            for (const fs::path& file : test.generator->read_files) {
                programs.insert(problem.directory / file);
            }
        }
    }
    programs.erase(fs::path());
    for (const fs::path& program : programs) {
        add_program(digest, problem, program);
    }
}

// It passes over a link to nothing, which matters only if a test has to be made from it.
void add_files_at(Digest& digest, const Problem& problem, const fs::path& place) {
    std::set<fs::path> files{place};
    if (fs::is_directory(place)) {
        files.insert(fs::recursive_directory_iterator(place), fs::recursive_directory_iterator());
    }
    for (const fs::path& file : files) {
        const fs::path name = file.lexically_relative(place);
        const bool is_clutter = file != place && std::ranges::any_of(name, [](const fs::path& part) {
                                    return is_hidden(part.native());
                                });
        if (std::error_code unusable; !is_clutter && fs::is_regular_file(file, unusable)) {
            digest.add(name.native()).add(hash_of(problem, file, {}));
        }
    }
}

// generators.yaml pins no hashes, so its tests go by all that makes them.
void add_rules(Digest& digest, const Problem& problem) {
    if (!problem.generation || problem.generation->rules_file.empty()) {
        return;
    }
    std::set<fs::path> makers{problem.generators, problem.generation->reference};
    for (const TestCase& test : problem.tests) {
        makers.insert({test.answered_by, test.generator ? test.generator->source : fs::path()});
    }
    for (const auto& [name, files] : problem.generation->listed_generators) {
        makers.insert(files.begin(), files.end());
    }
    makers.erase(fs::path());
    for (const fs::path& maker : makers) {
        add_files_at(digest, problem, maker);
    }
    digest.add(fmt::format("{}", problem.constants));
}

}  // namespace

std::string digest_of_input(const Problem& problem, const TestCase& test, const FileHasher& hasher) {
    Digest digest;
    digest.add(hash_of(problem, test.input, test.name + ".in", hasher));
    add_words(digest, test.arguments);
    // The same input may be judged by another validator, or as part of another of Polygon's groups.
    if (!test.output_validator.empty()) {
        digest.add(test.output_validator);
    }
    if (problem.format == PackageFormat::polygon) {
        digest.add(fmt::format("{}", test.validator_arguments));
    }
    if (!test.files.empty()) {
        for (const fs::path& file : list_files(test.files, is_hidden, most_package_files)) {
            digest.add(file.native()).add(hash_of(problem, test.files / file, {}, hasher));
        }
    }
    return digest.hex();
}

std::string digest_of(const Problem& problem, const FileHasher& hasher) {
    const Limits& limits = problem.limits;
    Digest digest;
    digest.add(fmt::format("{} {} {} {} {} {} {}", limits.time.count(), limits.memory.count,
                           limits.output.count, limits.code.count, limits.compile_time.count(),
                           limits.compile_memory.count, problem.allow_file_writing));
    if (limits.processes > 1) {
        digest.add(fmt::format("{} processes", limits.processes));
    }
    digest.add(problem.checker);
    digest.add(fmt::format("{} {} {} {} {}", problem.interactive, problem.most_passes, problem.submit_answer,
                           problem.input_file, problem.output_file));
    add_judging_programs(digest, problem);
    if (problem.is_olympiad_task()) {
        add_olympiad_parts(digest, problem);
    }
    for (const StaticTest& test : problem.static_tests) {
        digest.add(fmt::format("{} {} {}", test.group, test.arguments, test.max_score.value_or(-1)));
    }
    if (problem.scoring) {
        add_group(digest, *problem.scoring);
    }
    if (problem.lookup_table_rule) {
        const SearchFloor floor = problem.lookup_table_rule->floor.value_or(SearchFloor{});
        digest.add(fmt::format("lookup tables {} {}", floor.test, floor.blocks));
    }
    add_rules(digest, problem);
    add_words(digest, problem.languages);
    for (const auto& [language, files] : problem.included_files) {
        for (const auto& [name, content] : files) {
            digest.add(language).add(name).add(content);
        }
    }
    for (const TestCase& test : problem.tests) {
        digest.add(test.name)
            .add(digest_of_input(problem, test, hasher))
            .add(hash_of(problem, test.answer, test.name + ".ans", hasher));
        add_words(digest, test.checker_arguments);
    }
    return digest.hex();
}

}  // namespace judge::package
