#pragma once

#include "judge/cli/console.hpp"
#include "judge/cli/options/contest_commands.hpp"

namespace judge::service {

using cli::ExitCode;
using cli::Invocation;

ExitCode run(const Invocation& invocation, const cli::ServeArguments& arguments);
ExitCode run(const Invocation& invocation, const cli::WorkerArguments& arguments);
ExitCode run(const Invocation& invocation, const cli::SubmitArguments& arguments);
ExitCode run(const Invocation& invocation, const cli::ScoreboardArguments& arguments);
ExitCode run(const Invocation& invocation, const cli::BackupArguments& arguments);
ExitCode run(const Invocation& invocation, const cli::AdoptArguments& arguments);
ExitCode run(const Invocation& invocation, const cli::ClassArguments& arguments);
ExitCode run(const Invocation& invocation, const cli::SimilarArguments& arguments);
ExitCode run(const Invocation& invocation, const cli::PingArguments& arguments);
ExitCode run(const Invocation& invocation, const cli::ListenArguments& arguments);

}  // namespace judge::service
