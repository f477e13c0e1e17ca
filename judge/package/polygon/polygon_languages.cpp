#include "judge/package/polygon/polygon_languages.hpp"

#include "judge/base/text/text.hpp"
#include "judge/package/polygon/polygon_xml.hpp"

namespace judge::package {

std::string language_of_polygon_type(const std::string& type) {
    if (type == "python.2" || type.starts_with("python.pypy2")) {
        return "python2";
    }
    if (type.starts_with("python.")) {
        return contains(type, "pypy") ? "pypy3" : "python3";
    }
    if (!type.starts_with("cpp.")) {
        return {};
    }
    for (const auto& [mark, language] : {std::pair{"++23", "cpp23"},
                                         {"++17", "cpp17"},
                                         {"ms2017", "cpp17"},
                                         {"++14", "cpp14"},
                                         {"++11", "cpp11"},
                                         {"++0x", "cpp11"}}) {
        if (contains(type, mark)) {
            return language;
        }
    }
    // These are older than any standard that we have.
    return type == "cpp.g++" || type == "cpp.ms" ? "cpp11" : "";
}

std::string declared_language(const Problem& problem, const fs::path& source) {
    if (problem.format != PackageFormat::polygon) {
        return {};
    }
    const Xml root = Xml::load(problem.manifest());
    for (const char* place : {"assets/checker/source", "assets/interactor/source", "assets/validator/source",
                              "assets/validators/validator/source", "assets/solutions/solution/source",
                              "files/executables/executable/source"}) {
        for (const Xml& element : root.all(place)) {
            const std::string type = element.attribute("type");
            if (!type.empty() && element.package_path(element.attribute("path")) == source) {
                return language_of_polygon_type(type);
            }
        }
    }
    return {};
}

}  // namespace judge::package
