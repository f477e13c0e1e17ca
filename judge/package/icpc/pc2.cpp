#include "judge/package/icpc/pc2.hpp"

namespace judge::package {
namespace {

bool says(const Yaml& map, std::string_view key, bool value) {
    const std::optional<Yaml> given = map.is_map() ? map.find(key) : std::nullopt;
    return given && given->boolean() == value;
}

}  // namespace

void read_pc2_keys(Problem& problem, const Yaml& yaml, Manifest& manifest) {
    if (const std::optional<Yaml> input = yaml.find("input"); input && says(*input, "readFromSTDIN", false)) {
        input->refuse("this PC² problem has its input in a file, and here a program reads stdin",
                      "Set readFromSTDIN to true, and say so in the statement.");
    }
    const std::optional<Yaml> validator = yaml.find("validator");
    if (!validator) {
        return;
    }
    if (!says(*validator, "usingInternal", true)) {
        validator->refuse("\"validator\" is a key of PC², and only its \"usingInternal: true\" is understood",
                          "Replace it: flags go under \"validator_flags\", and a validator in the ICPC's "
                          "convention goes in output_validators/, with \"validation: custom\".");
    }
    manifest.validator_flags.emplace_back("case_sensitive");
    problem.remarks.push_back(
        {.code = "no-effect",
         .message = "PC²'s own comparison is replaced by one of tokens, in which case matters",
         .hint = "Replace \"validator\" with the validator_flags that you want.",
         .file = problem.manifest(),
         .line = validator->line()});
}

}  // namespace judge::package
