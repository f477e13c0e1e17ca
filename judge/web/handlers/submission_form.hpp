#pragma once

#include "judge/contest/rules/submitting.hpp"
#include "judge/web/request_context.hpp"

namespace judge::web {

// A trial's input, which is no part of its program.
constexpr const char* own_input_field = "input";
constexpr Bytes largest_submission = mebibytes(8);  // as it is sent
constexpr Bytes largest_unpacked_submission = mebibytes(64);

// A program as the Contest API sends it, as DOMjudge's client does, or from a page's editor or file chooser.
// Each file's bytes are kept exactly.
contest::SubmissionRequest read_submission_form(const RequestContext& call);

}  // namespace judge::web
