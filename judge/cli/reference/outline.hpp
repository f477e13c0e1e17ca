#pragma once

#include <string>
#include <vector>

// The command line as plain data, and what is written from it: the shells' completions and the man page.
namespace judge::cli {

// An option, or an argument that is known by its place.
struct Parameter {
    std::vector<std::string> flags{};  // "-j", "--jobs"; none for an argument
    std::string value{};               // "FILE"; empty for an option that takes none
    std::string meaning{};
    std::string variable{};  // of the environment, which can stand in for it
    bool is_required = false;
    bool repeats = false;
    // What a shell offers for its value.
    std::vector<std::string> choices{};
    bool names_file = false;
};

struct CommandOutline {
    std::string name;
    std::string job;
    std::string footer;  // of its --help
    std::vector<Parameter> options{};
    std::vector<Parameter> arguments{};
};

struct ProgramOutline {
    CommandOutline program;
    std::vector<CommandOutline> commands{};
};

std::string bash_completion(const ProgramOutline& outline);
std::string zsh_completion(const ProgramOutline& outline);
std::string fish_completion(const ProgramOutline& outline);
// In roff.
std::string man_page(const ProgramOutline& outline);

}  // namespace judge::cli
