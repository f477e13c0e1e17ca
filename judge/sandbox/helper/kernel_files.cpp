#include "judge/sandbox/helper/kernel_files.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <charconv>
#include <cstdlib>
#include <memory>

#include "judge/base/files/descriptor.hpp"

namespace judge::sandbox {

std::string read_kernel_file(const std::string& path) {
    const Descriptor file = try_open_at(AT_FDCWD, path, O_RDONLY);
    std::string text;
    std::array<char, 4096> block;
    for (ssize_t count = 0; file && (count = ::read(file.get(), block.data(), block.size())) > 0;) {
        text.append(block.data(), static_cast<std::size_t>(count));
    }
    return text;
}

bool write_kernel_file(int directory, const std::string& path, std::string_view value) {
    const Descriptor file = try_open_at(directory, path, O_WRONLY);
    return file && ::write(file.get(), value.data(), value.size()) >= 0;
}

std::uint64_t labelled_number(std::string_view text, std::string_view label) {
    std::size_t place = text.find(label);
    while (place != std::string_view::npos && place > 0 && text[place - 1] != '\n') {
        place = text.find(label, place + 1);
    }
    std::uint64_t number = 0;
    if (place != std::string_view::npos) {
        place = std::min(text.size(), text.find_first_not_of(" \t", place + label.size()));
        std::from_chars(text.data() + place, text.data() + text.size(), number);
    }
    return number;
}

std::vector<std::string> names_in(const std::string& directory) {
    std::vector<std::string> names;
    const std::unique_ptr<DIR, int (*)(DIR*)> stream(::opendir(directory.c_str()), ::closedir);
    // NOLINTNEXTLINE(concurrency-mt-unsafe): the helper has one thread
    while (const dirent* entry = stream ? ::readdir(stream.get()) : nullptr) {
        const std::string_view name = entry->d_name;
        if (name != "." && name != "..") {
            names.emplace_back(name);
        }
    }
    return names;
}

std::vector<pid_t> children_of(pid_t process) {
    std::vector<pid_t> children;
    const std::string threads = "/proc/" + std::to_string(process) + "/task/";
    for (const std::string& thread : names_in(threads)) {
        std::string list = read_kernel_file(threads + thread + "/children");
        char* rest = list.data();
        while (const long child = std::strtol(rest, &rest, 10)) {
            children.push_back(static_cast<pid_t>(child));
        }
    }
    return children;
}

}  // namespace judge::sandbox
