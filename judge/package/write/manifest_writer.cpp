#include <fmt/ranges.h>
#include <yaml-cpp/yaml.h>

#include <cmath>

#include "judge/base/codecs/sha256.hpp"
#include "judge/base/text/text.hpp"
#include "judge/base/text/text_file.hpp"
#include "judge/package/write/package_writer.hpp"

namespace judge::package {
namespace {

// The model holds only what judging needs, so the credits come from the file itself.
YAML::Node original_manifest(const Problem& problem) {
    const fs::path file = problem.directory / "problem.yaml";
    const YAML::Node node = fs::exists(file) ? YAML::Load(read_text_file(file)) : YAML::Node();
    return node.IsMap() ? node : YAML::Node(YAML::NodeType::Map);
}

bool has_value(const YAML::Node& node) {
    return node.IsDefined() && !node.IsNull();
}

// Of one person or several, each a text or a map.
std::vector<std::string> names_in(const YAML::Node& node) {
    std::vector<std::string> names;
    if (!has_value(node)) {
        return names;
    }
    if (node.IsMap()) {
        return names_in(node["name"]);
    }
    if (node.IsScalar()) {
        return {node.Scalar()};
    }
    for (const YAML::Node& item : node) {
        std::ranges::move(names_in(item), std::back_inserter(names));
    }
    return names;
}

class ManifestText {
public:
    void add(std::string_view key, std::string_view value) { text += fmt::format("{}: {}\n", key, value); }

    void add_joined(std::string_view key, const std::vector<std::string>& words, std::string_view separator) {
        if (!words.empty()) {
            add(key, quoted_yaml(fmt::to_string(fmt::join(words, separator))));
        }
    }

    void carry_over(const YAML::Node& original, std::string_view keys) {
        for (const std::string& key : split(keys, " ")) {
            if (has_value(original[key])) {
                YAML::Node entry;
                entry[key] = original[key];
                text += YAML::Dump(entry) + "\n";
            }
        }
    }

