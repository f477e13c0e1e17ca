#include "judge/contest/state/name_search.hpp"

#include <unicode/stsearch.h>
#include <unicode/tblcoll.h>

#include "judge/base/text/text.hpp"

namespace judge::contest {

struct NameSearch::Matcher {
    explicit Matcher(const icu::UnicodeString& sought)
        : search(sought, sought, icu::Locale::getRoot(), nullptr, status) {}

    UErrorCode status = U_ZERO_ERROR;
    icu::StringSearch search;
};

NameSearch::NameSearch(std::string_view sought) {
    if (trimmed(sought).empty()) {
        return;
    }
    matcher_ = std::make_unique<Matcher>(icu::UnicodeString::fromUTF8(std::string(trimmed(sought))));
    if (matcher_->status > U_ZERO_ERROR) {
        throw std::runtime_error("ICU has no collation data");
    }
    matcher_->search.getCollator()->setStrength(icu::Collator::PRIMARY);
    matcher_->search.reset();
}

NameSearch::~NameSearch() = default;

bool NameSearch::finds(std::string_view name) {
    if (!matcher_ || name.empty()) {
        return !matcher_;
    }
    UErrorCode status = U_ZERO_ERROR;
    matcher_->search.setText(icu::UnicodeString::fromUTF8(std::string(name)), status);
    return matcher_->search.first(status) != USEARCH_DONE;
}

std::set<std::string> teams_matching(const ContestState& state, std::string_view text) {
    if (const Team* team = state.teams.find(std::string(trimmed(text)))) {
        return {team->id};
    }
    NameSearch search(text);
    std::set<std::string> ids;
    for (const Team& team : state.teams.all()) {
        if (search.finds(team.name) || search.finds(team.registered_name)) {
            ids.insert(team.id);
        }
    }
    return ids;
}

}  // namespace judge::contest
