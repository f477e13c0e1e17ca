#pragma once

#include "judge/web/request_context.hpp"

// A form carries, in its hidden field "seen", the facts that its page showed. If one has changed when the
// form comes back, its sender decided on what is no longer true, and the form is refused.
namespace judge::web {

struct FormFact {
    std::string label;  // as the refusal names it, and unique in its form: "the duration"
    std::string value;  // as it is shown; empty for none
};
using FormFacts = std::vector<FormFact>;

// For the part "seen".
std::string seen_part(const FormFacts& facts);
// Call it inside the transaction that carries the form out. A request without "seen", as from the API,
// passes.
void require_fresh(const RequestFields& call, const FormFacts& facts);

class StaleForm : public RequestError {
public:
    StaleForm(std::string message, std::string seen);

    // The facts as they are now, for a form that is in no live part of its page.
    const std::string& seen() const { return *seen_; }

private:
    std::shared_ptr<const std::string> seen_;
};

}  // namespace judge::web