    std::string text;
};

// The same on every export, for a package that has none.
std::string uuid_of(const Problem& problem) {
    const std::string hash = sha256(problem.id + "\n" + problem.name);
    return !problem.uuid.empty() ? problem.uuid
                                 : fmt::format("{}-{}-8{}-8{}-{}", hash.substr(0, 8), hash.substr(8, 4),
                                               hash.substr(12, 3), hash.substr(15, 3), hash.substr(18, 12));
}

void add_legacy_keys(PackageWriter& writer, const YAML::Node& original, ValidatorUse use,
                     ManifestText& manifest) {
    const Problem& problem = writer.problem;
    manifest.add("name", quoted_yaml(problem.name));
    const YAML::Node credits = has_value(original["credits"]) ? original["credits"] : original["author"];
    manifest.add_joined("author",
                        names_in(has_value(credits) && credits.IsMap() ? credits["authors"] : credits), ", ");
    manifest.add_joined("source", problem.sources, "; ");
    manifest.add_joined("keywords", names_in(original["keywords"]), " ");
    manifest.carry_over(original, "source_url");
    if (problem.scoring && !problem.has_no_score) {
        manifest.add("type", "scoring");
        manifest.add("grading", problem.lower_score_is_better ? "{objective: min}" : "{objective: max}");
    }
    if (use.custom) {
        manifest.add("validation", fmt::format("custom{}{}", problem.interactive ? " interactive" : "",
                                               use.gives_scores ? " score" : ""));
    }
    if (!problem.languages.empty()) {
        manifest.add_joined("languages", problem.languages, " ");
        writer.notes.emplace_back(
            "The legacy format has no list of languages, so other judges may allow all.");
    }
    if (problem.allow_file_writing) {
        manifest.add("allow_file_writing", "true");
        writer.notes.emplace_back(
            "The legacy format cannot let programs write files, so other judges may not.");
    }
}

void add_new_keys(const Problem& problem, const YAML::Node& original, ManifestText& manifest) {
    std::vector<std::string> type{problem.scoring ? "scoring" : "pass-fail"};
    for (const auto& [applies, word] : {std::pair{problem.interactive, "interactive"},
                                        {problem.most_passes > 1, "multi-pass"},
                                        {problem.submit_answer, "submit-answer"}}) {
        if (applies) {
            type.emplace_back(word);
        }
    }
    manifest.add("problem_format_version", "2025-09");
    manifest.add("type", fmt::format("[{}]", fmt::join(type, ", ")));
    if (has_value(original["name"]) && original["name"].IsMap()) {
        manifest.carry_over(original, "name");
    } else {
        const std::string language = problem.statement.stem().extension();
        manifest.add("name",
                     fmt::format("{{{}: {}}}", quoted_yaml(language.empty() ? "en" : language.substr(1)),
                                 quoted_yaml(problem.name)));
    }
    if (!has_value(original["credits"])) {
        manifest.add_joined("credits", names_in(original["author"]), ", ");
    }
    manifest.carry_over(original, "version credits source embargo_until constants");
    const YAML::Node keywords = original["keywords"];
    const bool is_line = has_value(keywords) && keywords.IsScalar();
    for (const auto& [key, words] :
         {std::pair{"keywords", is_line ? split(keywords.Scalar(), " ") : names_in(keywords)},
          {"languages", problem.languages}}) {
        std::vector<std::string> items;
        std::ranges::transform(words, std::back_inserter(items), quoted_yaml);
        if (!items.empty()) {
            manifest.add(key, fmt::format("[{}]", fmt::join(items, ", ")));
        }
    }
    if (problem.allow_file_writing) {
        manifest.add("allow_file_writing", "true");
    }
}

void add_limits(const PackageWriter& writer, ManifestText& manifest) {
    const Problem& problem = writer.problem;
    const Limits& limits = problem.limits;
    const Limits usual;
    const auto add = [&](std::string_view key, double value, double unit, double usual_value) {
        if (value != usual_value) {
            manifest.add(fmt::format("  {}", key), fmt::format("{}", std::ceil(value / unit)));
        }
    };
    const auto add_size = [&](std::string_view key, Bytes size, Bytes unit, Bytes usual_size) {
        add(key, static_cast<double>(size.count), static_cast<double>(unit.count),
            static_cast<double>(usual_size.count));
    };
    manifest.text += "limits:\n";
    const TimingRules& rules = problem.timing;
    if (writer.legacy) {
        manifest.add("  time_multiplier", fmt::format("{}", rules.accepted_to_limit));
        manifest.add("  time_safety_margin", fmt::format("{}", rules.limit_to_too_slow));
    } else {
        const double steps = limits.time / rules.resolution;
        manifest.add("  time_limit", fmt::format("{:#}", limits.time.count()));
        manifest.add(
            "  time_resolution",
            fmt::format(
                "{:#}",
                (std::abs(steps - std::round(steps)) < 1e-6 ? rules.resolution : limits.time).count()));
        manifest.add("  time_multipliers", fmt::format("{{ac_to_time_limit: {:#}, time_limit_to_tle: {:#}}}",
                                                       rules.accepted_to_limit, rules.limit_to_too_slow));
    }
    // These three always, since each judge has defaults of its own.
    add_size("memory", limits.memory, mebibytes(1), {});
    add_size("output", limits.output, mebibytes(1), {});
    add_size("code", limits.code, kibibytes(1), {});
    add("compilation_time", limits.compile_time.count(), 1, usual.compile_time.count());
    add_size("compilation_memory", limits.compile_memory, mebibytes(1), usual.compile_memory);
    add("validation_time", limits.validation_time.count(), 1, usual.validation_time.count());
    add_size("validation_memory", limits.validation_memory, mebibytes(1), usual.validation_memory);
    add_size("validation_output", limits.validation_output, mebibytes(1), usual.validation_output);
    add("validation_passes", static_cast<double>(problem.most_passes), 1, 1);
}

}  // namespace

void write_manifest(PackageWriter& writer, ValidatorUse use) {
    const Problem& problem = writer.problem;
    const YAML::Node original = original_manifest(problem);
    ManifestText manifest;
    if (writer.legacy) {
        add_legacy_keys(writer, original, use, manifest);
        writer.write(".timelimit", fmt::format("{}\n", problem.limits.time.count()));
        writer.notes.push_back(
            fmt::format("The legacy format has no time limit. DOMjudge takes {} from .timelimit; "
                        "other judges infer one from the accepted solutions.",
                        to_text(problem.limits.time)));
    } else {
        add_new_keys(problem, original, manifest);
    }
    manifest.add("uuid", quoted_yaml(uuid_of(problem)));
    manifest.carry_over(original, "license rights_owner");
    add_limits(writer, manifest);
    writer.write("problem.yaml", manifest.text);
}

}  // namespace judge::package
