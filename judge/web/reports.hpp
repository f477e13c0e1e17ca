#pragma once

#include "judge/web/call.hpp"

namespace judge::web {

// How a judging went, as `judge grade --json` tells it. A team gets the compiler's words, the samples and the
// groups' scores, and nothing that a secret test had a hand in.
Json report_for(const contest::Viewer& viewer, const std::string& stored);

// Of the submission ":id"; its report is null while it waits.
Json submission_report(const Call& call);
// The viewer's latest run on the samples; null if there is none.
Json trial_report(const Call& call);
// A ZIP archive.
std::string submission_files(const Call& call);

}  // namespace judge::web
