#pragma once

#include "judge/web/request_context.hpp"

namespace judge::web {

// How a judging went, as `judge grade --json` tells it. A team gets the compiler's words, the groups' scores,
// and the tests as the worker set them apart for it by judge/model/disclosure.hpp.
Json report_for(const contest::Viewer& viewer, const JudgingReport& report);

// Of the submission ":id"; its report is null while it waits.
Json submission_report(const RequestContext& call);
// The viewer's latest run on the samples; null if there is none.
Json sample_run_report(const RequestContext& call);
// A ZIP archive.
std::string submission_files(const RequestContext& call);

}  // namespace judge::web
