#include <nlohmann/json.hpp>

#include "judge/web/http/replies.hpp"
#include "judge/web/pages/page.hpp"
#include "judge/web/pages/pages.hpp"

namespace judge::web {

Response booklet_file(const RequestContext& call) {
    const contest::BookletState booklet = call.services.judging.booklet.ask(call.viewer);
    if (booklet.pdf) {
        // A whole contest asks at once, so all share the one copy.
        const auto pull = [pdf = booklet.pdf, sent = std::make_shared<std::size_t>(0)] {
            std::string data = pdf->substr(*sent, kibibytes(256).count);
            *sent += data.size();
            const Chunk::Then then = data.empty() ? Chunk::Then::end : Chunk::Then::more;
            return Chunk{.data = std::move(data), .then = then};
        };
        Response response{.headers = {{"Content-Type", "application/pdf"}},
                          .stream = Stream{.pull = pull, .size = Bytes{booklet.pdf->size()}}};
        return response.set("Content-Security-Policy", "frame-ancestors 'self'");
    }
    const bool has_failed = !booklet.failure.empty();
    // It is not live, since its address soon gives a PDF, or else an error status that a live page takes for
    // a lost server.
    Response response = page_reply(call, "team/booklet", "The booklet",
                                   {{"is_live", false},
                                    {"has_failed", has_failed},
                                    {"cause", call.viewer.is_jury() ? booklet.failure : ""}});
    response.status = has_failed ? 503 : 202;
    return has_failed ? response : response.set("Refresh", "2");
}

}  // namespace judge::web
