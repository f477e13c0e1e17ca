#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "judge/authoring/export/new_package.hpp"
#include "judge/authoring/wording.hpp"
#include "judge/cli/console.hpp"

namespace judge::cli {

ExitCode new_problem(const Invocation& invocation, const std::string& directory, const std::string& kind) {
    const std::vector<fs::path> files = authoring::write_new_package(directory, kind);
    const std::vector<std::string> names(files.begin(), files.end());
    if (invocation.console.wants_json()) {
        invocation.console.print_json({{"directory", fs::canonical(directory).native()}, {"files", names}});
        return ExitCode::success;
    }
    // A bare name could be taken for a bundled problem, or for an option.
    const std::string path = authoring::shell_word(
        directory.starts_with('/') || directory.starts_with('.') ? directory : "./" + directory);
    std::string text = fmt::format("Made a small problem in {}, for you to turn into your own:\n", path);
    for (const std::string& name : names) {
        text += "  " + name + "\n";
    }
    invocation.console.print(text + fmt::format("\nCheck it with: judge verify {}\n", path));
    return ExitCode::success;
}

}  // namespace judge::cli
