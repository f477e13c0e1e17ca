#include "judge/classroom/download/download.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <ranges>
#include <set>

#include "judge/base/diagnostic.hpp"
#include "judge/base/text/encoding.hpp"
#include "judge/base/text/text.hpp"
#include "judge/classroom/download/course_names.hpp"
#include "judge/classroom/download/program_choice.hpp"
#include "judge/classroom/names.hpp"
#include "judge/toolchain/language.hpp"

namespace judge::classroom {
namespace {

// The files and folders at the top of a download, each with whether it is a folder.
using TopEntries = std::map<std::string, bool>;

struct Attempt {
    HandedWork work{};
    std::string path{};
    bool late = false;
};

struct Owner {
    std::string name{};
    std::map<std::string, Attempt> attempts{};  // by their times
    HandedWork receipts{};
    std::vector<std::string> notes{};
};

TopEntries entries_under(const std::vector<HandedFile>& files, const std::string& prefix) {
    TopEntries entries;
    for (const HandedFile& file : files) {
        if (file.path.size() > prefix.size() && file.path.starts_with(prefix)) {
            const std::size_t end = file.path.find('/', prefix.size());
            const std::string name = file.path.substr(prefix.size(), end - prefix.size());
            if (!name.empty() && !is_system_litter(name) &&
                (!is_hidden(name) || read_course_name(CourseSystem::moodle, name))) {
                entries[name] = end != std::string::npos;
            }
        }
    }
    return entries;
}

CourseSystem system_of_entries(const TopEntries& entries) {
    const auto names = std::views::keys(entries);
    return course_system_of({names.begin(), names.end()});
}

bool may_hold_program(const std::string& name, bool is_folder) {
    return is_folder || has_zip_ending(name) || toolchain::language_of(as_source_name(name)) != nullptr;
}

// Whether these are several students' work, and not the files of one.
bool looks_like_class(const TopEntries& entries) {
    std::size_t programs = 0;
    for (const auto& [name, is_folder] : entries) {
        if (const std::string stem = lower_case(fs::path(name).stem().native());
            stem == "main" || stem == "src") {
            return false;
        }
        programs += may_hold_program(name, is_folder) ? 1U : 0U;
    }
    return programs > 1;
}

// The folders that only wrap the class, as a prefix of every path.
std::string wrapping_folders(const std::vector<HandedFile>& files) {
    std::string prefix;
    TopEntries entries = entries_under(files, prefix);
    while (entries.size() == 1 && entries.begin()->second &&
           system_of_entries(entries) == CourseSystem::none && std::ranges::count(prefix, '/') < 8) {
        prefix += entries.begin()->first + "/";
        entries = entries_under(files, prefix);
    }
    return system_of_entries(entries) != CourseSystem::none || looks_like_class(entries) ? prefix : "";
}

std::string stem_of_entry(const std::string& name, bool is_folder) {
    const fs::path stem = fs::path(as_source_name(name)).stem();
    return is_folder ? name : (stem.extension() == ".tar" ? stem.stem() : stem).native();
}

// ada.pdf goes with ada.cpp, but ada.cpp and ada.py are two students', and keep their endings.
void name_plain_entries(const TopEntries& entries, std::map<std::string, CourseName>& names) {
    std::map<std::string, std::size_t> programs;
    std::set<std::string> course_ids;
    for (const auto& [name, is_folder] : entries) {
        if (names.contains(name)) {
            course_ids.insert(names.at(name).id);
        } else if (may_hold_program(name, is_folder)) {
            ++programs[stem_of_entry(name, is_folder)];
        }
    }
    for (const auto& [name, is_folder] : entries) {
        const std::string stem = stem_of_entry(name, is_folder);
        const std::string id = programs[stem] > 1 ? name : stem;
        names.try_emplace(name, CourseName{.id = course_ids.contains(id) ? "./" + name : id,
                                           .name = id,
                                           .file = is_folder ? "" : name});
    }
}

// Canvas calls a file that is sent again "a-1.cpp", or puts a UUID in the number's place.
std::string without_canvas_suffix(std::string file) {
    constexpr std::string_view uuid = "-00000000-0000-0000-0000-000000000000";
    std::string stem = fs::path(file).stem();
    const std::size_t dash = stem.rfind('-');
    if (dash == std::string::npos || dash == 0) {
        return file;
    }
    const bool is_numbered = is_number(stem.substr(dash + 1));
    std::ranges::replace_if(stem, [](char letter) { return contains("123456789abcdef", {&letter, 1}); }, '0');
    if (stem.size() > uuid.size() && stem.ends_with(uuid)) {
        return file.erase(stem.size() - uuid.size(), uuid.size());
    }
    return is_numbered ? file.erase(dash, stem.size() - dash) : file;
}

// Gives each of Canvas's files its own name back, and leaves only the last that had it.
void drop_resubmitted(std::map<std::string, CourseName>& names, std::map<std::string, Owner>& owners) {
    std::vector<std::string> newest_first(std::views::keys(names).begin(), std::views::keys(names).end());
    std::ranges::stable_sort(newest_first, std::greater(), [&](const std::string& name) {
        return std::pair(names.at(name).attempt.size(), names.at(name).attempt);
    });
    std::map<std::pair<std::string, std::string>, std::string> kept;
    for (const std::string& name : newest_first) {
        CourseName& read = names.at(name);
        const std::string as_sent = read.file;
        read.file = without_canvas_suffix(as_sent);
        read.attempt.clear();
        if (const auto [later, is_new] = kept.try_emplace({read.id, read.file}, as_sent); !is_new) {
            owners[read.id].notes.push_back(
                fmt::format("{} replaces the earlier {}.", later->second, as_sent));
            names.erase(name);
        }
    }
}

std::map<std::string, CourseName> names_of_entries(const TopEntries& entries, CourseSystem system,
                                                   std::map<std::string, Owner>& owners) {
    std::map<std::string, CourseName> names;
    for (const auto& [name, is_folder] : entries) {
        if (std::optional<CourseName> read = read_course_name(system, name)) {
            names.emplace(name, std::move(*read));
        }
    }
    TopEntries left = entries;
    if (system == CourseSystem::canvas) {
        const std::map<std::string, CourseName> all = names;
        drop_resubmitted(names, owners);
        std::erase_if(left, [&](const auto& entry) {
            return all.contains(entry.first) && !names.contains(entry.first);
        });
    }
    name_plain_entries(left, names);
    return names;
}

DownloadFiles::Destination destination_in(Owner& owner, const CourseName& read, const std::string& top,
                                          const std::string& rest) {
    owner.name = read.name;
    if (read.is_receipt) {
        owner.attempts.try_emplace(read.attempt);
        return {.work = &owner.receipts, .path = read.file};
    }
    Attempt& attempt = owner.attempts[read.attempt];
    attempt.late = attempt.late || read.late;
    if (attempt.path.empty() || may_hold_program(top, !rest.empty())) {
        attempt.path = top;
    }
    return {.work = &attempt.work,
            .path = read.file.empty() && !rest.empty() ? rest.substr(1) : read.file + rest};
}

// The last attempt that holds a program, or else the last.
Student student_of(Owner owner, const DownloadOptions& options) {
    Student student;
    std::size_t number = owner.attempts.size();
    std::vector<std::string> passed_over;
    for (auto& [time, attempt] : owner.attempts | std::views::reverse) {
        Student found = choose_program(std::move(attempt.work), options);
        found.path = attempt.path;
        found.late = attempt.late;
        const bool has_program = found.program.has_value();
        passed_over.push_back(fmt::format("Attempt {}: {}", number, found.fault));
        if (has_program || number == owner.attempts.size()) {
            student = std::move(found);
        }
        if (has_program && owner.attempts.size() > 1) {
            passed_over.back() =
                fmt::format("Attempt {} of {} counts ({}).", number, owner.attempts.size(), time);
            student.notes.insert(student.notes.begin(), passed_over.rbegin(), passed_over.rend());
        }
        if (has_program) {
            break;
        }
        --number;
    }
    student.notes.insert(student.notes.begin(), owner.notes.begin(), owner.notes.end());
    return student;
}

// The assignment's name, with the underscore after it, as far as every Blackboard student's files agree on
// it.
std::string common_assignment(const std::map<std::string, Owner>& owners) {
    std::optional<std::string> common;
    for (const auto& [id, owner] : owners) {
        if (owner.name.empty()) {
            common = common ? std::string(id.begin(), std::ranges::mismatch(id, *common).in1) : id;
        }
    }
    const std::string prefix = common.value_or("");
    return prefix.substr(0, prefix.rfind('_') + 1);
}

// A receipt starts with "Name: Ada King (aking)".
void name_blackboard_student(const HandedWork& receipts, const std::string& assignment, Student& student) {
    for (const HandedFile& receipt : receipts.files) {
        const std::string text = with_stray_bytes_as_latin1(plain_text(receipt.content));
        const std::string line(trimmed(std::string_view(text).substr(0, text.find('\n'))));
        const std::size_t colon = line.find(':');
        const std::size_t open = line.rfind('(');
        if (open != std::string::npos && colon < open && line.ends_with(')')) {
            const std::string username = line.substr(open + 1, line.size() - open - 2);
            if (student.id.ends_with("_" + username)) {
                student.id = username;
                student.name = printable_line(composed(trimmed(line.substr(colon + 1, open - colon - 1))));
                return;
            }
        }
    }
    student.id.erase(0, assignment.size());
}

std::vector<Student> students_of(std::map<std::string, Owner> owners, CourseSystem system,
                                 const std::string& prefix, const DownloadOptions& options) {
    const std::string assignment = common_assignment(owners);
    std::vector<Student> students;
    std::set<std::string> ids;
    for (auto& [id, owner] : owners) {
        const std::string name = owner.name;
        const HandedWork receipts = std::exchange(owner.receipts, {});
        Student& student = students.emplace_back(student_of(std::move(owner), options));
        student.id = id;
        student.name = name;
        student.path.insert(0, student.path.empty() ? "" : prefix);
        if (system == CourseSystem::blackboard && name.empty()) {
            name_blackboard_student(receipts, assignment, student);
        }
        while (!ids.insert(student.id).second) {
            student.id += "+";
        }
        if (student.name.empty()) {
            student.name = student.id;
        }
    }
    sort_by_name(students);
    return students;
}

}  // namespace

Download read_download(const fs::path& path, const DownloadOptions& options, const std::stop_token& stop) {
    // A mistake in these is the teacher's, and must not become each student's.
    if (!options.language.empty()) {
        toolchain::language_named(options.language);
    }
    if (!options.name_encoding.empty()) {
        to_utf8("", options.name_encoding);
    }
    DownloadFiles files(path, options, stop);
    const std::string prefix = wrapping_folders(files.listed());
    const TopEntries entries = entries_under(files.listed(), prefix);
    if (entries.empty()) {
        throw InputError({.code = "empty-download",
                          .message = "there is no student's work in this",
                          .hint = "Give the course system's ZIP archive, or a folder with a file or a folder "
                                  "for each student.",
                          .file = path});
    }
    Download download{.system = system_of_entries(entries)};
    std::map<std::string, Owner> owners;
    const std::map<std::string, CourseName> names = names_of_entries(entries, download.system, owners);
    std::vector<DownloadFiles::Destination> destinations;
    for (const HandedFile& file : files.listed()) {
        const std::string inner = file.path.starts_with(prefix) ? file.path.substr(prefix.size()) : "";
        const std::string top = inner.substr(0, inner.find('/'));
        const auto read = names.find(top);
        destinations.push_back(read == names.end() ? DownloadFiles::Destination{}
                                                   : destination_in(owners[read->second.id], read->second,
                                                                    top, inner.substr(top.size())));
    }
    files.read(destinations);
    download.students = students_of(std::move(owners), download.system, prefix, options);
    if (files.guessed_encoding()) {
        download.notes.emplace_back(
            "Some file names are not UTF-8, and were read as code page 437. If they look wrong, name their "
            "encoding, as in --encoding gbk, shift_jis or cp866.");
    }
    return download;
}

}  // namespace judge::classroom
