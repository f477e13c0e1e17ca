// A clone's first build has only what grading needs, and links this file in place of the other commands.

#include "judge/base/diagnostic.hpp"
#include "judge/cli/commands/stress.hpp"

namespace judge::cli {
namespace {

[[noreturn]] void refuse_as_not_built() {
    throw JudgeError({.code = "not-built",
                      .message = "this build has only the commands that grade",
                      .hint = "Run the command through scripts/judge, which builds it on its first use."});
}

}  // namespace

ExitCode export_problem(const Invocation& /*invocation*/, const ExportArguments& /*arguments*/) {
    refuse_as_not_built();
}
ExitCode generate(const Invocation& /*invocation*/, const std::string& /*name*/) {
    refuse_as_not_built();
}
ExitCode hint(const Invocation& /*invocation*/, const std::string& /*name*/,
              std::optional<std::size_t> /*number*/) {
    refuse_as_not_built();
}
ExitCode new_problem(const Invocation& /*invocation*/, const std::string& /*directory*/,
                     const std::string& /*kind*/) {
    refuse_as_not_built();
}
ExitCode print_statement(const Invocation& /*invocation*/, const StatementArguments& /*arguments*/) {
    refuse_as_not_built();
}
ExitCode show(const Invocation& /*invocation*/, const ShowArguments& /*arguments*/) {
    refuse_as_not_built();
}
// NOLINTNEXTLINE(performance-unnecessary-value-param): as it is declared
ExitCode stress(const Invocation& /*invocation*/, StressArguments /*arguments*/) {
    refuse_as_not_built();
}
ExitCode verify(const Invocation& /*invocation*/, const VerifyArguments& /*arguments*/) {
    refuse_as_not_built();
}

}  // namespace judge::cli
