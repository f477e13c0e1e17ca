#pragma once

#include "judge/classroom/download/handed_files.hpp"

namespace judge::classroom {

// Finds the program among the files of one attempt. The result has no id and no name; it has either the
// program or a fault, and a note for each choice that was made.
Student choose_program(HandedWork work, const DownloadOptions& options);

}  // namespace judge::classroom
