#pragma once

#include "judge/base/files/files.hpp"
#include "judge/base/text/json.hpp"
#include "judge/web/http/http.hpp"

namespace judge::web {

constexpr const char* html_type = "text/html; charset=utf-8";
constexpr const char* json_type = "application/json";

Response reply(std::string body, std::string type, int status = 200);
Response json_reply(const Json& json, int status = 200);
Response redirect(std::string location);
// To be saved and not shown.
Response as_download(Response response, std::string_view filename);
// A package's file. Whatever it holds, it runs no script here.
Response file_reply(const fs::path& file, std::string_view filename);

std::string media_type_of(const fs::path& file);

// A body that many will ask for.
struct Prepared {
    Prepared(std::string body, std::string the_type);

    Response reply_to(const Request& request) const;

    std::shared_ptr<const std::string> plain;
    std::shared_ptr<const std::string> packed;
    std::string type;
    std::string tag;
};

}  // namespace judge::web
