#include "judge/package/icpc/text_links.hpp"

#include <unistd.h>

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/text/text.hpp"
#include "judge/base/text/yaml.hpp"

namespace judge::package {
namespace {

constexpr Bytes longest_link_target{255};

// Empty unless all of the file is the name of another of its kind. Test data can be "." or "1" by chance.
std::string link_target_in(const fs::directory_entry& entry) {
    std::error_code unusable;
    if (!entry.is_regular_file(unusable) || entry.file_size(unusable) > longest_link_target.count ||
        access(entry.path().c_str(), R_OK) != 0) {
        return {};
    }
    const fs::path& file = entry.path();
    const std::string text = read_file(file);
    if (text.find_first_not_of("./") == std::string::npos || text.starts_with('/') ||
        printable_line(text) != text) {
        return {};
    }
    const fs::path target = file.parent_path() / text;
    const bool is_of_a_kind = contains(text, "/") || (file.has_extension() && target.has_extension());
    return is_of_a_kind && fs::exists(target, unusable) && !fs::equivalent(target, file, unusable) ? text
                                                                                                   : "";
}

bool decides_verdicts(const fs::path& name) {
    const std::string top = *name.begin();
    return top == "data" || top == "include" || top == "graders" || top == "static_validator" ||
           top.starts_with("output_validator");
}

}  // namespace

void check_for_links_as_text(Problem& problem) {
    std::map<fs::path, std::string> links;
    fs::recursive_directory_iterator entry(problem.directory, fs::directory_options::skip_permission_denied);
    for (; entry != fs::recursive_directory_iterator(); ++entry) {
        if (is_hidden(entry->path().filename().native())) {
            entry.disable_recursion_pending();
        } else if (std::string target = link_target_in(*entry); !target.empty()) {
            links.emplace(entry->path().lexically_relative(problem.directory), std::move(target));
        }
    }
    const auto describe = [&](const auto& link) {
        return Diagnostic{
            .code = "link-as-text",
            .message = fmt::format("this file was a link to {}, and now holds only that name", link.second),
            .hint = "Clone with `git clone -c core.symlinks=true`, or copy the target over it.",
            .file = problem.directory / link.first};
    };
    const auto harmful =
        std::ranges::find_if(links, [](const auto& link) { return decides_verdicts(link.first); });
    if (harmful != links.end()) {
        const Diagnostic cause = describe(*harmful);
        refuse_package(cause.file, cause.message, cause.hint);
    }
    if (!links.empty()) {
        problem.remarks.push_back(describe(*links.begin()));
    }
}

}  // namespace judge::package
