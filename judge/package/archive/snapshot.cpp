#include "judge/package/archive/snapshot.hpp"

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include "judge/base/codecs/sha256.hpp"
#include "judge/base/text/text_file.hpp"
#include "judge/package/archive/archive_writer.hpp"
#include "judge/package/names.hpp"

namespace judge::package {

Snapshot::Snapshot(const Problem& problem, const fs::path& scratch) : links_(scratch, "snapshot-") {
    std::map<fs::path, fs::path> entries;
    for (const fs::path& entry : sorted_entries(problem.directory)) {
        if (entry.filename() != ".git" && fs::exists(entry)) {
            entries[entry.filename()] = entry;
        }
    }
    if (const auto settings = entries.extract("judge.yaml")) {
        YAML::Node yaml = YAML::Load(read_text_file(settings.mapped()));
        for (const auto& [key, folder] :
             {std::pair{"generators", problem.generators}, {"submissions", problem.submissions}}) {
            if (yaml.IsMap() && yaml.remove(key) && fs::exists(folder)) {
                entries[key] = folder;
            }
        }
        write_file(links_.path() / "judge.yaml", YAML::Dump(yaml) + "\n");
        fs::last_write_time(links_.path() / "judge.yaml", fs::last_write_time(settings.mapped()));
    }
    for (const auto& [name, target] : entries) {
        fs::create_symlink(target, links_.path() / name);
    }
}

std::string Snapshot::fingerprint() const {
    Digest digest;
    for (const fs::path& name :
         list_files(links_.path(), [](std::string_view) { return false; }, most_package_files)) {
        const fs::path file = links_.path() / name;
        digest.add(fmt::format("{} {} {}", name.native(), fs::file_size(file),
                               fs::last_write_time(file).time_since_epoch().count()));
    }
    return digest.hex();
}

void Snapshot::write(const fs::path& archive) const {
    write_archive(links_.path(), archive);
}

}  // namespace judge::package
