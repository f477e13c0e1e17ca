#include "judge/web/pages/jury/state_parts.hpp"

#include <nlohmann/json.hpp>

#include "judge/web/pages/page_parts.hpp"

namespace judge::web {

Json state_badge(const std::string& state) {
    static const std::map<std::string, std::array<const char*, 3>> badges{
        {"ok", {"good", "✓", "Ready"}},
        {"warning", {"odd", "!", "Warning"}},
        {"failed", {"bad", "✗", "Not ready"}},
        {"running", {"pending", "…", "Checking"}},
        {"unchecked", {"plain", "–", "Not checked"}},
        {"idle", {"good", "✓", "Idle"}},
        {"busy", {"pending", "…", "Busy"}},
        {"failing", {"bad", "✗", "Failing"}},
        {"silent", {"bad", "✗", "Silent"}},
        {"left", {"plain", "–", "Left"}},
        {"open", {"pending", "…", "Open"}},
        {"applied", {"good", "✓", "Applied"}},
        {"cancelled", {"plain", "–", "Cancelled"}}};
    const auto& [kind, mark, name] = badges.at(state);
    return {{"kind", kind}, {"mark", mark}, {"name", name}};
}

Json with_parts(Json rows) {
    for (Json& row : rows) {
        if (row.contains("state")) {
            row["verdict"] = state_badge(row["state"]);
        }
        if (row.contains("time")) {
            row["moment"] = moment_part(row["time"].get<std::string>());
        }
    }
    return rows;
}

}  // namespace judge::web
