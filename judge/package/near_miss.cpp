#include "judge/package/near_miss.hpp"

#include <fmt/format.h>

#include "judge/base/text/text.hpp"
#include "judge/base/text/yaml.hpp"

namespace judge::package {

fs::path with_usual_extension(fs::path file) {
    // Notepad adds ".txt" to whatever name it is given.
    if (lower_case(file.extension().native()) == ".txt") {
        file.replace_extension();
    }
    const std::string extension = lower_case(file.extension().native());
    return file.replace_extension(extension == ".yml" ? ".yaml" : extension);
}

void refuse_near_miss(const fs::path& found, const fs::path& meant) {
    refuse_package(found, "under this name the file would have no effect",
                   fmt::format("Rename it {}, or remove it.", meant.filename().native()));
}

bool is_provided(const fs::path& file) {
    if (fs::exists(fs::symlink_status(file))) {
        return true;
    }
    if (fs::is_directory(file.parent_path())) {
        for (const fs::path& sibling : sorted_entries(file.parent_path())) {
            if (with_usual_extension(lower_case(sibling.filename().native())) == file.filename()) {
                refuse_near_miss(sibling, file);
            }
        }
    }
    return false;
}

}  // namespace judge::package
