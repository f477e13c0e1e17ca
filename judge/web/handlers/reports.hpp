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
// `report_for` the sender, of a judgement of a submission that it may see.
Json judgement_report(const RequestContext& call, contest::Number judgement);
// The one of this submission that the jury names in the field judgement_id; null if it names none.
const contest::Judgement* named_judgement(const RequestContext& call, const contest::View& view,
                                          const contest::Submission& submission);
// As the API has a trial.
Json sample_run_json(const contest::Viewer& viewer, const contest::SampleRun& sample_run);

}  // namespace judge::web
