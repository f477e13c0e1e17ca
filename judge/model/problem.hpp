#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "judge/base/diagnostic.hpp"
#include "judge/base/files/files.hpp"
#include "judge/base/units.hpp"
#include "judge/model/olympiad.hpp"
#include "judge/model/test_group.hpp"

namespace judge {

enum class PackageFormat {
    icpc_2025_09,
    icpc_2023_07_draft,
    legacy,
    legacy_icpc,
    polygon,
    loose,
    cms,
    tps,
    hydro,
    dmoj
};

// How a checker or a validator gets its files and gives its answer.
enum class Protocol { icpc, testlib, cms, dmoj, hustoj, lemon, qduoj, syzoj };

struct Limits {
    Seconds time{1};  // CPU time for one test
    Bytes memory = mebibytes(2048);
    Bytes output = mebibytes(8);
    Bytes code = kibibytes(256);
    std::size_t processes = 1;
    Seconds compile_time{30};
    Bytes compile_memory = mebibytes(2048);
    // For a package's own output validator.
    Seconds validation_time{60};
    Bytes validation_memory = mebibytes(2048);
    Bytes validation_output = mebibytes(8);
};

// How the time limit must relate to the times of the package's solutions.
struct TimingRules {
    bool limit_is_stated = true;  // if not, Limits::time means nothing until it has been inferred
    Seconds resolution{1};
    double accepted_to_limit = 2;
    double limit_to_too_slow = 1.5;
    bool has_steps = true;  // a stated limit must be a multiple of the resolution
};

// The largest that a package or a flag may ask for.
constexpr Seconds longest_time_limit{3600};
constexpr Seconds shortest_time_limit{0.001};
constexpr std::uint64_t largest_size_limit = 1U << 20U;  // in the limit's own unit, KiB or MiB

struct GeneratorCall {
    fs::path source;
    std::vector<std::string> arguments;
    std::string output_file{};           // where it writes this test, perhaps among others; empty for stdout
    std::vector<fs::path> read_files{};  // of the package, which it finds under the same relative paths
    bool answers_on_stderr = false;
    // For a rule of generators.yaml, whose program may write testcase.in and testcase.ans itself. The seed
    // takes the place of "{seed}", and grows by one with each attempt.
    std::optional<std::uint32_t> seed{};
    std::size_t attempts = 1;
};

// An input validator's name, or "" for all of them, to its arguments.
using ValidatorArguments = std::map<std::string, std::vector<std::string>>;

// Files that teams get in place of those that a test is judged with. Each may be empty.
struct StandIns {
    fs::path shown_input{};
    fs::path shown_answer{};
    fs::path input_download{};
    fs::path answer_download{};
    fs::path interaction{};
};

struct TestCase {
    std::string name;  // "sample/1"
    // Each is empty until it has been generated, unless the package holds it.
    fs::path input{};
    fs::path answer{};
    std::optional<GeneratorCall> generator{};
    fs::path answered_by{};  // the solution that writes its answer; empty for Generation::reference

    std::vector<std::string> arguments{};
    std::vector<std::string> checker_arguments{};
    fs::path files{};  // a directory whose content the program finds beside it; may be empty
    std::string hint{};
    ValidatorArguments validator_arguments{};
    // In place of running every input validator once with the arguments above.
    std::optional<std::vector<ValidatorCall>> validator_calls{};
    // Its own limits as shares of the problem's, so that they follow when those are overridden.
    double time_share = 1;
    double memory_share = 1;
    bool verbatim_input = false;          // a byte-order mark or CRLF in it is meant, and is passed on
    bool verbatim_answer = false;         // likewise
    std::string output_validator{};       // the name of the only one that judges it; empty for all of them
    std::optional<bool> full_feedback{};  // nothing if the package does not say
    StandIns stand_ins{};
    bool marked_sample = false;  // for a format without the folders sample/ and secret/
    bool unanswered = false;     // it has no answer and will get none, so its output is only shown

