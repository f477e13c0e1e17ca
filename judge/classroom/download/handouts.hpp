#pragma once

#include <string>
#include <vector>

#include "judge/model/problem.hpp"
#include "judge/similarity/similarity.hpp"

// Code that was handed out, and so is no sign of copying.
namespace judge::classroom {

// Each path is a source, a header, or a folder of them in any languages. With no `language`, the endings
// tell.
std::vector<similarity::Submission> read_handouts(const std::vector<std::string>& paths,
                                                  const std::string& language = {});

// The sources and headers among a package's attachments.
std::vector<similarity::Submission> attached_handouts(const Problem& problem);

}  // namespace judge::classroom
