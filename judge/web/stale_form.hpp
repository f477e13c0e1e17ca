#pragma once

#include "judge/web/request_context.hpp"

// A form carries, in its hidden field "seen", the facts that its page showed. If one has changed when the
// form comes back, its sender decided on what is no longer true, and the form is refused.
namespace judge::web {

struct FormFact {
    std::string label;    // as the refusal names it, and unique in its form: "the duration"
    std::string value;    // as it is shown; empty for none
    std::string field{};  // the form's field that is filled with it, if there is one
};
using FormFacts = std::vector<FormFact>;

// For the part "seen".
std::string seen_part(const FormFacts& facts);
// Call it inside the transaction that carries the form out. A request without "seen", as from the API,
// passes.
void require_fresh(const RequestContext& call, const FormFacts& facts);

class StaleForm : public RequestError {
public:
    StaleForm(std::string message, const Json& renewal);

    // With this the page's script brings the form up to date, but for what was typed.
    const Json& renewal() const { return *renewal_; }

private:
    std::shared_ptr<const Json> renewal_;
};

}  // namespace judge::web
