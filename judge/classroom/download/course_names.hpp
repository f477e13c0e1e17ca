#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/classroom/download/download.hpp"

namespace judge::classroom {

// What a course system says in the name of a file or a folder at the top of its download.
struct CourseName {
    std::string id;  // Blackboard's still has the assignment in front: "Homework 1_aking"
    std::string name{};
    std::string file{};     // the student's own name for it; empty for a folder
    std::string attempt{};  // Blackboard's time, or the number of Canvas's file
    bool late = false;
    bool is_receipt = false;  // Blackboard's own text about an attempt
};

std::optional<CourseName> read_course_name(CourseSystem system, const std::string& name);
// The system that gave most of these names, if any did.
CourseSystem course_system_of(const std::vector<std::string>& names);

bool is_number(std::string_view text);

}  // namespace judge::classroom