    bool is_sample() const { return marked_sample || name.starts_with("sample/"); }
    bool has_own_limits() const { return time_share != 1 || memory_share != 1; }
    bool is_complete() const { return !input.empty() && !answer.empty(); }
};

// Every input of a problem, in batches.
struct Domain {
    GeneratorCall generator;  // "{batch}" and "{batches}" in its arguments are still to be replaced
    std::size_t batches = 1;
    std::optional<std::uint64_t> cases{};
    std::vector<fs::path> solutions{};  // empty for all the accepted ones
    std::optional<ValidatorArguments> validator_arguments{};
};

// A regular expression that a test's input or answer is meant to contain.
struct ExpectedMatch {
    std::string test;
    bool in_answer = false;
    std::string pattern;
    int line = 0;  // in Generation::rules_file
};

// How the missing inputs and answers are made.
struct Generation {
    fs::path reference;                         // the solution that writes the answers
    fs::path hashes_file;                       // may not exist yet; empty for a format that pins nothing
    std::map<std::string, std::string> hashes;  // "secret/1.in" to its SHA-256
    std::vector<GeneratorCall> stress{};        // "{seed}" in their arguments is still to be replaced
    std::optional<Domain> domain{};
    // Put around what a generator prints.
    std::string input_header{};
    std::string input_footer{};
    // The rest is for generators.yaml.
    fs::path rules_file{};
    std::map<fs::path, std::vector<fs::path>> listed_generators{};  // a generator's name to its files
    std::vector<ExpectedMatch> matches{};
    std::vector<TestCase> validation_tests{};        // those of invalid_input/ and the like
    std::shared_ptr<const void> literal_files = {};  // keeps in place the files whose text is in the rules
};

struct Hint {
    std::string text;
    bool after_attempt = false;
};

// The least work that any honest search does on one test.
struct SearchFloor {
    std::string test;
    std::uint64_t blocks = 0;  // basic blocks run, at -O0
};

// The rule that answers must be computed, and not looked up.
struct LookupTableRule {
    std::optional<SearchFloor> floor{};
};

// One of the package's solutions, for a format that lists them.
struct ListedSolution {
    std::string label;  // the folder that it would be in, such as "wrong_answer"
    fs::path path;
    std::string language{};                                     // empty to go by the names
    std::optional<std::vector<SubtaskLabel>> subtask_labels{};  // for a format that labels by subtask
};

// The settings that nobody stated, and that stand at the judge's defaults.
struct Assumed {
    bool time_limit = false;
    bool memory_limit = false;
    bool checker = false;
};

struct Problem {
    std::string id;
    std::string name;
    std::string uuid;
    std::vector<std::string> aliases;
    std::vector<std::string> sources;
    PackageFormat format = PackageFormat::icpc_2025_09;
    fs::path directory;
    std::shared_ptr<const void> unpacked;  // keeps `directory` in place, if it came from an archive
    std::shared_ptr<const void> derived;   // likewise the tests that its reader had to unpack or assemble
    fs::path own_manifest;                 // for a format in which its name varies
    std::vector<Diagnostic> remarks;       // what was read leniently, or has no effect here
    fs::path statement;                    // empty if there is none
    fs::path editorial;                    // likewise
    std::map<std::string, fs::path> attachments;  // by name, for a format without the folder attachments/
    // Neither need exist.
    fs::path generators;
    fs::path submissions;
    std::vector<ListedSolution> solutions;  // in place of `submissions`

    // The package's own programs, each a file or a directory.
    std::vector<fs::path> input_validators;
    std::vector<fs::path> output_validators;     // all must accept
    Protocol checker_protocol = Protocol::icpc;  // theirs
    fs::path interactor;  // Polygon's, whose output file is then checked; otherwise the validator interacts
    fs::path static_validator;
    std::optional<Manager> manager;  // of a communication task, which is also `interactive`
    fs::path grader;
    // Where they and the generators find headers that are not beside them.
    std::vector<fs::path> header_folders;

    std::size_t most_passes = 1;
    bool interactive = false;
    // A solution runs twice, given 0 or 1 and the name of a file that the first run leaves for the second.
    bool has_two_steps = false;
    bool submit_answer = false;  // a submission is the outputs, and no program
    bool allow_file_writing = false;
    // The files in which a program finds its input and leaves its output; empty for stdin and stdout.
    std::string input_file;
    std::string output_file;

    Limits limits;
    TimingRules timing;
    Assumed assumed;
    std::string checker = "tokens";              // "custom" with an output validator
    std::vector<std::string> checker_arguments;  // those that every test's start with
    std::vector<std::string> languages;          // empty allows all
    std::string submission_prelude;  // put before each source of a submission that gets included files
    std::map<std::string, std::string> constants;  // "{{name}}" to its value
    // A language, or "default", to the files that are added to each submission in it.
    std::map<std::string, std::map<std::string, std::string>> included_files;
    // Those of them that start processes, unless the package states Limits::processes.
    std::vector<std::string> forking_drivers;
    std::string module_name;  // under which a driver imports the submission; empty if the format does not say

    std::vector<TestCase> tests;             // in judging order
    std::vector<TestCase> unanswered_tests;  // kept apart, since only grading has a use for them
    std::vector<StaticTest> static_tests;
    std::optional<TestGroup> scoring;  // nothing for a pass-fail problem
    bool has_legacy_groups = false;    // whose rules on validators' scores are looser
    bool lower_score_is_better = false;
    bool has_no_score = false;        // `scoring` only decides the verdict of a pass-fail problem
    bool points_are_percent = false;  // of the test's own, when a testlib program gives them
    bool points_are_shares = false;   // likewise, but up to 1 they are a fraction
    std::optional<Generation> generation;
    std::vector<Hint> hints;
    std::optional<LookupTableRule> lookup_table_rule;

    fs::path checker_place() const {
        return output_validators.empty() ? fs::path() : output_validators.front();
    }
    bool interactor_has_last_word() const { return !interactor.empty() && output_validators.empty(); }
    fs::path manifest() const {
        const char* usual = format == PackageFormat::polygon ? "problem.xml" : "problem.yaml";
        return own_manifest.empty() ? directory / usual : own_manifest;
    }
    bool is_olympiad_task() const {
        return format == PackageFormat::cms || format == PackageFormat::tps ||
               format == PackageFormat::hydro || format == PackageFormat::dmoj;
    }
    bool is_legacy() const { return format == PackageFormat::legacy || format == PackageFormat::legacy_icpc; }
};

}  // namespace judge
