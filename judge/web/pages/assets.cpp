#include "judge/web/pages/assets.hpp"

#include <array>

#include "judge/base/environment.hpp"
#include "judge/base/text/text.hpp"
#include "judge/web/http/replies.hpp"

namespace judge::web {
namespace {

constexpr const char* system_scripts = "/usr/share/javascript";
constexpr std::array libraries{"katex", "codemirror"};

}  // namespace

fs::path assets_directory() {
    return bundled_data_directory() / "web";
}

Response static_file(const RequestFields& call) {
    const std::string& name = call.path("*");
    fs::path file = assets_directory() / "static";
    for (const char* library : libraries) {
        file = name.starts_with("/" + std::string(library) + "/") ? system_scripts : file;
    }
    file += name;
    std::error_code unusable;
    if (contains(name, "/.") || !fs::is_regular_file(file, unusable)) {
        contest::refuse_missing("file", name);
    }
    return call.server.static_files
        .get(name, {}, Cache::Age::exact, [&] { return Prepared(read_file(file), media_type_of(file)); })
        ->reply_to(call.request)
        .set("Cache-Control", "max-age=600");
}

std::vector<std::string> missing_libraries() {
    std::vector<std::string> missing;
    for (const char* library : libraries) {
        if (!fs::exists(fs::path(system_scripts) / library)) {
            missing.push_back("libjs-" + std::string(library));
        }
    }
    return missing;
}

}  // namespace judge::web
