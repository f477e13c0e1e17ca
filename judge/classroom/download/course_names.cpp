#include "judge/classroom/download/course_names.hpp"

#include <algorithm>
#include <map>

#include "judge/base/text/text.hpp"

namespace judge::classroom {
namespace {

// Takes what stands before the next underscore, and that.
std::string take_field(std::string_view& text) {
    const std::string field(text.substr(0, text.find('_')));
    text.remove_prefix(std::min(text.size(), field.size() + 1));
    return field;
}

// Full Name_ID_assignsubmission_file_FILE
std::optional<CourseName> read_moodle_name(std::string_view text) {
    constexpr std::string_view mark = "_assignsubmission_";
    const std::size_t end = text.find(mark);
    const std::size_t start = end == 0 || end == std::string_view::npos ? end : text.rfind('_', end - 1);
    if (start >= end || !is_number(text.substr(start + 1, end - start - 1))) {
        return std::nullopt;
    }
    CourseName read{.id = std::string(text.substr(start + 1, end - start - 1)),
                    .name = std::string(text.substr(0, start))};
    text.remove_prefix(end + mark.size());
    take_field(text);
    read.file = text;
    return read;
}

// lastfirst_LATE_USERID_FILEID_FILE, or lastfirst_USERID_text.html for what was typed in
std::optional<CourseName> read_canvas_name(std::string_view text) {
    CourseName read{.id = {}, .name = take_field(text)};
    while (!text.empty()) {
        read.id = take_field(text);
        std::string_view rest = text;
        read.attempt = take_field(rest);
        if (is_number(read.id) && is_number(read.attempt) && !rest.empty()) {
            read.file = rest;
            return read;
        }
        if (is_number(read.id) && (text == "text.html" || text == "link.html")) {
            read.file = text;
            read.attempt = "0";
            return read;
        }
        if (lower_case(read.id) == "late") {
            read.late = true;
        } else {
            read.name += "_" + read.id;
        }
    }
    return std::nullopt;
}

// Assignment_username_attempt_YYYY-MM-DD-HH-MM-SS_FILE, with "attempt" in the teacher's language
std::optional<CourseName> read_blackboard_name(const std::string& text) {
    constexpr std::string_view shape = "_0000-00-00-00-00-00";
    std::string blanked = text;
    std::ranges::replace_if(blanked, [](char letter) { return letter >= '0' && letter <= '9'; }, '0');
    const std::size_t time = blanked.find(shape);
    const std::size_t word = time == 0 || time == std::string::npos ? time : text.rfind('_', time - 1);
    if (word >= time || text.find('_') == word) {
        return std::nullopt;
    }
    const std::string rest = text.substr(time + shape.size());
    if (rest != ".txt" && !rest.starts_with('_')) {
        return std::nullopt;
    }
    return CourseName{.id = text.substr(0, word),
                      .file = rest == ".txt" ? "receipt.txt" : rest.substr(1),
                      .attempt = text.substr(time + 1, shape.size() - 1),
                      .is_receipt = rest == ".txt"};
}

bool is_named_by(CourseSystem system, const std::vector<std::string>& names) {
    std::map<std::string, std::string> owners;
    std::size_t count = 0;
    bool is_certain = false;
    for (const std::string& name : names) {
        const std::optional<CourseName> read = read_course_name(system, name);
        if (!read) {
            continue;
        }
        ++count;
        is_certain =
            is_certain || system == CourseSystem::moodle ||
            (system == CourseSystem::blackboard && (read->is_receipt || contains(name, "_attempt_")));
        // ada_2026_01_a.cpp and bo_2026_01_a.cpp are not one student's.
        if (system == CourseSystem::canvas &&
            owners.try_emplace(read->id, read->name).first->second != read->name) {
            return false;
        }
    }
    return is_certain || (system == CourseSystem::canvas && count > 0 && 2 * count >= names.size());
}

}  // namespace

bool is_number(std::string_view text) {
    return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

std::optional<CourseName> read_course_name(CourseSystem system, const std::string& name) {
    switch (system) {
        case CourseSystem::moodle:
            return read_moodle_name(name);
        case CourseSystem::canvas:
            return read_canvas_name(name);
        case CourseSystem::blackboard:
            return read_blackboard_name(name);
        case CourseSystem::none:
            break;
    }
    return std::nullopt;
}

CourseSystem course_system_of(const std::vector<std::string>& names) {
    for (const CourseSystem system : {CourseSystem::moodle, CourseSystem::blackboard, CourseSystem::canvas}) {
        if (is_named_by(system, names)) {
            return system;
        }
    }
    return CourseSystem::none;
}

}  // namespace judge::classroom
