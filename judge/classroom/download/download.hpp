#pragma once

#include <stop_token>
#include <string>
#include <vector>

#include "judge/base/files/files.hpp"
#include "judge/classroom/student.hpp"

namespace judge::classroom {

enum class CourseSystem { none, moodle, canvas, blackboard };

struct DownloadOptions {
    Bytes source_limit = kibibytes(256);  // for one student's program
    std::string language{};               // empty to tell it from each student's file names
    std::string name_encoding{};  // of names that are not UTF-8; empty for code page 437, as ZIP has it
    std::vector<fs::path> passed_over{};  // files and folders within a folder that are nobody's work
};

struct Download {
    CourseSystem system = CourseSystem::none;
    std::vector<Student> students{};   // everyone, in the order of their names
    std::vector<std::string> notes{};  // for the teacher, about the download as a whole
};

// Reads a folder or a ZIP archive as Moodle, Canvas or Blackboard gives it, or with a file, a folder or an
// archive for each student. What is wrong with one student's work is told in that student's `fault`. Throws
// InputError only if the whole cannot be read, or is empty.
Download read_download(const fs::path& path, const DownloadOptions& options = {},
                       const std::stop_token& stop = {});

}  // namespace judge::classroom
