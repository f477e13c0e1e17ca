#include "judge/toolchain/source/entry_point.hpp"

#include <algorithm>

#include "judge/base/text/text.hpp"
#include "judge/toolchain/language.hpp"
#include "judge/toolchain/source/java_source.hpp"
#include "judge/toolchain/source/kotlin_source.hpp"
#include "judge/toolchain/source/source.hpp"

namespace judge::toolchain {
namespace {

std::string main_class_of(const Program& program, const Language& language) {
    std::string first;
    std::string in_public_type;
    for (const auto& [name, source] : program.files) {
        const JavaOutline outline = outline_of_java(is_source(language, name) ? source : "");
        for (const std::string& found : outline.main_classes) {
            const std::string simple = found.substr(found.rfind('.') + 1);
            if (simple == "Main" && (program.is_directory || outline.public_type.empty())) {
                return found;
            }
            first = first.empty() ? found : first;
            in_public_type = in_public_type.empty() && simple == outline.public_type ? found : in_public_type;
        }
    }
    return in_public_type.empty() ? first : in_public_type;
}

std::string kotlin_main_class_of(const Program& program) {
    std::string first;
    for (const auto& [name, source] : program.files) {
        const std::string found = is_compiled(program, name) ? main_class_of_kotlin(name, source) : "";
        if (found == "MainKt" || found.ends_with(".MainKt")) {
            return found;
        }
        first = first.empty() ? found : first;
    }
    return first;
}

std::string main_file_of(const Program& program, const Language& language) {
    std::vector<std::string> sources;
    for (const auto& [name, source] : program.files) {
        if (is_compiled(program, name)) {
            sources.push_back(name);
        }
    }
    std::ranges::stable_sort(sources, {},
                             [](const std::string& name) { return std::ranges::count(name, '/'); });
    for (const std::string& usual : language.main_files) {
        for (const std::string& name : sources) {
            if (lower_case(fs::path(name).filename().native()) == usual) {
                return name;
            }
        }
    }
    if (sources.size() > 1) {
        std::erase_if(sources, [&](const std::string& name) {
            return std::ranges::none_of(language.main_marks, [&](const std::string& mark) {
                return contains(program.files.at(name), mark);
            });
        });
    }
    return sources.size() == 1 ? sources.front() : "";
}

}  // namespace

std::string entry_point_of(const Program& program) {
    if (!program.entry_point.empty()) {
        return program.entry_point;
    }
    const Language& language = language_named(program.language);
    if (language.file_classes) {
        return kotlin_main_class_of(program);
    }
    return language.main_class ? main_class_of(program, language) : main_file_of(program, language);
}

}  // namespace judge::toolchain
