#include "judge/web/http/replies.hpp"

#include <fcntl.h>

#include <fmt/format.h>

#include "judge/base/codecs/gzip.hpp"
#include "judge/base/codecs/sha256.hpp"
#include "judge/base/text/text.hpp"
#include "judge/web/http/form.hpp"

namespace judge::web {

Response reply(std::string body, std::string type, int status) {
    return {.status = status,
            .headers = {{"Content-Type", std::move(type)}},
            .body = std::make_shared<const std::string>(std::move(body))};
}

Response json_reply(const Json& json, int status) {
    return reply(json_text(json) + "\n", json_type, status);
}

Response redirect(std::string location) {
    return {.status = 303, .headers = {{"Location", std::move(location)}}};
}

Response as_download(Response response, std::string_view filename) {
    return response.set(
        "Content-Disposition",
        fmt::format(R"(attachment; filename="{}"; filename*=UTF-8''{})",
                    replace_all(percent_encoded(filename), "%", "_"), percent_encoded(filename)));
}

Response file_reply(const fs::path& file, std::string_view filename) {
    const auto descriptor = std::make_shared<Descriptor>(open_file(file, O_RDONLY));
    const auto pull = [descriptor] {
        std::string data = read_up_to(descriptor->get(), kibibytes(256));
        const Chunk::Then then = data.empty() ? Chunk::Then::end : Chunk::Then::more;
        return Chunk{.data = std::move(data), .then = then};
    };
    const std::string type = media_type_of(file);
    Response response{.headers = {{"Content-Type", type}},
                      .stream = Stream{.pull = pull, .size = size_of(descriptor->get())}};
    // Browsers show a PDF in a process of its own, and not at all under a sandbox rule.
    response.set("Content-Security-Policy", type == "application/pdf"
                                                ? "frame-ancestors 'self'"
                                                : "default-src 'none'; style-src 'unsafe-inline'; sandbox");
    return type.starts_with("image/") || type == "application/pdf" ? response
                                                                   : as_download(response, filename);
}

std::string media_type_of(const fs::path& file) {
    static const std::map<std::string, std::string> types{{".css", "text/css; charset=utf-8"},
                                                          {".gif", "image/gif"},
                                                          {".jpeg", "image/jpeg"},
                                                          {".jpg", "image/jpeg"},
                                                          {".js", "text/javascript; charset=utf-8"},
                                                          {".pdf", "application/pdf"},
                                                          {".png", "image/png"},
                                                          {".svg", "image/svg+xml"},
                                                          {".webp", "image/webp"},
                                                          {".woff2", "font/woff2"},
                                                          {".zip", "application/zip"}};
    const auto found = types.find(lower_case(file.extension().native()));
    return found == types.end() ? "application/octet-stream" : found->second;
}

Prepared::Prepared(std::string body, std::string the_type)
    : plain(std::make_shared<const std::string>(std::move(body))),
      packed(std::make_shared<const std::string>(gzipped(*plain))),
      type(std::move(the_type)),
      tag(fmt::format("W/\"{}\"", sha256(*packed).substr(0, 24))) {}

Response Prepared::reply_to(const Request& request) const {
    Response response{.headers = {{"Content-Type", type},
                                  {"ETag", tag},
                                  {"Vary", "Accept-Encoding"},
                                  {"Cache-Control", "private, no-cache"}},
                      .body = plain};
    if (request.header("if-none-match") == tag) {
        response.status = 304;
        response.body = nullptr;
    } else if (contains(request.header("accept-encoding"), "gzip")) {
        response.set("Content-Encoding", "gzip").body = packed;
    }
    return response;
}

}  // namespace judge::web
