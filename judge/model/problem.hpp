#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "judge/base/files.hpp"
#include "judge/base/units.hpp"

namespace judge {

struct Limits {
    Seconds time{1};  // CPU time for one test
    Bytes memory = mebibytes(2048);
    Bytes output = mebibytes(8);
    Bytes code = kibibytes(256);
    Seconds compile_time{30};
    Bytes compile_memory = mebibytes(2048);
};

// The largest that a package or a flag may ask for.
constexpr Seconds longest_time_limit{3600};
constexpr Seconds shortest_time_limit{0.001};
constexpr std::uint64_t largest_size_limit = 1U << 20U;  // in the limit's own unit, KiB or MiB

struct GeneratorCall {
    fs::path source;
    std::vector<std::string> arguments;
};

struct TestCase {
    std::string name;  // "sample/1"
    // Each is empty until it has been generated, unless the package holds it.
    fs::path input{};
    fs::path answer{};
    std::optional<GeneratorCall> generator{};

    std::vector<std::string> arguments{};
    std::vector<std::string> checker_arguments{};
    fs::path files{};  // a directory whose content the program finds beside it; may be empty
    std::string hint{};

    bool is_sample() const { return name.starts_with("sample/"); }
    bool is_complete() const { return !input.empty() && !answer.empty(); }
};

// How the missing inputs and answers are made.
struct Generation {
    fs::path reference;                         // the solution that writes the answers
    fs::path hashes_file;                       // may not exist yet
    std::map<std::string, std::string> hashes;  // "secret/1.in" to its SHA-256
};

struct Hint {
    std::string text;
    bool after_attempt = false;
};

struct Problem {
    std::string id;
    std::string name;
    std::string uuid;
    std::vector<std::string> aliases;
    std::vector<std::string> sources;
    fs::path directory;
    fs::path statement;  // empty if there is none
    // Neither need exist.
    fs::path generators;
    fs::path submissions;

    Limits limits;
    std::string checker = "tokens";
    std::vector<std::string> languages;  // empty allows all
    bool allow_file_writing = false;
    std::map<std::string, std::string> constants;  // "{{name}}" to its value
    // A language, or "default", to the files that are added to each submission in it.
    std::map<std::string, std::map<std::string, std::string>> included_files;

    std::vector<TestCase> tests;  // in judging order
    std::optional<Generation> generation;
    std::vector<Hint> hints;
};

}  // namespace judge
