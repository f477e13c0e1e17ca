#include "judge/package/keywords.hpp"

#include "judge/base/text/text.hpp"
#include "judge/base/text/yaml.hpp"

namespace judge::package {

std::vector<std::string> keywords_of(const Problem& problem) {
    const fs::path file = problem.directory / "problem.yaml";
    try {
        const std::optional<Yaml> given = fs::exists(file) ? Yaml::load(file).find("keywords") : std::nullopt;
        if (!given) {
            return {};
        }
        return given->is_list() ? given->texts() : split(given->text(), ", ");
    } catch (const InputError&) {
        return {};
    }
}

}  // namespace judge::package
