#include "judge/classroom/output_folder.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <fmt/format.h>

#include "judge/base/codecs/sha256.hpp"
#include "judge/base/diagnostic.hpp"
#include "judge/base/text/text.hpp"

namespace judge::classroom {
namespace {

// As `sha256sum` prints it: the digest, two spaces and the name.
constexpr const char* list_of_written = "written";
constexpr std::size_t digest_length = 64;

std::string name_beside(const fs::path& name, int number) {
    return fs::path(name).replace_extension(
        fmt::format(".new{}{}", number > 1 ? std::to_string(number) : "", name.extension().native()));
}

}  // namespace

OutputFolder::OutputFolder(fs::path directory) : directory_(std::move(directory)) {
    try {
        fs::create_directories(private_directory());
        lock_ = open_file(private_directory() / "lock", O_RDWR | O_CREAT, 0600);
    } catch (const std::system_error& error) {
        throw InputError({.code = "unwritable-output",
                          .message = "cannot write to this folder: " + error.code().message(),
                          .hint = "Give --output a folder that you may write to, or a new name.",
                          .file = directory_});
    }
    if (::flock(lock_.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        throw InputError({.code = "output-in-use",
                          .message = "another `judge class` is writing to this folder",
                          .hint = "Wait for it to finish.",
                          .file = directory_});
    }
    const fs::path list = private_directory() / list_of_written;
    for (const std::string& line : split(fs::exists(list) ? read_file(list) : "", "\n")) {
        const std::string name = line.substr(std::min(line.size(), digest_length + 2));
        if (!name.empty() && !name.starts_with('/') && !contains("/" + name, "/../")) {
            earlier_[name] = line.substr(0, digest_length);
        }
    }
}

bool OutputFolder::is_as_we_left_it(const std::string& name) const {
    return earlier_.contains(name) && fs::is_regular_file(fs::symlink_status(directory_ / name)) &&
           sha256_of_file(directory_ / name) == earlier_.at(name);
}

std::string OutputFolder::write(const std::string& name, std::string_view content) {
    const std::string digest = sha256(content);
    std::string place = name;
    for (int number = 1; fs::exists(fs::symlink_status(directory_ / place));
         place = name_beside(name, number++)) {
        const fs::path file = directory_ / place;
        if (!written_.contains(place) &&
            (is_as_we_left_it(place) ||
             (fs::is_regular_file(fs::symlink_status(file)) && sha256_of_file(file) == digest))) {
            break;
        }
    }
    if (place != name) {
        notes_.push_back(fmt::format("{} was changed or made by you, so it is left alone; the new one is {}.",
                                     name, place));
    }
    if (!fs::exists(directory_ / place) || sha256_of_file(directory_ / place) != digest) {
        // With the user's own umask, since marks are private.
        const fs::path draft = private_directory() / "draft";
        write_all(open_file(draft, O_WRONLY | O_CREAT | O_TRUNC, 0666).get(), content);
        fs::create_directories((directory_ / place).parent_path());
        fs::rename(draft, directory_ / place);
    }
    written_[place] = digest;
    return place;
}

void OutputFolder::finish() {
    std::map<std::string, std::string> ours = written_;
    std::size_t removed = 0;
    for (const auto& [name, digest] : earlier_) {
        if (written_.contains(name) || !is_as_we_left_it(name)) {
            continue;
        }
        if (fs::path(name).has_parent_path()) {
            fs::remove(directory_ / name);
            ++removed;
        } else {
            ours[name] = digest;
            notes_.push_back(name + " is from an earlier run, and may be out of date.");
        }
    }
    if (removed > 0) {
        notes_.push_back(fmt::format("Removed {} of an earlier run that this one has no use for.",
                                     counted(removed, "feedback page")));
    }
    std::string list;
    for (const auto& [name, digest] : ours) {
        list += fmt::format("{}  {}\n", digest, name);
    }
    replace_file(private_directory() / list_of_written, list);
}

}  // namespace judge::classroom
